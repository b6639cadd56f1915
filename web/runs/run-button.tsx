export const RunButton = (_: { agentId: string }) => null
