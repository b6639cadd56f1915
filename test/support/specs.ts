import { readSpec } from '../../lib/tools/openapi/read-spec.ts'

export const schemaRef = (name: string) => ({ $ref: `#/components/schemas/${name}` })

export const bodyOf = (schema: unknown, mediaType = 'application/json', encoding?: object) => ({
  requestBody: { required: true, content: { [mediaType]: { schema, encoding } } },
})

/** The text of an OpenAPI 3.0 spec, or of 2.0 if `rest` has `swagger`. */
export const specOf = (paths: object, rest: object = {}) =>
  JSON.stringify({ ...('swagger' in rest ? {} : { openapi: '3.0.3' }), paths, ...rest })

/** The tool of a spec whose one operation is `route`, such as `GET /pets`. */
export function toolOf(route: string, operation: object = {}, rest: object = {}) {
  const [method, path] = route.split(' ')
  return readSpec(specOf({ [path]: { [method.toLowerCase()]: operation } }, rest)).operations[0]
}
