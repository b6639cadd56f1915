/** The routes whose replies a change to an entry can make stale. */
export const refreshes = [
  'GET /api/registry',
  'GET /api/registry/:id',
  'GET /api/registry/:id/operations',
  'GET /api/registry/:id/operations/:name',
  'GET /api/registry/:id/changes',
  'GET /api/registry/:id/connection',
  'GET /api/tools',
] as const
