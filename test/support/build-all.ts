import { buildChanged } from '../../infra/build/build-changed.js'

export const setup = () => buildChanged()
