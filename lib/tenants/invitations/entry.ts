/** One person as a list gives them, before anything is checked. */
export type Entry = {
  row: number
  email: string
  name?: string
  role?: string
  teams?: string
  /** Why the row cannot be read with certainty. */
  fault?: string
}
