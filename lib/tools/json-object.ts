export type JsonObject = Record<string, unknown>

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Real specs have slips, so a part of the wrong kind counts as empty. */
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {})

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

/** YAML makes a number of an unquoted name such as 404. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : ''

/** Names such as `constructor` must not find what every object inherits. */
export const ownValue = (object: object, key: string): unknown =>
  Object.hasOwn(object, key) ? (object as JsonObject)[key] : undefined
