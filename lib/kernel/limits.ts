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
  agentsPerCommsList: 200,
  defaultDelegationDepth: 5,
  delegationDepth: 10,

  nodesPerFlow: 200,
  edgesPerFlow: 1000,
  agentsPerNode: 20,
  roundsPerNode: 20,
  delegationsPerOrchestrator: 100,

  templateChars: 50_000,
  parametersPerSkill: 30,
  enumValues: 200,
  outputSchemaBytes: 32 * KB,
  outputRepairs: 2,

  messageBytes: 1 * MB,
  waitingMessagesPerThread: 20,
  defaultStepsPerRun: 100,
  stepsPerRun: 5000,
  errandsPerRun: 10_000,
  toolCallsPerReply: 250,
  childrenAtOnce: 10,
  repeatsOfACall: 3,
  reportsInARow: 5,
  postponementsPerRun: 100,
  waitDays: 30,
  signalBytes: 64 * KB,
  colleaguesPerRun: 40,

  markupPercent: 1000,
  tagsPerTenant: 200,
  tagAssignments: 1000,
  correctionsPerCall: 20,

  budgetsPerTenant: 500,
  alertsPerBudget: 10,
  peopleToAskPerBudget: 5,
  defaultCallsAtOnce: 200,

  triggersPerTenant: 500,
  scheduleMinutes: 1440,
  scheduleHours: 168,
  previousSecretHours: 24,
  webhookBytes: 1 * MB,
  webhookToleranceMinutes: 5,
  firingsPerMinute: 60,
  firingHistoryDays: 90,
  notificationDays: 90,
  repeatedFailureHours: 6,
} as const
