import { Page } from '../../ui/index.ts'

export function RegistryPage() {
  return (
    <Page
      title="Tool registry"
      description="The APIs, MCP servers and programs that builders may grant to their agents."
    />
  )
}
