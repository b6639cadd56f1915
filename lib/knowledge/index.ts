export { extract } from './extraction/extract.ts'
