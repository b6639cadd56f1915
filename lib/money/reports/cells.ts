import * as z from 'zod'
import { Owners } from '../owners.ts'
import { addSums, noSums, type Sums } from './sums.ts'

const { purpose, skill, agent, model, principalId, teamId, spaceId, tag } = Owners.shape

export const CellOwners = z
  .object({ purpose, skill, agent, model, principalId, teamId, spaceId, tag })
  .partial()
export type CellOwners = z.infer<typeof CellOwners>
export type OwnerField = keyof CellOwners

/** The sums of one day's rows that agree on some of their owners. */
export type Cell = { owners: CellOwners; sums: Sums }

/**
 * Each row is added to one cell of each cube. With a cell for every combination of all the owners,
 * there would be nearly as many cells as rows, so what was done is kept apart from who asked.
 */
export const cubes = {
  work: ['teamId', 'agent', 'skill', 'purpose', 'model'],
  people: ['teamId', 'spaceId', 'tag', 'principalId'],
} as const satisfies Record<string, OwnerField[]>
export type Cube = keyof typeof cubes

export const cubeNames = Object.keys(cubes) as Cube[]

/** Tells cells apart by these owners, in whatever order the table returns their attributes. */
export const identityOf = (owners: CellOwners, fields: readonly OwnerField[]) =>
  JSON.stringify(
    fields.map((field) => {
      const owner = owners[field] ?? null
      if (owner === null || typeof owner === 'string') return owner
      return [owner.id, owner.name, 'version' in owner ? owner.version : null]
    }),
  )

export const pickOwners = (owners: CellOwners, fields: readonly OwnerField[]): CellOwners =>
  Object.fromEntries(fields.map((field) => [field, owners[field]]))

/** Cells by their identity. */
export type Cells = Map<string, Cell>

export function addToCells(cells: Cells, fields: readonly OwnerField[], { owners, sums }: Cell) {
  const identity = identityOf(owners, fields)
  const cell = cells.get(identity) ?? { owners: pickOwners(owners, fields), sums: { ...noSums } }
  addSums(cell.sums, sums)
  cells.set(identity, cell)
}

/** Sums away every owner but these. */
export function mergeCells(fine: Iterable<Cell>, fields: readonly OwnerField[]): Cells {
  const cells: Cells = new Map()
  for (const cell of fine) addToCells(cells, fields, cell)
  return cells
}
