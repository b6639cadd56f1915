/** The page that shows an agent's version of a skill beside another. */
export const upgradeHref = (skillId: string, agentId: string, from: number, to: number) =>
  `/skills/${skillId}/upgrade?agent=${agentId}&from=${from}&to=${to}`
