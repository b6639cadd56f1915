const KB = 1024
const MB = 1024 * KB

/** Every limit that a user can meet. docs/limits.md explains them. */
export const limits = {
  requestBytes: 4 * MB,
  jsonDepth: 64,
  pageItems: 100,

  invitationRows: 1000,
  teamsPerPerson: 50,
  signInLinkMinutes: 30,
  invitationLinkDays: 7,
  signInLinksPerHour: 5,
  sessionDays: 30,

  instructionChars: 50_000,
  descriptionChars: 1024,
  delegatesPerAgent: 50,
  skillsPerAgent: 50,
  startersPerAgent: 6,
  starterChars: 4000,
  namedUsersPerAgent: 500,
  delegationDepth: 5,

  templateChars: 50_000,
  parametersPerSkill: 30,
  enumValues: 200,
  outputSchemaBytes: 32 * KB,
  outputRepairs: 2,

  messageBytes: 1 * MB,
  waitingMessagesPerThread: 20,
  modelCallsPerRun: 50,
  toolCallsPerReply: 50,
  reportsInARow: 5,
  postponementsPerRun: 100,
} as const
