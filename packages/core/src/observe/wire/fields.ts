import { isRecord, parseIfJson } from '../../base/values/json'
import { withoutEmpty } from '../../base/values/records'
import type { Fields, Message, WireToolCall } from './types'

// Anything may arrive, so each of these takes any value and gives an empty one for the wrong kind.
export const fields = (value: unknown): Fields => (isRecord(value) ? value : {})
export const items = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : [])
export const string = (value: unknown): string => (typeof value === 'string' ? value : '')
export const count = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined)

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => fields(parent)[key], value)
}

/** Later values win, but not by being empty: a stream sends its figures in pieces. */
export function merged(pieces: readonly unknown[]): Fields {
  const entries = pieces.flatMap((piece) => Object.entries(fields(piece)))
  return Object.fromEntries(entries.filter(([, value]) => value != null && value !== ''))
}

/** The text that a stream's events hold at this path, put together. */
export function joined(events: readonly unknown[], ...path: string[]): string {
  return events.map((event) => string(at(event, ...path))).join('')
}

const isBase64 = (value: unknown): boolean =>
  typeof value === 'string' && value.length > 1000 && !/[^\w+/=-]/.test(value)

/** Text as it is, and anything else as JSON. Neither keeps encoded media. */
export function plainText(value: unknown): string {
  try {
    const text =
      typeof value === 'string'
        ? value
        : JSON.stringify(value, (_, inner: unknown) => (isBase64(inner) ? '[data]' : inner))
    return (text ?? '').replace(/data:([\w.+-]+)\/[\w.+-]+;base64,[\w+/=]*/g, '[$1]')
  } catch {
    return '[nested too deeply]'
  }
}

const MEDIA = /image|audio|video|document|file|screenshot/

function textOfPart(part: unknown): string {
  if (!isRecord(part)) return plainText(part)
  const text = part.text ?? part.refusal ?? part.json
  if (text != null) return plainText(text)
  const medium = MEDIA.exec(string(part.type) || Object.keys(part).join())
  return medium ? `[${medium[0]}]` : ''
}

/** Of a message's content, which is text or a list of parts. */
export function textOf(content: unknown): string {
  return (Array.isArray(content) ? content : [content ?? '']).map(textOfPart).filter(Boolean).join('\n')
}

export function toolCall(id: unknown, name: unknown, input: unknown): WireToolCall {
  const value = parseIfJson(input)
  return withoutEmpty({
    id: string(id) || undefined,
    name: string(name),
    // A tool may take free text, and a model may send JSON that does not parse.
    inputParameters: isRecord(value) ? value : value == null || value === '' ? undefined : { input: value },
  })
}

/** Nothing, if it has neither text nor tool calls. */
export function message(role: unknown, content: unknown, calls: readonly WireToolCall[] = []): Message[] {
  const [name, text] = [string(role).toLowerCase(), textOf(content)]
  const toolCalls = calls.filter((call) => call.name)
  if (!text && toolCalls.length === 0) return []
  return [
    withoutEmpty({
      role: /system|developer/.test(name) ? 'system' : /assistant|model/.test(name) ? 'assistant' : 'user',
      text: text || undefined,
      toolCalls: toolCalls.length > 0 ? toolCalls : undefined,
    }),
  ]
}

const isContentPart = (part: unknown): boolean =>
  isRecord(part) &&
  (typeof part.type === 'string'
    ? /^(?:(?:input|output)_)?(?:text|image|image_url|audio|document|file)$/.test(part.type)
    : /^(?:text|json|image|document|video)$/.test(Object.keys(part).join()))

export function toolResult(id: unknown, name: unknown, output: unknown, failed = false): Message {
  const isContent = Array.isArray(output) && output.length > 0 && output.every(isContentPart)
  return withoutEmpty({
    role: 'tool',
    text: isContent ? textOf(output) : output == null ? undefined : plainText(output),
    toolCallId: string(id) || undefined,
    toolName: string(name) || undefined,
    failed: failed || undefined,
  })
}

/** For an API that has results among a message's parts. They answer a turn before, or this one's calls. */
export function turn(role: unknown, content: unknown, calls: WireToolCall[], results: Message[]): Message[] {
  const said = message(role, content, calls)
  return said[0]?.role === 'assistant' ? [...said, ...results] : [...results, ...said]
}

export const hasModel = (body: Fields): boolean => string(body.model) !== ''
export const hasMessages = (body: Fields): boolean => Array.isArray(body.messages)
