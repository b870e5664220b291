import { parseIfJson } from '../../base/values/json'
import { ancestorsOf, type SpanNode } from '../../model/records/span'
import { at, fields, items, string } from '../wire/fields'
import { isToolSpan } from './tool-calls'
import { attributeOf } from './attributes'
import { contentOf, promptOf, replyOf, toMessages } from './messages'
import type { Fields } from '../wire/types'

// Which of a trace's spans tell what the app was asked, and what it answered.

interface Exchange {
  input: unknown
  output?: unknown
  /** Why there is no output. */
  error?: string
  durationMs: number
}

interface Said {
  span: SpanNode
  input: unknown
  output: unknown
}

const endOf = ({ startMs, durationMs }: SpanNode): number => startMs + durationMs

/** Its input and output are the app's inner workings, and so are those of the spans below it. */
function isAside(span: SpanNode): boolean {
  const kind = string(attributeOf(span, 'openinference.span.kind', 'gen_ai.operation.name', 'ai.operationId'))
  return isToolSpan(span) || /^(?:ai\.)?(?:retriev|rerank|embed|guardrail|evaluator)/i.test(kind)
}

function isModelCall(span: SpanNode): boolean {
  const kind = string(attributeOf(span, 'openinference.span.kind', 'ai.operationId', 'gen_ai.operation.name'))
  return /^(?:LLM|chat|text_completion|generate_content)$|\.do(?:Generate|Stream)$/.test(kind)
}

/** A value of the app's own. Text that is JSON only by chance, such as `42`, stays text. */
function ownValue(span: SpanNode, side: 'input' | 'output'): unknown {
  const given = attributeOf(span, `${side}.value`, `traceloop.entity.${side}`)
  const type = string(attributeOf(span, `${side}.mime_type`))
  const value = parseIfJson(given)
  return type.includes('json') || (!type && typeof value === 'object') ? (value ?? undefined) : given
}

const isSystem = ({ role }: Fields): boolean => /system|developer/i.test(string(role))

/** The system prompt and the tools' turns are the app's doing, and it will make them again. */
function inputOfMessages(prompt: readonly Fields[]): unknown {
  const spoken = prompt.flatMap((each) => {
    const content = contentOf(each)
    if (isSystem(each) || each.role === 'tool' || content.length === 0) return []
    return { role: /assistant|model|^ai$/i.test(string(each.role)) ? 'assistant' : 'user', content }
  })
  const messages = spoken.slice(0, spoken.findLastIndex(({ role }) => role === 'user') + 1)
  const [only] = messages
  return messages.length === 1 && typeof only?.content === 'string' ? only.content : only && { messages }
}

function inputOf(span: SpanNode): unknown {
  const { prompt, messages = prompt } = fields(parseIfJson(attributeOf(span, 'ai.prompt')))
  if (typeof messages === 'string') return messages
  const given = items(messages).filter((each) => !isSystem(each))
  if (given.length > 0) return { messages: given }
  const fromMessages = inputOfMessages(promptOf(span))
  // A model call's own value is the provider's whole request.
  return isModelCall(span)
    ? (fromMessages ?? textOnly(ownValue(span, 'input')))
    : (ownValue(span, 'input') ?? fromMessages)
}

const textOnly = (value: unknown): unknown => (typeof value === 'string' ? value : undefined)

function outputOf(span: SpanNode): unknown {
  const object = attributeOf(span, 'ai.response.object', 'final_result')
  if (object !== undefined) return typeof parseIfJson(object) === 'object' ? parseIfJson(object) : object
  const replies = replyOf(span).filter(({ role }) => role === 'assistant')
  const last = replies.at(-1)
  // What a model says as it asks for a tool is no answer.
  const reply = last?.toolCalls ? undefined : last?.text
  if (!isModelCall(span)) return ownValue(span, 'output') ?? reply
  return last ? reply : textOnly(ownValue(span, 'output'))
}

