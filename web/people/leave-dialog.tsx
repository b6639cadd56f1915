import { api } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Confirm } from '../ui/index.ts'

export function LeaveDialog({ onClose }: { onClose(): void }) {
  const { tenant } = useSession()
  return (
    <Confirm
      title={`Leave ${tenant.name}?`}
      confirmLabel="Leave"
      onConfirm={() => api('DELETE /api/me').then(() => location.assign('/'))}
      onClose={onClose}
    >
      You lose access at once, and your threads here for good.
    </Confirm>
  )
}
