import { CircleAlert, Compass, Lock, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, ButtonLink, Empty } from '../ui/index.ts'

type Props = { icon: LucideIcon; title: string; action?: ReactNode; children: ReactNode }

export function DeadEnd({ action, ...props }: Props) {
  return (
    <div className="dead-end">
      <title>{`${props.title} · Retinue`}</title>
      <h1 className="visually-hidden">{props.title}</h1>
      <Empty {...props} action={action ?? <ButtonLink href="/">Start a new chat</ButtonLink>} />
    </div>
  )
}

export const NotFound = () => (
  <DeadEnd icon={Compass} title="There is no such page">
    Check the address for a typing mistake.
  </DeadEnd>
)

export const NotAllowed = () => (
  <DeadEnd icon={Lock} title="Your role does not include this page">
    An admin can change your role.
  </DeadEnd>
)

export const Crashed = () => (
  <DeadEnd
    icon={CircleAlert}
    title="This page could not be shown"
    action={<Button onClick={() => location.reload()}>Reload</Button>}
  >
    Retinue may have been updated since you opened it. Your chats are safe.
  </DeadEnd>
)
