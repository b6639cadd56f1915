import { Confirm } from '../ui/index.ts'

export const CancelRunDialog = (props: { onConfirm(): unknown; onClose(): void }) => (
  <Confirm title="Stop this run?" confirmLabel="Stop it" closeLabel="Let it run" {...props}>
    It stops with all that it started, and cannot be taken up again. Its finished steps stay on its
    page.
  </Confirm>
)
