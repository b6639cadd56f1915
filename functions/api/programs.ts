import { pageOf } from '../../lib/kernel/index.ts'
import { listPrograms, Program } from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

export const programRoutes = {
  listPrograms: route({
    method: 'GET',
    path: '/api/registry/programs',
    summary: 'List the programs that the operator allows as command-line tools',
    access: 'manage',
    reply: pageOf(Program),
    handle: async ({ deps, actor }) => listPrograms(deps, actor),
  }),
}
