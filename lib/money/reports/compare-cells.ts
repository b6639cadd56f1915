import type { Cell, Cells } from './cells.ts'
import { measures, type Sums } from './sums.ts'

export const areEqual = (a?: Sums, b?: Sums, compared: readonly (keyof Sums)[] = measures) =>
  compared.every((measure) => (a?.[measure] ?? 0n) === (b?.[measure] ?? 0n))

type Mismatch = { identity: string; wanted?: Cell; found?: Cell }

export const mismatchesOf = (wanted: Cells, found: Cells, compared = measures): Mismatch[] =>
  [...new Set([...wanted.keys(), ...found.keys()])]
    .map((identity) => ({ identity, wanted: wanted.get(identity), found: found.get(identity) }))
    .filter((pair) => !areEqual(pair.wanted?.sums, pair.found?.sums, compared))
