import { buildChanged } from '../../infra/build/build-changed.js'

/** The local host reads the state machine from dist/, also when vitest is called directly. */
export const setup = () => buildChanged(['workflows'])
