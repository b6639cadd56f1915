import './copy-button.css'
import { Check, Copy } from 'lucide-react'
import { useEffect, useState } from 'react'
import { IconButton } from './button.tsx'
import { toastError } from './toast.tsx'

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false)

  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), 1600)
    return () => clearTimeout(timer)
  }, [copied])

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      setCopied(true)
    } catch {
      toastError(new Error('The browser refused to copy. Select the text and copy it yourself.'))
    }
  }

  const look = copied ? { icon: Check, label: 'Copied' } : { icon: Copy, label }
  return <IconButton {...look} size="small" onClick={copy} />
}

/** A link or a key, shown whole with a button to copy it. */
export function CopyField({ text, label }: { text: string; label: string }) {
  return (
    <div className="copy-field">
      <code>{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  )
}
