import type { ToolSummary } from '../../../lib/tools/registry/grants/schema.ts'
import { previewOf } from '../../markdown/preview-of.ts'
import { operationOf } from './operation-of.ts'

/** One line on what a tool does, to go under its name. */
export const summaryOf = ({ name, title, description }: ToolSummary) =>
  title && title !== operationOf(name) ? title : previewOf(description.slice(0, 200))
