import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  hasStreamEnded,
  isFree,
  isModelCall,
  isTelemetry,
  mayBeModelCall,
  readCall,
  toolCallsOfCalls,
} from '../src/observe/wire'
import {
  APP,
  AWS,
  awsChunks,
  awsFrame,
  BEDROCK,
  bytesOf,
  CHAT,
  CLAUDE,
  GEMINI,
  messages,
  OPENAI,
  post,
  read,
  said,
  SSE,
  sse,
} from './support/wire'

describe('knowing a model call', () => {
  test.for<[string, object, string | false]>([
    [`${OPENAI}/anything/new`, {}, 'sure'],
    ['https://us-central1-aiplatform.googleapis.com/v1/x:predict', {}, 'sure'],
    ['https://oauth2.googleapis.com/token', {}, false],
    ['https://api.openai.com.example.com/orders', {}, false],
    [`${APP}/surveys/7/responses`, { input: 'yes' }, false],
    [`${APP}/surveys/7/responses`, { model: 'Civic', input: 'yes' }, 'likely'],
    [`${APP}/v1/responses`, { model: 'm', input: 'yes' }, 'sure'],
    [`${APP}/api/v1/messages`, { messages }, false],
    [`${APP}/api/v1/messages`, { model: 'm', messages }, 'likely'],
    [`${APP}/api/v1/messages`, { model: 'm', messages, max_tokens: 1 }, 'sure'],
    [`${APP}/lessons/3/completions`, { user: 4 }, false],
    [`${APP}/api/chat`, { messages }, false],
    [`${APP}/api/chat`, { model: 'm', messages }, 'likely'],
    ['http://localhost:11434/api/chat', { model: 'm', messages }, 'sure'],
    [`${APP}/v1/embeddings`, { model: 'm', input: 'a' }, 'sure'],
    [`${APP}/api/embeddings`, { input: 'a' }, false],
    [`${APP}/v1/images/edits`, { model: 'm', prompt: 'a' }, 'sure'],
    [`${APP}/v1/threads/runs`, { assistant_id: 'asst_1' }, 'sure'],
    [`${APP}/v1beta/models/imagen-4:predict`, { instances: [] }, 'sure'],
    [`${APP}/v1/models/churn:predict`, { instances: [] }, false],
    [`${APP}/v2/rerank`, { model: 'm', query: 'q', documents: [] }, 'sure'],
    [`${APP}/model/meta.llama3/invoke`, { prompt: 'a' }, 'sure'],
  ])('%s with %j is %s', ([url, body, expected]) => {
    expect(isModelCall(post(url, body))).toBe(expected)
  })

  test('the head rules out other methods and paths, unless the URL is listed', () => {
    expect(mayBeModelCall({ ...post(`${OPENAI}/models`), method: 'GET' })).toBe(false)
    expect(mayBeModelCall(post(`${APP}/ask`))).toBe(false)
    expect([['/ask'], [/ask$/g]].map((urls) => isModelCall(post(`${APP}/ask`), urls))).toEqual([
      'sure',
      'sure',
    ])
  })

  test('a form is read too', async () => {
    const form = new FormData()
    form.set('model', 'whisper-1')
    form.set('file', new Blob([new Uint8Array([255, 0])]), 'a.wav')
    const sent = new Response(form)
    const request = post(
      `${APP}/v1/audio/transcriptions`,
      Buffer.from(await sent.arrayBuffer()),
      sent.headers,
    )
    const call = readCall(request, { status: 200, headers: new Headers(), bytes: bytesOf('Paris') })
    expect([isModelCall(request), call.model, call.isWhole]).toEqual(['sure', 'whisper-1', true])
  })

  test('what 0.1.0 recorded is still a model call, and whole', () => {
    const folder = new URL('../../cli/test/frozen/0.1.0/recordings/', import.meta.url)
    const recordings = readdirSync(folder)
      .map((name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8')))
      .filter(({ request }) => request.body)
    expect(recordings).toHaveLength(14)
    for (const { request, headers, body } of recordings) {
      expect(isModelCall(post(request.url, request.body))).toBe('sure')
      expect(read(request.url, request.body, body, headers['content-type']).isWhole).toBe(true)
    }
  })

  test("the reply tells Ollama from an app's own /api/chat", () => {
    const isModel = (reply: unknown, type?: string) =>
      read(`${APP}/api/chat`, { model: 'm', messages }, reply, type).isModelReply
    expect(isModel({ model: 'm', created_at: '', message: { content: 'a' }, done: true })).toBe(true)
    expect(isModel({ message: { content: 'a' }, done: true })).toBe(false)
    expect(isModel(said({ content: 'a' }))).toBe(false)
    expect(isModel(sse({ type: 'text-delta', delta: 'a' }, { type: 'finish' }, '[DONE]'), SSE)).toBe(false)
  })

  test('some calls are free, and one is telemetry', () => {
    const urls = [
      `${CLAUDE}/count_tokens`,
      `${OPENAI}/files`,
      `${OPENAI}/traces/ingest`,
      CLAUDE,
      `${OPENAI}/threads/runs`,
    ].map((url) => new URL(url))
    expect(urls.map(isFree)).toEqual([true, true, true, false, false])
    expect(urls.map(isTelemetry)).toEqual([false, false, true, false, false])
  })
})

describe('a whole reply', () => {
  const half = { choices: [{ delta: { content: 'a' } }] }
  const end = { choices: [{ delta: {}, finish_reason: 'stop' }] }
  const candidate = (more = {}) => ({ candidates: [{ content: { parts: [{ text: 'a' }] }, ...more }] })
  const start = { type: 'message_start', message: { stop_reason: 'end_turn' } }
  const invoke = `${BEDROCK}/anthropic.claude/invoke-with-response-stream`
  const line = (done: boolean) => `${bytesOf({ model: 'm', created_at: '', response: 'a', done })}\n`

  test.for<[string, boolean, string, unknown, string?]>([
    ['a stream', true, CHAT, sse(half, end), SSE],
    ['half a stream', false, CHAT, sse(half), SSE],
    ['a stream with an error', false, CHAT, sse(half, { error: 'no' }, '[DONE]'), SSE],
    ['a stream of nothing', false, CHAT, sse('[DONE]'), SSE],
    ['half a stream that quotes an ending', false, CHAT, sse({ ...half, x: { finish_reason: 'stop' } }), SSE],
    ['no choices', false, CHAT, { choices: [] }],
    ['an empty object', false, CHAT, {}],
    ['a page', false, CHAT, '<html>Sign in</html>', 'text/html'],
    ['a page in place of speech', false, `${OPENAI}/audio/speech`, '<!DOCTYPE html>', 'text/plain'],
    ['speech', true, `${OPENAI}/audio/speech`, Buffer.from([123, 255, 0]), 'audio/mpeg'],
    ['an error', false, CHAT, said({ content: 'a' }, { error: { code: 502 } })],
    [
      'a failed response',
      false,
      `${OPENAI}/responses`,
      { object: 'response', status: 'failed', output: [{}] },
    ],
    ['no embeddings', false, `${OPENAI}/embeddings`, { object: 'list', data: [] }],
    ["Google's list", true, GEMINI, [candidate(), candidate({ finishReason: 'STOP' })]],
    ["half of Google's list", false, GEMINI, [candidate()]],
    ['lines', true, `${APP}/api/generate`, line(false) + line(true), 'application/x-ndjson'],
    ['half of the lines', false, `${APP}/api/generate`, line(false), 'application/x-ndjson'],
    ["Bedrock's chunks", true, invoke, awsChunks(start, { type: 'message_stop' }), AWS],
    [
      "Bedrock's exception",
      false,
      invoke,
      Buffer.concat([
        awsChunks(start, { type: 'message_stop' }),
        awsFrame({ ':exception-type': 'throttling' }, {}),
      ]),
      AWS,
    ],
    ['a listed URL in its own format', true, `${APP}/ask`, sse({ word: 'a' }), SSE],
  ])('%s: %s', ([, isWhole, url, reply, type]) => {
    expect(read(url, { messages }, reply, type).isWhole).toBe(isWhole)
  })

  test('media is a placeholder', () => {
    const data = 'QUJD'.repeat(500)
    const content = [
      { type: 'text', text: 'See' },
      { type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } },
    ]
    const history = [
      { role: 'user', content },
      { role: 'tool', content: { shot: data } },
    ]
    expect(read(CHAT, { messages: history }, '').messages.map(({ text }) => text)).toEqual([
      'See\n[image]',
      '{"shot":"[data]"}',
    ])
  })

  test('no bytes make it throw', () => {
    // The readers' own words, so that the values get past their first check.
    const folder = new URL('../src/observe/wire/apis/', import.meta.url)
    const source = readdirSync(folder)
      .map((name) => readFileSync(new URL(name, folder), 'utf8'))
      .join()
    const word = fc.constantFrom(...new Set(source.match(/[a-z][\w-]+/gi)), '__proto__', 'toString')
    const key = fc.oneof(
      word,
      fc.constantFrom(
        'type',
        'content',
        'message',
        'messages',
        'choices',
        'delta',
        'usage',
        'output',
        'candidates',
        'parts',
        'input',
        'index',
        'role',
        'tool_calls',
        'toString',
      ),
    )
    const { record } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(word, fc.integer(), fc.constantFrom(null, true)),
        tie('record'),
        fc.array(tie('value'), { maxLength: 2 }),
      ),
      record: fc.dictionary(key, tie('value'), { maxKeys: 6 }),
    }))
    const marks = [
      { choices: [] },
      { type: 'message_start' },
      { object: 'response' },
      { candidates: [] },
      { object: 'interaction' },
      { messageStart: {} },
      { type: 'stream-start' },
      { type: 'message-start' },
      { object: 'thread.run' },
    ]
    const event = fc
      .tuple(fc.constantFrom(...marks), record)
      .map(([mark, rest]) => ({ ...mark, ...(rest as object) }))
    const noise = fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes))
    const damaged = fc
      .tuple(fc.nat(60), fc.nat(255))
      .map(([place, byte]) => awsChunks(start).fill(byte, place, place + 1))
    const body = fc.oneof(
      noise,
      damaged,
      event,
      fc.array(event, { maxLength: 4 }).map((events) => sse(...events)),
    )
    const url = fc.constantFrom(
      CHAT,
      CLAUDE,
      GEMINI,
      invoke,
      `${OPENAI}/responses`,
      `${APP}/api/chat`,
      `${APP}/model/%E0/converse`,
      APP,
    )
    fc.assert(
      fc.property(
        url,
        fc.oneof(record, noise),
        body,
        fc.constantFrom('application/json', SSE, AWS, ''),
        (url, asked, reply, type) => {
          const call = read(url, asked, reply, type)
          hasStreamEnded(bytesOf(reply), type)
          isModelCall(post(url, asked))
          toolCallsOfCalls([call, call])
          expect(Object.values(call.usage ?? {}).every(Number.isFinite)).toBe(true)
        },
      ),
      { seed: 1, numRuns: 1500 },
    )
  })
})
