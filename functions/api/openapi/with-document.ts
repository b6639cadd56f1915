import * as z from 'zod'
import { type Routes, route } from '../../http/route.ts'
import { describeApi } from './describe-api.ts'

/** Adds the route of the document that describes these routes, and itself. */
export function withDocument(routes: Routes): Routes {
  let document: ReturnType<typeof describeApi> | undefined

  const documented: Routes = {
    ...routes,
    getOpenApi: route({
      method: 'GET',
      path: '/api/openapi.json',
      summary: 'Read this document',
      access: 'public',
      reply: z.looseObject({ openapi: z.string() }),
      async handle({ deps }) {
        // Built at its first use, so that no cold start pays for it.
        document ??= describeApi(deps, documented)
        return document
      },
    }),
  }
  return documented
}
