import { findOutputConfigFault } from './output-schema-faults.ts'

const isBlank = (text) => text !== undefined && text.trim() === ''
const blocksOf = (message, kind) => (message?.content ?? []).flatMap((block) => block[kind] ?? [])
const idsOf = (message, kind) => blocksOf(message, kind).map(({ toolUseId }) => toolUseId)

function findMessageFault(message, index, messages) {
  const results = blocksOf(message, 'toolResult')
  if (message.role !== (index % 2 === 0 ? 'user' : 'assistant')) {
    return 'A conversation must alternate between user and assistant roles.'
  }
  if (message.content.length === 0) return `The content field at messages.${index} is empty.`
  if ([message, ...results].some(({ content }) => content.some(({ text }) => isBlank(text)))) {
    return `The text field in the ContentBlock object at messages.${index} is blank.`
  }
  const expected = idsOf(messages[index - 1], 'toolUse')
  if (String(expected.toSorted()) !== String(idsOf(message, 'toolResult').toSorted())) {
    return `Expected toolResult blocks at messages.${index} for the following Ids: ${expected}`
  }
  for (const { toolUseId, name, input } of blocksOf(message, 'toolUse')) {
    if (!/^[\w.:-]{1,64}$/.test(toolUseId)) return 'toolUseId failed to satisfy its pattern.'
    if (!/^[\w-]{1,64}$/.test(name)) return 'toolUse.name failed to satisfy its pattern.'
    if (typeof input !== 'object' || !input || Array.isArray(input)) {
      return 'The format of the value at toolUse.input is invalid. Provide a json object.'
    }
  }
}

function findImageFault(messages) {
  const images = messages.flatMap((message) => blocksOf(message, 'image'))
  if (images.length > 20) return 'too many images and documents: at most 20.'
  if (messages.some((one) => one.role !== 'user' && blocksOf(one, 'image').length > 0)) {
    return 'Only user messages may hold images.'
  }
  for (const { format, source } of images) {
    if (!['png', 'jpeg', 'gif', 'webp'].includes(format)) return 'image.format is not valid.'
    if (Buffer.byteLength(source.bytes, 'base64') > 3.75 * 2 ** 20) return 'image exceeds 5 MB.'
  }
}

function isValidMetadata(metadata) {
  const pairs = Object.entries(metadata)
  const isLabel = (text) => typeof text === 'string' && /^[\w\s:@$#=/+,.-]{0,256}$/.test(text)
  const isPair = ([key, value]) => key !== '' && isLabel(key) && isLabel(value)
  return pairs.length >= 1 && pairs.length <= 16 && pairs.every(isPair)
}

/** The one guardrail that the scripted account has. */
export const knownGuardrail = { id: 'gr4abc12xyz9', version: '1' }

function findGuardrailFault(config, streamed) {
  const { guardrailIdentifier, guardrailVersion, streamProcessingMode: mode } = config
  if (mode && !(streamed && ['sync', 'async'].includes(mode))) {
    return 'guardrailConfig.streamProcessingMode failed to satisfy a constraint.'
  }
  const isVersion = [knownGuardrail.version, 'DRAFT'].includes(guardrailVersion)
  if (guardrailIdentifier !== knownGuardrail.id || !isVersion) {
    return 'The guardrail identifier or version provided in the request does not exist.'
  }
}

/** Why Bedrock would refuse this Converse request, if it would. */
export function findConverseFault({ messages, system = [], toolConfig, ...body }, streamed = true) {
  const tools = (toolConfig?.tools ?? []).flatMap((tool) => tool.toolSpec ?? [])
  const useIds = messages.flatMap((message) => idsOf(message, 'toolUse'))
  const parts = [...system, ...(toolConfig?.tools ?? []), ...messages.flatMap((m) => m.content)]

  if (!(body.inferenceConfig?.maxTokens >= 1)) return 'maxTokens must be at least 1.'
  if (messages.at(-1)?.role !== 'user') return 'A conversation must end with a user message.'
  if (system.some(({ text }) => isBlank(text))) return 'The system field is blank.'
  if ((toolConfig || useIds.length > 0) && tools.length === 0) {
    return 'The toolConfig field must be defined when using toolUse and toolResult content blocks.'
  }
  if (tools.some(({ name, description }) => !/^[\w-]{1,64}$/.test(name) || description === '')) {
    return 'toolSpec failed to satisfy a constraint.'
  }
  if (new Set(useIds).size < useIds.length) return 'The toolUse blocks contain duplicate Ids.'
  if (parts.filter((part) => part.cachePoint).length > 4) return 'At most 4 cache points.'
  if (body.requestMetadata && !isValidMetadata(body.requestMetadata)) {
    return 'requestMetadata failed to satisfy a constraint.'
  }
  const ofGuardrail = body.guardrailConfig && findGuardrailFault(body.guardrailConfig, streamed)
  if (ofGuardrail) return ofGuardrail
  const ofOutput = body.outputConfig && findOutputConfigFault(body.outputConfig)
  return ofOutput ?? findImageFault(messages) ?? messages.map(findMessageFault).find(Boolean)
}
