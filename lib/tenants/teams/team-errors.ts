import { RetinueError } from '../../kernel/index.ts'

export const noSuchTeam = (id: string) =>
  new RetinueError('not_found', `There is no team ${id}. Check the id.`)

export const teamNameTaken = (name: string) =>
  new RetinueError('already_exists', `There is a team called ${name} already. Choose another name.`)
