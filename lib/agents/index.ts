export { checkChain } from './delegation-graph.ts'
export { requireUsableAgent } from './deployments/access.ts'
export { deployAgent, withdrawAgent } from './deployments/deploy-agent.ts'
export {
  listAgentSkills,
  listAgents,
  listAgentVersions,
  listUsableSkills,
} from './deployments/list-deployed.ts'
export { findDeployedAgent } from './deployments/store.ts'
export { createAgent } from './drafts/create-agent.ts'
export { editAgent } from './drafts/edit-agent.ts'
export { addSkill, removeSkill } from './drafts/edit-skills.ts'
export { getAgent, listDrafts } from './drafts/read-drafts.ts'
export { listAgentsOwnedBy, transferAgent } from './ownership.ts'
export {
  AddSkillInput,
  Agent,
  AgentDefinition,
  AgentDetail,
  AgentSkillsQuery,
  AgentSummary,
  AgentVersion,
  CreateAgentInput,
  DeployAgentInput,
  type DeployedAgent,
  EditAgentInput,
  UsableSkill,
} from './schema.ts'
export { chatAgentId } from './shipped/index.ts'
export { systemPromptOf } from './system-prompt.ts'
