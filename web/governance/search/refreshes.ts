/** The builders' list of tools says whether search can be used. */
export const searchRefreshes = ['GET /api/web-search', 'GET /api/tools'] as const
