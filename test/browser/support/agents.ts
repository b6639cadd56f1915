/** Deploys an agent to everyone, through the API. */
export async function givenAgent({ owner }, fields: object) {
  const { body: agent } = await owner.post('/api/agents', { instructions: 'Help.', ...fields })
  await owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' })
  return agent
}

/** A coordinator with one deferred delegate. */
export async function givenCoordinator(tenant) {
  const researcher = await givenAgent(tenant, {
    name: 'Researcher',
    description: 'Looks into a question and writes up what it finds.',
    instructions: 'You research.',
  })
  return givenAgent(tenant, {
    name: 'Coordinator',
    description: 'Hands long tasks to specialists, and reports back.',
    instructions: 'You coordinate.',
    delegates: [{ agentId: researcher.id, mode: 'deferred' }],
  })
}

/** A script in which the coordinator delegates once, and the researcher answers with `research`. */
export const coordinating = (research: () => object) => (request) => {
  if (request.system.includes('You research.')) return research()
  if (!request.system.includes('You coordinate.')) return { text: `You said: ${request.lastText}` }
  if (request.messages.length === 1) {
    return { toolCalls: [{ name: 'delegate__researcher', input: { task: request.lastText } }] }
  }
  const hasJustDelegated = request.messages.at(-1).toolResults.length > 0
  return { text: hasJustDelegated ? 'The researcher is on it.' : 'The research is in.' }
}