/** The outermost spans that show content, or are model calls that could have. */
function speakersIn(spans: readonly SpanNode[]): Said[] {
  return spans.flatMap((span) => {
    if (isAside(span)) return []
    const said = { span, input: inputOf(span), output: outputOf(span) }
    if ((said.input ?? said.output) !== undefined) return said
    const inner = speakersIn(span.children)
    return inner.length === 0 && isModelCall(span) ? said : inner
  })
}

const latest = (speakers: readonly Said[]): Said | undefined =>
  speakers.toSorted((a, b) => endOf(a.span) - endOf(b.span)).at(-1)

/** From the one that ended last, down through the last below each. */
function lastWords(speakers: readonly Said[]): Said[] {
  const last = latest(speakers)
  return last ? [last, ...lastWords(speakersIn(last.span.children))] : []
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.trim() ? [value.trim()] : []
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, each]) => (/^(?:role|type)$/.test(key) ? [] : textsIn(each)))
}

/** A shorter text, such as a label, turns up in another by chance. */
const LEAST_TELLING = 12

/** Whether each text of `part` is among these, whole or inside one. */
function repeats(texts: readonly string[], part: unknown): boolean {
  const wanted = textsIn(part)
  const isIn = (text: string): boolean =>
    texts.some((each) => (text.length < LEAST_TELLING ? each === text : each.includes(text)))
  return wanted.length > 0 && wanted.every(isIn)
}

/** Calls side by side may be steps of one request or have nothing in common. A step repeats what an earlier one heard or said. */
function firstStep(speakers: readonly Said[], last: Said): Said {
  const heardBy = ({ input, span }: Said): string[] => textsIn([input, promptOf(span).flatMap(toMessages)])
  const earlier = speakers.filter(
    (said) => said !== last && said.input !== undefined && said.span.startMs <= last.span.startMs,
  )
  let [first, heard] = [last, heardBy(last)]
  for (const said of earlier.toSorted((a, b) => b.span.startMs - a.span.startMs)) {
    const own = heardBy(said)
    // A reply that its own prompt offered, as one of a classifier's labels, is in every such prompt.
    const isPassedOn = repeats(heard, said.output) && !repeats(own, said.output)
    if (first.input === undefined || isPassedOn || repeats(heard, said.input))
      [first, heard] = [said, [...new Set([...heard, ...own])]]
  }
  return first
}

function inputIn(speakers: readonly Said[]): Said | undefined {
  const last = latest(speakers)
  const first = last && firstStep(speakers, last)
  return !first || first.input !== undefined ? first : inputIn(speakersIn(first.span.children))
}

function errorOf(span: SpanNode): string {
  const exception = span.events?.findLast(({ name }) => name === 'exception')
  const cause = span.statusMessage || string(at(exception, 'attributes', 'exception.message'))
  return `The traced call failed in "${span.name}"${cause ? `: ${cause}` : '.'}`
}

/** `undefined` if no span shows an input. */
export function exchangeOf(roots: readonly SpanNode[]): Exchange | undefined {
  const speakers = speakersIn(roots)
  const asked = inputIn(speakers)
  if (!asked) return undefined
  const { input } = asked
  const words = lastWords(speakers)
  const answer = words.find(({ output }) => output !== undefined)
  const { span } = answer ?? words.at(-1) ?? asked
  const durationMs = Math.max(0, endOf((words[0] as Said).span) - asked.span.startMs)
  const failed = [span, ...ancestorsOf(span)].find(({ status }) => status === 'error')
  if (failed) return { input, durationMs, error: errorOf(failed) }
  if (!answer) return { input, durationMs, error: `The trace shows no output: it ends with "${span.name}".` }
  // A chain gives its whole state. A judge that saw the question and the chunks in it would pass any answer.
  const isState = (value: unknown): boolean =>
    typeof value === 'object' &&
    textsIn(input).length > 0 &&
    textsIn(input).every((text) => textsIn(value).includes(text))
  const inner = words.find(({ output }) => !isState(output) && repeats(textsIn(answer.output), output))
  return { input, durationMs, output: (isState(answer.output) && inner ? inner : answer).output }
}
