import { limits } from '../../kernel/index.ts'
import { findModel, type Models, type ToolSpec } from '../../models/index.ts'
import { inputSchemaOf } from '../../skills/index.ts'
import { BuiltInName, serverOf, specOf, type Tool } from '../../tools/index.ts'

export const searchToolName = 'search_tools'

const mostServersNamed = 10

/** The registry's tools and packages' scripts. The built-ins are few, and always offered. */
export const isSearchable = ({ name }: Tool) => !BuiltInName.safeParse(name).success

const bytesOf = (tools: Tool[]) => Buffer.byteLength(JSON.stringify(tools.map(specOf)))

/** A byte for each token of the context is about a third of it. */
export const offerBytesFor = (models: Models, modelId: string) =>
  Math.min(limits.offeredToolBytes, findModel(models, modelId)?.contextTokens ?? Infinity)

export function areTooMany(tools: Tool[], roomBytes: number): boolean {
  const searchable = tools.filter(isSearchable)
  if (searchable.length > limits.toolsOfferedWhole) return true
  return searchable.length > 1 && bytesOf(searchable) > roomBytes
}

/** The last that fit, and at least one. */
export function newestWithin<Kept extends Tool>(tools: Kept[], roomBytes: number): Kept[] {
  const kept = tools.slice(-limits.loadedTools)
  while (kept.length > 1 && bytesOf(kept) > roomBytes) kept.shift()
  return kept
}

/** It has no count and no list of tools, so its size does not grow with the registry. */
function searchSpecOf(tools: Tool[]): ToolSpec {
  const servers = [
    ...new Set(tools.filter(isSearchable).flatMap(({ name }) => serverOf(name) ?? [])),
  ]
  const named = servers.slice(0, mostServersNamed).join(', ')
  const description = 'What you want to do, in a few words, or the name of a tool.'
  return {
    name: searchToolName,
    description: `You have many more tools than you see, for systems such as ${named}. This finds the best few and loads them, and then you can call them. Search before you say that you cannot do something.`,
    inputSchema: inputSchemaOf({
      parameters: [{ name: 'query', type: 'string', required: true, description }],
    }),
  }
}

/** All of the tools, or the built-ins with a search and what it has loaded. */
export function offerOf(tools: Tool[], isSearched: boolean, loaded: string[] = []): ToolSpec[] {
  if (!isSearched) return tools.map(specOf)
  const shown = tools.filter((tool) => !isSearchable(tool) || loaded.includes(tool.name))
  return [...shown.map(specOf), searchSpecOf(tools)]
}
