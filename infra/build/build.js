// `npm run build [target...]`, and the first step of the other scripts.
import { getReady } from './get-ready.js'

const names = process.argv.slice(2)
await getReady(names.length > 0 ? names : undefined)
