/** The gateway's resources as a tree, each with the function that serves each of its methods. */
export function gatewayTree(template) {
  const grow = (id, path, part) => ({
    path,
    part,
    methods: Object.fromEntries(
      template
        .ofType('AWS::ApiGateway::Method')
        .filter(({ ResourceId }) => ResourceId === id)
        .map((method) => [
          method.HttpMethod,
          /functions\/(\w+)\.Arn/.exec(method.Integration.Uri)[1],
        ]),
    ),
    children: Object.entries(template.resources)
      .filter(([, { Properties }]) => Properties?.ParentId === id)
      .map(([name, { Properties }]) =>
        grow(name, `${path}/${Properties.PathPart}`, Properties.PathPart),
      ),
  })
  return grow('GatewayApi.RootResourceId', '', '')
}

/** Routes at its least forgiving: a named resource wins, and a dead end is never backed out of. */
export function routeRequest(tree, method, path) {
  let resource = tree
  for (const segment of path.split('/').filter(Boolean)) {
    if (resource?.part === '{proxy+}') break
    const children = resource?.children ?? []
    resource =
      children.find(({ part }) => part === segment) ??
      children.find(({ part }) => part.startsWith('{'))
  }
  return {
    resource: resource?.path || '/',
    served: resource?.methods[method] ?? resource?.methods.ANY,
  }
}
