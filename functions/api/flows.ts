export const flowRoutes = {}
