import type * as z from 'zod'
import type { AllRoutes } from '../../functions/api/routes.ts'
import type { PathParams } from '../../functions/http/route.ts'

type Routes = { [R in AllRoutes[keyof AllRoutes] as `${R['method']} ${R['path']}`]: R }

/** A route by its method and path: `GET /api/agents/:id`. */
export type Endpoint = keyof Routes
export type ReadEndpoint = Extract<Endpoint, `GET ${string}`>
export type ListEndpoint = {
  [E in ReadEndpoint]: Reply<E> extends { items: unknown[]; next: string | null } ? E : never
}[ReadEndpoint]

type Accepted<Schema> = Schema extends z.ZodType ? z.input<Schema> : never

type Body<E extends Endpoint> = Accepted<Routes[E]['body']>
export type Reply<E extends Endpoint> = Routes[E]['reply'] extends z.ZodType
  ? z.output<Routes[E]['reply']>
  : never
export type Item<E extends Endpoint> = Reply<E> extends { items: (infer I)[] } ? I : never

type ParamsPart<E extends Endpoint> = E extends `${string}:${string}`
  ? { params: PathParams<E> }
  : { params?: never }
type BodyPart<E extends Endpoint> = [Body<E>] extends [never] ? { body?: never } : { body: Body<E> }
type FilePart<E extends Endpoint> = Routes[E]['upload'] extends undefined
  ? { file?: never }
  : { file: File }

export type Input<E extends Endpoint> = ParamsPart<E> &
  FilePart<E> &
  BodyPart<E> & {
    query?: Accepted<Routes[E]['query']>
    headers?: Record<string, string>
    signal?: AbortSignal
  }

/** The input may be left out where the route needs nothing. */
export type InputArgument<E extends Endpoint, Extra = unknown> =
  Record<never, never> extends Input<E> ? [input?: Input<E> & Extra] : [input: Input<E> & Extra]
