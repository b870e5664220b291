import { readCall } from '../../src/observe/wire'

export const APP = 'http://localhost:3000'
export const OPENAI = 'https://api.openai.com/v1'
export const CHAT = `${APP}/v1/chat/completions`
export const CLAUDE = 'https://api.anthropic.com/v1/messages'
export const GEMINI =
  'https://generativelanguage.googleapis.com/v1beta/models/gemini-2.5-flash:generateContent'
export const BEDROCK = 'https://bedrock-runtime.us-east-1.amazonaws.com/model'
export const SSE = 'text/event-stream'

export const bytesOf = (body) =>
  Buffer.isBuffer(body) ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body))
export const post = (url: string, body: unknown = {}, headers = {}) => ({
  method: 'POST',
  url: new URL(url),
  headers: new Headers(headers),
  body: bytesOf(body),
})
export const read = (url: string, asked: unknown, reply: unknown, type = 'application/json', status = 200) =>
  readCall(post(url, asked), {
    status,
    headers: new Headers({ 'content-type': type }),
    bytes: bytesOf(reply),
  })
export const sse = (...events: unknown[]) => events.map((event) => `data: ${bytesOf(event)}\r\n\r\n`).join('')

export function awsFrame(headers: Record<string, string>, body: object): Buffer {
  const head = Buffer.from(
    Object.entries(headers).flatMap(([name, value]) => [
      name.length,
      ...bytesOf(name),
      7,
      0,
      value.length,
      ...bytesOf(value),
    ]),
  )
  const frame = Buffer.concat([Buffer.alloc(12), head, bytesOf(body), Buffer.alloc(4)])
  frame.writeUInt32BE(frame.length)
  frame.writeUInt32BE(head.length, 4)
  return frame
}
export const AWS = 'application/vnd.amazon.eventstream'
export const awsChunks = (...events: object[]) =>
  Buffer.concat(
    events.map((event) => awsFrame({ ':event-type': 'chunk' }, { bytes: bytesOf(event).toString('base64') })),
  )

export const messages = [{ role: 'user', content: 'hi' }]
export const said = (message: object, more = {}) => ({
  choices: [{ message, finish_reason: 'stop' }],
  ...more,
})
