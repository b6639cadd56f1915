export const notificationRoutes = {}
