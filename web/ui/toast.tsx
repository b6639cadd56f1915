import './toast.css'
import { CircleAlert, CircleCheck } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'

type Toast = { text: string; failed: boolean }

let show: ((toast: Toast) => void) | undefined

/** Says briefly that something worked. */
export const toast = (text: string) => show?.({ text, failed: false })

/** Reports a failure that has no form to appear in. */
export const toastError = (error: Error) => show?.({ text: error.message, failed: true })

export function Toaster() {
  const [current, setCurrent] = useState<Toast>()
  const popover = useRef<HTMLDivElement>(null)

  useEffect(() => {
    show = setCurrent
  }, [])

  useEffect(() => {
    if (!current) return
    // As a popover it shows above any open dialog.
    popover.current?.showPopover()
    const timer = setTimeout(() => setCurrent(undefined), current.failed ? 8000 : 3500)
    return () => clearTimeout(timer)
  }, [current])

  return (
    <div role="status">
      {current && (
        <div
          ref={popover}
          className="toast"
          popover="manual"
          data-tone={current.failed ? 'danger' : 'good'}
        >
          {current.failed ? <CircleAlert /> : <CircleCheck />}
          {current.text}
        </div>
      )}
    </div>
  )
}
