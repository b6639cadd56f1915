import { countOf } from '../ui/index.ts'

export const countPeople = (count: number) => countOf(count, 'person', 'people')
