/** What a change to a trigger makes stale. */
export const refreshes = [
  'GET /api/triggers',
  'GET /api/triggers/:id',
  'GET /api/triggers/:id/firings',
] as const

/** Triggers fire while their pages are open. */
export const whileWatching = { refetchInterval: 5000 }
