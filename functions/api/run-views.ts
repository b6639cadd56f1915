export const runViewRoutes = {}
