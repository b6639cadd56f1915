export { listBelongings } from './list-belongings.ts'
export { removePerson } from './remove-person.ts'
export { Belongings } from './schema.ts'
