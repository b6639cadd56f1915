/** CI has no time for the full sizes, and asks for a fifth of each. */
const divisor = process.env.RETINUE_BRIEF ? 5 : 1

export const kills = 50 / divisor
export const steps = 2000 / divisor
export const writesBetweenFaults = 2 * divisor
