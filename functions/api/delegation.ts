export const delegationRoutes = {}
