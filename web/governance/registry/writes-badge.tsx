import { Badge } from '../../ui/index.ts'

export const WritesBadge = ({ writes }: { writes: boolean }) =>
  writes ? <Badge tone="warning">Writes</Badge> : <Badge>Reads</Badge>
