import { type Cube, cubes, type OwnerField } from './cells.ts'

export type View = { name: string; cube: Cube; fields: readonly OwnerField[] }

/** The ways to read a day, the smallest first: each cube without its largest axis, then whole. */
export const views: View[] = [
  { name: 'payers', cube: 'people', fields: ['teamId', 'spaceId', 'tag'] },
  { name: 'tasks', cube: 'work', fields: ['agent', 'skill', 'purpose', 'model'] },
  { name: 'people', cube: 'people', fields: cubes.people },
  { name: 'work', cube: 'work', fields: cubes.work },
]

export const viewWith = (needed: OwnerField[]) =>
  views.find(({ fields }) => needed.every((field) => fields.includes(field)))
