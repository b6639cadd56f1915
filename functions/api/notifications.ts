import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import { listNotifications } from '../../lib/runs/index.ts'
import {
  countUnread,
  getNotificationSettings,
  MarkReadInput,
  markRead,
  Notification,
  NotificationSettings,
  setNotificationSettings,
  UnreadNotifications,
} from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const notificationRoutes = {
  listNotifications: route({
    method: 'GET',
    path: '/api/notifications',
    summary: 'List your notifications, newest first',
    access: 'use',
    query: PageQuery,
    reply: pageOf(Notification),
    handle: ({ deps, actor, query }) => listNotifications(deps, actor, query),
  }),

  countUnreadNotifications: route({
    method: 'GET',
    path: '/api/notifications/unread',
    summary: 'Count your unread notifications',
    access: 'use',
    reply: UnreadNotifications,
    handle: ({ deps, actor }) => countUnread(deps, actor),
  }),

  markNotificationsRead: route({
    method: 'POST',
    path: '/api/notifications/read',
    summary: 'Mark some or all of your notifications as read',
    access: 'use',
    body: MarkReadInput,
    example: {},
    reply: UnreadNotifications,
    handle: ({ deps, actor, body }) => markRead(deps, actor, body),
  }),

  getNotificationSettings: route({
    method: 'GET',
    path: '/api/notifications/settings',
    summary: 'Say whether your notifications are mailed too',
    access: 'use',
    reply: NotificationSettings,
    handle: ({ deps, actor }) => getNotificationSettings(deps, actor),
  }),

  setNotificationSettings: route({
    method: 'PUT',
    path: '/api/notifications/settings',
    summary: 'Choose whether your notifications are mailed too',
    access: 'use',
    body: NotificationSettings,
    example: { mail: false },
    reply: NotificationSettings,
    handle: ({ deps, actor, body }) => setNotificationSettings(deps, actor, body),
  }),
}
