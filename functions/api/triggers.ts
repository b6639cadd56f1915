export const triggerRoutes = {}
