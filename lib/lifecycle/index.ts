export { listBelongings } from './list-belongings.ts'
export { migrate } from './migrations/migrate.ts'
export { removePerson } from './remove-person.ts'
export { Belongings } from './schema.ts'
