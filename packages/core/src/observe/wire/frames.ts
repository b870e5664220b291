import { isRecord, parseKeepingDigits } from '../../base/values/json'
import { fields, string } from './fields'
import type { Fields } from './types'

/** A reply's bytes as JSON: the whole body, or each event of a stream. */
export interface Frames {
  events: Fields[]
  isStream: boolean
  /** Some of it did not parse, or it is a web page. */
  isBroken: boolean
  /** It has the `[DONE]` line of OpenAI's streams. */
  isDone?: boolean
  /** It is one JSON list, which is how Google streams unless it is asked for server-sent events. */
  isList?: boolean
}

function framesOf(values: readonly unknown[], isStream: boolean): Frames {
  return { events: values.flat().filter(isRecord), isStream, isBroken: values.includes(undefined) }
}

function serverSentEvents(text: string): Frames {
  const values: unknown[] = []
  let isDone = false
  for (const block of text.replace(/\r\n?/g, '\n').split('\n\n')) {
    const lines = block.split('\n').flatMap((line) => (line.startsWith('data:') ? line.slice(5).trim() : []))
    const data = lines.filter((line) => line !== '[DONE]')
    isDone ||= data.length < lines.length
    if (/^event: ?error$/m.test(block)) values.push({ error: data.join('\n') || true })
    else if (/^[{[]/.test(data[0] ?? '')) {
      // One event may span lines, and some servers leave out the blank line between two.
      const whole = parseKeepingDigits(data.join('\n'))
      for (const value of whole === undefined ? data.map(parseKeepingDigits) : [whole]) values.push(value)
    }
  }
  return { ...framesOf(values, true), isDone }
}

/** The headers that we need are text, whose type is 7. These are the sizes of types 0 to 9. */
const HEADER_SIZES = [0, 0, 1, 2, 4, 8, undefined, undefined, 8, 16]

function awsHeaders(bytes: Buffer): Map<string, string> {
  const headers = new Map<string, string>()
  for (let start = 0; start < bytes.length;) {
    const typeAt = start + 1 + bytes.readUInt8(start)
    if (typeAt + 3 > bytes.length) break
    const size = HEADER_SIZES[bytes.readUInt8(typeAt)] ?? 2 + bytes.readUInt16BE(typeAt + 1)
    const end = typeAt + 1 + size
    headers.set(bytes.toString('utf8', start + 1, typeAt), bytes.toString('utf8', typeAt + 3, end))
    start = end
  }
  return headers
}

function awsEvent(headers: Map<string, string>, payload: unknown): unknown {
  const type = headers.get(':event-type')
  if (!type) return { error: payload ?? true }
  // Bedrock's `invoke` wraps the model's own events.
  if (type === 'chunk')
    return parseKeepingDigits(Buffer.from(string(fields(payload).bytes), 'base64').toString())
  return payload === undefined ? undefined : { [type]: payload }
}

/** Each frame is its length, its headers' length, a checksum, the headers, the payload and a checksum. */
function awsEvents(bytes: Buffer): Frames {
  const values: unknown[] = []
  let rest = bytes
  while (rest.length >= 16) {
    const [length, payloadAt] = [rest.readUInt32BE(0), 12 + rest.readUInt32BE(4)]
    if (length > rest.length || payloadAt + 4 > length) break
    const payload = parseKeepingDigits(rest.toString('utf8', payloadAt, length - 4))
    values.push(awsEvent(awsHeaders(rest.subarray(12, payloadAt)), payload))
    rest = rest.subarray(length)
  }
  return framesOf(rest.length > 0 ? [...values, undefined] : values, true)
}

/** Servers are careless with the content type, so the text has a say too. */
export function readFrames(bytes: Buffer, contentType: string): Frames {
  const type = contentType.toLowerCase()
  if (type.includes('amazon.eventstream')) return awsEvents(bytes)
  if (/^(?:audio|image|video)\//.test(type)) return framesOf([], false)
  const text = bytes.toString().trim()
  const isLines = /ndjson|jsonl|stream\+json/.test(type)
  const whole = isLines ? undefined : parseKeepingDigits(text)
  if (Array.isArray(whole)) return { ...framesOf(whole, true), isList: true }
  if (whole !== undefined) return framesOf([whole], false)
  if (type.includes('event-stream') || /^(?:data|event):/.test(text)) return serverSentEvents(text)
  if (isLines || text.startsWith('{')) {
    const lines = text.split('\n').filter((line) => line.trim())
    return framesOf(lines.map(parseKeepingDigits), true)
  }
  return {
    events: [],
    isStream: false,
    isBroken: /json|html/.test(type) || /^<(?:!doctype|html)/i.test(text),
  }
}
