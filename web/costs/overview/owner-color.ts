import { colorAt } from '../../ui/charts/index.ts'

/** The trend and the table under it rank owners alike, so they agree on colours. */
export const ownerColor = (key: string | null, rank: number) =>
  key === null ? ('grey' as const) : colorAt(rank)
