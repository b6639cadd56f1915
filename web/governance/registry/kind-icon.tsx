import './registry.css'
import type { EntryKind } from '../../../lib/tools/schema.ts'
import { kinds } from './kinds.ts'

export function KindIcon({ kind }: { kind: EntryKind }) {
  const Icon = kinds[kind].icon
  return (
    <span className="kind-icon">
      <Icon />
    </span>
  )
}
