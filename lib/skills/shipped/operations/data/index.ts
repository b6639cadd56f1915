import diff from './diff.json' with { type: 'json' }
import toCsv from './to-csv.json' with { type: 'json' }
import toTable from './to-table.json' with { type: 'json' }
import topN from './top-n.json' with { type: 'json' }

export const dataFiles = [toCsv, toTable, topN, diff]
