import '../../markdown/markdown.css'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { CodeBlock } from '../../markdown/code-block.tsx'
import { FormDialog } from '../../ui/index.ts'

type Props = { entry: Entry; args: object; onConfirm(): void; onClose(): void }

export const ConfirmWrite = ({ entry, args, onConfirm, onClose }: Props) => (
  <FormDialog
    danger
    title="Make this call?"
    description={`It changes something in ${entry.name}, and Retinue cannot undo that.`}
    submitLabel="Make the call"
    onSubmit={onConfirm}
    onClose={onClose}
  >
    {Object.keys(args).length > 0 && (
      <CodeBlock language="json" code={JSON.stringify(args, null, 2)} />
    )}
  </FormDialog>
)
