import { type ComponentType, lazy } from 'react'

/** A component that loads when it is first shown. */
export const page = <Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
) => lazy(async () => ({ default: (await load())[name] }))
