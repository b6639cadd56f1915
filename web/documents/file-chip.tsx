import './documents.css'
import { CircleAlert, FileText, Image } from 'lucide-react'
import type { ReactNode } from 'react'
import { Spinner } from '../ui/index.ts'

export function FileIcon({ name }: { name: string }) {
  return /\.(png|jpe?g|gif|webp)$/i.test(name) ? <Image /> : <FileText />
}

type Props = { name: string; note?: string; error?: string; isBusy?: boolean; children?: ReactNode }

export function FileChip({ name, note, error, isBusy, children }: Props) {
  const icon = isBusy ? <Spinner /> : <FileIcon name={name} />
  return (
    <div className="file-chip" data-failed={error ? true : undefined}>
      {error ? <CircleAlert /> : icon}
      <div>
        <strong className="truncate" dir="auto" title={name}>
          {name}
        </strong>
        {error ? <p role="alert">{error}</p> : note && <p>{note}</p>}
      </div>
      {children}
    </div>
  )
}
