export const skillToolName = (skillName: string) => `skill__${skillName.replaceAll('.', '_')}`
