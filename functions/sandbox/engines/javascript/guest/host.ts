import type { HostCalls } from '../host-calls.ts'

/** Asks the process outside. Arguments and results cross as JSON. */
export type Host = <Name extends keyof HostCalls>(
  name: Name,
  ...args: Parameters<HostCalls[Name]>
) => ReturnType<HostCalls[Name]>
