import { givenAgent, later } from '../../support/journeys.ts'

/** A coordinator with one deferred delegate. */
export async function givenCoordinator({ owner }) {
  const researcher = await givenAgent(owner, 'Researcher', {
    description: 'Looks into a question and writes up what it finds.',
    instructions: 'You research.',
  })
  return givenAgent(owner, 'Coordinator', {
    description: 'Hands long tasks to specialists, and reports back.',
    instructions: 'You coordinate.',
    delegates: [later(researcher)],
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
