import './dialog.css'
import { useMutation } from '@tanstack/react-query'
import { X } from 'lucide-react'
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { Button, IconButton } from './button.tsx'
import { Form } from './form.tsx'

type DialogProps = {
  title: string
  description?: ReactNode
  wide?: boolean
  onClose(): void
  children?: ReactNode
}

const firstControl = '[data-autofocus], .dialog-body :is(input, textarea, select):enabled'

/** The opener can leave with its dialog, as a deleted row does. The focus would fall to the top. */
function keepFocusInPage() {
  if (document.activeElement !== document.body) return
  document.querySelector('main')?.focus({ preventScroll: true })
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null)
  const titleId = useId()

  useLayoutEffect(() => {
    const dialog = ref.current
    const opener = document.activeElement
    dialog?.showModal()
    dialog?.querySelector<HTMLElement>(firstControl)?.focus()
    return () => {
      // Closing before removal gives the focus back to whatever opened the dialog.
      dialog?.close()
      requestAnimationFrame(() => opener?.isConnected || keepFocusInPage())
    }
  }, [])

  return (
    <dialog
      ref={ref}
      className="dialog"
      data-wide={wide}
      aria-labelledby={titleId}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return
        // The browser would close the dialog itself, even where `onClose` wants to ask first.
        event.preventDefault()
        event.stopPropagation()
        onClose()
      }}
      onCancel={(event) => event.target === ref.current && onClose()}
    >
      <div className="dialog-header">
        <div>
          <h2 id={titleId}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        <IconButton icon={X} label="Close" size="small" onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
    </dialog>
  )
}

export const DialogActions = ({ children }: { children: ReactNode }) => (
  <div className="dialog-actions">{children}</div>
)

type FormDialogProps = DialogProps & {
  submitLabel: string
  closeLabel?: string
  /** What `useAction` returns. */
  action?: { isPending: boolean; error: Error | null }
  danger?: boolean
  /** Something has been entered, so closing asks first. */
  isDirty?: boolean
  onSubmit(): void
}

export function FormDialog(props: FormDialogProps) {
  const {
    submitLabel,
    closeLabel = 'Cancel',
    action,
    danger,
    isDirty,
    onSubmit,
    onClose,
    children,
    ...dialog
  } = props
  const [isAsking, setIsAsking] = useState(false)
  const close = isDirty ? () => setIsAsking(true) : onClose
  return (
    <>
      {/* First, so that it closes first and the focus can go all the way back. */}
      {isAsking && (
        <Confirm
          title="Close without saving?"
          confirmLabel="Discard changes"
          onConfirm={onClose}
          onClose={() => setIsAsking(false)}
        >
          What you have entered here will be lost.
        </Confirm>
      )}
      <Dialog {...dialog} onClose={close}>
        <Form onSubmit={onSubmit} error={action?.error}>
          {children}
          <DialogActions>
            <Button data-autofocus={danger} onClick={close}>
              {closeLabel}
            </Button>
            <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={action?.isPending}>
              {submitLabel}
            </Button>
          </DialogActions>
        </Form>
      </Dialog>
    </>
  )
}

type ConfirmProps = Pick<FormDialogProps, 'title' | 'closeLabel' | 'onClose' | 'children'> & {
  confirmLabel: string
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onConfirm(): unknown
}

/** Asks before something that cannot be undone. */
export function Confirm({ confirmLabel, onConfirm, children, ...dialog }: ConfirmProps) {
  const action = useMutation({ mutationFn: async () => onConfirm(), onSuccess: dialog.onClose })
  return (
    <FormDialog
      {...dialog}
      danger
      submitLabel={confirmLabel}
      action={action}
      onSubmit={action.mutate}
    >
      <div className="muted">{children}</div>
    </FormDialog>
  )
}
