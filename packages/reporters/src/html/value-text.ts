import type { Json, JsonObject } from '@evals/core'
import { isEmpty, plural } from '@evals/core/portable'

// Stored values as people read them. The page shows this text, and a search looks in the same.

export interface ChatMessage extends JsonObject {
  role: string
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Messages as any model's API or framework spells them, with any role. */
export function isChat(value: unknown): value is ChatMessage[] {
  const isMessage = (each: unknown): boolean =>
    isObject(each) && typeof each.role === 'string' && CONTENT_KEYS.some((key) => key in each)
  return Array.isArray(value) && value.length > 0 && value.every(isMessage)
}

const CONTENT_KEYS = ['content', 'parts', 'tool_calls']

/** A message's words, and whatever else it holds. */
export function splitMessage({ role, ...fields }: ChatMessage): { text: string; rest: JsonObject } {
  const key = 'content' in fields ? 'content' : 'parts'
  const { [key]: content = null, ...rest } = fields
  const parts = content === null ? [] : [content].flat()
  const wordsOf = (part: Json): Json | undefined =>
    isObject(part) && Object.keys(part).every((name) => name === 'type' || name === 'text') ? part.text : part
  const others = parts.filter((part) => typeof wordsOf(part) !== 'string')
  return {
    text: parts
      .map(wordsOf)
      .filter((words) => typeof words === 'string')
      .join('\n'),
    rest: others.length > 0 ? { ...rest, [key]: others } : rest,
  }
}

/** Text as it is, and the rest as JSON in which dates, sets and the like read as themselves. With no `indent`, one line. */
export function textOf(value: Json | undefined, indent = '  '): string {
  if (value === undefined || typeof value === 'string') return value ?? ''
  if (!isChat(value)) return spell(value, indent)
  return value
    .map((message) => {
      const { text, rest } = splitMessage(message)
      return `${message.role}: ${text}${isEmpty(rest) ? '' : ` ${spell(rest, '')}`}`
    })
    .join('\n')
}

/** Like `textOf`, but text is quoted and messages keep their shape. */
export function spell(value: Json, indent = '  ', margin = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const inner = margin + indent
  const child = (each: Json): string => spell(each, indent, inner)
  const block = (open: string, items: string[], close: string): string =>
    indent && items.length > 0
      ? `${open}\n${inner}${items.join(`,\n${inner}`)}\n${margin}${close}`
      : open + items.join(', ') + close
  if (Array.isArray(value)) return block('[', value.map(child), ']')

  const { $type: type, $class: className, ...fields } = value
  const { value: held = null, flags } = fields
  if (type === 'Set' && Array.isArray(held)) return block('Set [', held.map(child), ']')
  if (type === 'Map' && Array.isArray(held))
    return block(
      'Map {',
      held.map((pair) => [pair].flat().map(child).join(' => ')),
      '}',
    )
  if (type === 'Error') return `Error ${spell(held, indent, margin)}`
  if (typeof type === 'string') return spellSimple(type, textOf(held), textOf(flags))
  const lines = Object.entries(fields).map(
    ([key, field]) => `${JSON.stringify(key.replace(/^\$(?=\$+(?:type|class)$)/, ''))}: ${child(field)}`,
  )
  return block(typeof className === 'string' ? `${className} {` : '{', lines, '}')
}

function spellSimple(type: string, text: string, flags: string): string {
  switch (type) {
    case 'undefined':
      return type
    case 'number':
      return text
    case 'bigint':
      return `${text}n`
    case 'Date':
      return text === 'null' ? 'Invalid Date' : text
    case 'RegExp':
      return `/${text}/${flags}`
    case 'bytes':
      return `[${plural(Math.floor((text.replace(/=+$/, '').length * 3) / 4), 'byte')}]`
    case 'circular':
      return '[circular]'
    default:
      return `[${type} ${text}]`
  }
}

/** A word for what sort of value it is, since `42` and `"42"` read alike. */
export function kindOf(value: Json | undefined): string {
  if (value === undefined || value === null) return String(value)
  if (typeof value !== 'object') return typeof value === 'string' ? 'text' : typeof value
  return Array.isArray(value) ? 'list' : typeof value.$type === 'string' ? value.$type : 'object'
}

/** Colours and cursor moves, and a link's address around its words. */
// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g

/** For logs and errors, which were written for a terminal. */
export function withoutColours(text: string): string {
  return text.replace(TERMINAL_CODES, '')
}
