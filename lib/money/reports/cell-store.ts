import {
  $add,
  $set,
  any,
  DeleteTransaction,
  number,
  PutTransaction,
  UpdateTransaction,
} from 'dynamodb-toolbox'
import {
  defineEntity,
  type MainTable,
  queryAll,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { sha256, type TenantId } from '../../kernel/index.ts'
import { type Cell, CellOwners, type Cube, cubes, identityOf, pickOwners } from './cells.ts'
import { byMeasure, Sums } from './sums.ts'

export type TenantDay = { tenantId: TenantId; day: string }

export const sumAttributes = byMeasure(() => number().big())

export const increments = (sums: Sums) => byMeasure((measure) => $add(sums[measure]))

const cells = defineEntity('RollupCell', { owners: any(), ...sumAttributes })

const StoredCell = Sums.extend({ owners: CellOwners }).transform(({ owners, ...sums }) => ({
  owners,
  sums,
}))

const cubePartition = ({ tenantId, day }: TenantDay, cube: Cube) =>
  tenantPartition(tenantId, 'CUBE', cube, day)

const cellKey = (at: TenantDay, cube: Cube, owners: CellOwners) => ({
  pk: cubePartition(at, cube),
  sk: sha256(identityOf(owners, cubes[cube])).slice(0, 24),
})

export const addToCell = (table: MainTable, at: TenantDay, cube: Cube, cell: Cell): Write =>
  cells(table)
    .build(UpdateTransaction)
    .item({
      ...cellKey(at, cube, cell.owners),
      owners: $set(pickOwners(cell.owners, cubes[cube])),
      ...increments(cell.sums),
    })

export const putCell = (table: MainTable, at: TenantDay, cube: Cube, cell: Cell): Write =>
  cells(table)
    .build(PutTransaction)
    .item({ ...cellKey(at, cube, cell.owners), owners: cell.owners, ...cell.sums })

export const deleteCell = (table: MainTable, at: TenantDay, cube: Cube, cell: Cell): Write =>
  cells(table)
    .build(DeleteTransaction)
    .key(cellKey(at, cube, cell.owners))

export const listCells = (table: MainTable, at: TenantDay, cube: Cube): Promise<Cell[]> =>
  queryAll(table, { partition: cubePartition(at, cube) }, StoredCell)
