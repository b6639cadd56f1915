import type { GbnfJsonSchema, Llama } from 'node-llama-cpp'
import { toGrammarSchema } from './grammar-schema.ts'

const whitespaceRule = /^((comma-)?whitespace-\S+) ::= .*$/gm
const anyIndent = String.raw`([\n] [ \t]{0,40} | [ ]?)`

/**
 * The library's grammar wants four spaces a level. A model that indents by two is then left with
 * only the closing bracket, and gives an empty list. So any indent is allowed here.
 */
export async function outputGrammar(llama: Llama, jsonSchema: unknown) {
  const strict = await llama.createGrammarForJsonSchema<GbnfJsonSchema>(toGrammarSchema(jsonSchema))
  return llama.createGrammar({
    grammar: strict.grammar.replace(
      whitespaceRule,
      (_, name: string, comma?: string) => `${name} ::= ${comma ? '"," ' : ''}${anyIndent}`,
    ),
    stopGenerationTriggers: strict.stopGenerationTriggers,
    trimWhitespaceSuffix: true,
  })
}
