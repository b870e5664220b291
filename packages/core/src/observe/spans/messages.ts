import { isRecord, parseIfJson } from '../../base/values/json'
import type { SpanRecord } from '../../model/records/span'
import { at, fields, items, string, textOf, toolCall, toolResult, turn } from '../wire/fields'
import type { Fields, Message } from '../wire/types'
import { attributeOf, flatList } from './attributes'

// The messages that a span holds, in the GenAI, OpenInference and AI SDK conventions.

function fromOpenInference(flat: Fields): Fields {
  const parts = flatList(flat, 'message.contents').map((part) => ({
    type: part['message_content.type'],
    text: part['message_content.text'],
    image: part['message_content.image.image.url'],
  }))
  return {
    role: flat['message.role'],
    content: flat['message.content'] ?? parts,
    tool_call_id: flat['message.tool_call_id'],
    tool_calls: flatList(flat, 'message.tool_calls').map((call) => ({
      id: call['tool_call.id'],
      name: call['tool_call.function.name'],
      arguments: call['tool_call.function.arguments'],
    })),
  }
}

function flatMessages({ attributes }: SpanRecord, openInference: string, genAi: string): Fields[] {
  const found = flatList(attributes, openInference).map(fromOpenInference)
  if (found.length > 0) return found
  return flatList(attributes, genAi).map((flat) => ({ ...flat, tool_calls: flatList(flat, 'tool_calls') }))
}

/** The GenAI convention also lets an event hold what an attribute would. */
function listed(span: SpanRecord, key: string): Fields[] {
  const inEvent = span.events?.find(({ attributes }) => key in attributes)?.attributes[key]
  return items(parseIfJson(attributeOf(span, key) ?? inEvent))
}

/** Older GenAI emitters write an event for each message. */
function eventMessages({ events = [] }: SpanRecord, pattern: RegExp): Fields[] {
  return events.flatMap(({ name, attributes }) => {
    const [match, role = 'assistant'] = pattern.exec(name) ?? []
    if (!match) return []
    const body = { ...attributes, ...fields(parseIfJson(attributes['gen_ai.event.content'])) }
    const said = parseIfJson(body.message) ?? body
    const own = isRecord(said) ? said : { content: said }
    const parts = parseIfJson(own.content)
    const isParts = Array.isArray(parts) && parts.some((part) => string(at(part, 'text')))
    return { role, tool_call_id: own.id, ...own, ...(isParts && { content: parts }) }
  })
}

const firstOf = (...lists: (() => Fields[])[]): Fields[] =>
  lists.reduce<Fields[]>((found, next) => (found.length > 0 ? found : next()), [])

/** In the shape that each has in its own convention. */
export function promptOf(span: SpanRecord): Fields[] {
  return firstOf(
    () => listed(span, 'gen_ai.input.messages'),
    () => listed(span, 'ai.prompt.messages'),
    () => flatMessages(span, 'llm.input_messages', 'gen_ai.prompt'),
    () => eventMessages(span, /^gen_ai\.(system|user|assistant|tool)\.message$/),
  )
}

function aiSdkReply(span: SpanRecord): Fields[] {
  const content = attributeOf(span, 'ai.response.text', 'ai.response.object')
  const calls = attributeOf(span, 'ai.response.toolCalls')
  return (content ?? calls) === undefined ? [] : [{ content, tool_calls: calls }]
}

/** Of several choices, the first. A reply may also come as several messages, as from OpenAI's Responses API. */
export function replyOf(span: SpanRecord): Message[] {
  const replies = firstOf(
    () => listed(span, 'gen_ai.output.messages'),
    () => aiSdkReply(span),
    () => flatMessages(span, 'llm.output_messages', 'gen_ai.completion'),
    () => eventMessages(span, /^gen_ai\.choice$/),
  )
  const hasChoices = Number(attributeOf(span, 'gen_ai.request.choice.count')) > 1
  return replies
    .slice(0, hasChoices ? 1 : undefined)
    .flatMap((each) => toMessages({ ...each, role: each.role ?? 'assistant' }))
}

const isType = (pattern: RegExp) => (part: Fields) => pattern.test(string(part.type))
const isCall = isType(/^tool[_-](?:call|use)$/)
const isResult = isType(/^tool[_-](?:call_response|result)$/)
const isThought = isType(/reasoning|thinking/)

/** What a message says and shows, without its tools and its reasoning. */
export function contentOf(given: Fields): string | Fields[] {
  const content = given.parts ?? given.content
  if (!Array.isArray(content)) return textOf(content)
  const parts = items(content).filter((part) => !isCall(part) && !isResult(part) && !isThought(part))
  const texts = parts.map((part) =>
    (part.type ?? 'text') === 'text' ? (part.text ?? part.content ?? '') : undefined,
  )
  return texts.includes(undefined) ? parts : textOf(texts)
}

export function toMessages(given: Fields): Message[] {
  const parts = items(given.parts ?? given.content)
  const calls = [...parts.filter(isCall), ...items(parseIfJson(given.tool_calls))].map((each) => {
    const call = { ...each, ...fields(each.function) }
    return toolCall(
      call.id ?? call.toolCallId,
      call.name ?? call.toolName,
      call.arguments ?? call.input ?? call.args,
    )
  })
  const results = parts.filter(isResult).map((part) => {
    const output = part.response ?? part.result ?? at(part, 'output', 'value') ?? part.content
    const failed = /^error/.test(string(at(part, 'output', 'type')))
    return toolResult(
      part.id ?? part.toolCallId ?? part.tool_use_id,
      part.name ?? part.toolName,
      output,
      failed,
    )
  })
  const content = contentOf(given)
  if (given.role === 'tool' && results.length === 0)
    return [toolResult(given.tool_call_id, given.name, content)]
  const spoken =
    typeof content === 'string'
      ? content
      : content.map((part) => (part.type === 'text' ? (part.text ?? part.content) : part))
  return turn(given.role ?? 'user', spoken, calls, results)
}
