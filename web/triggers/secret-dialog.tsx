import { Button, CopyField, Dialog, DialogActions, Notice } from '../ui/index.ts'

type Props = { title: string; url: string; secret: string; onClose(): void }

export function SecretDialog({ title, url, secret, onClose }: Props) {
  return (
    <Dialog title={title} description="Give both of these to the sender." onClose={onClose}>
      <Notice tone="warning">Copy the secret now. It is not shown again.</Notice>
      <div className="field">
        <span className="field-label">Signing secret</span>
        <CopyField text={secret} label="Copy secret" />
      </div>
      <div className="field">
        <span className="field-label">URL</span>
        <CopyField text={url} label="Copy URL" />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  )
}
