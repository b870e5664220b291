import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { simulateReadableStream, streamObject, streamText } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { Stream } from 'openai/streaming'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { recordRetrieval } from '../src/online'
import { monitored } from './support/monitored'

const WORDS = ['Grü', 'ße ', 'aus ', 'Wien']
const WHOLE = WORDS.join('')

/** `log` has all that the source was asked for. */
function sourceOf(log = [], { failAt = -1 } = {}) {
  async function* words() {
    try {
      for (const [index, word] of WORDS.entries()) {
        if (index === failAt) throw new Error('broke off')
        log.push(word)
        yield word
      }
    } finally {
      log.push('closed')
    }
  }
  const web = (type?, encode = (word) => word) => {
    const iterator = words()
    const source = {
      type,
      async pull(controller) {
        const { done, value } = await iterator.next()
        if (!done) return controller.enqueue(encode(value))
        controller.close()
        controller.byobRequest?.respond(0)
      },
      cancel: async () => void (await iterator.return()),
    }
    return new ReadableStream(source, { highWaterMark: 0 })
  }
  const bytes = () => web('bytes', (word) => new TextEncoder().encode(word))
  return {
    generator: words,
    iterable: () => ({ [Symbol.asyncIterator]: words }),
    node: () => Readable.from(words()),
    web: () => web(),
    bytes,
    response: () => new Response(bytes()),
  }
}

function modelOf(words, last?) {
  const usage = { inputTokens: { total: 3 }, outputTokens: { total: 4 } }
  const chunks = [
    { type: 'text-start', id: 't' },
    ...words.map((delta) => ({ type: 'text-delta', id: 't', delta })),
    last ?? { type: 'text-end', id: 't' },
    { type: 'finish', finishReason: { unified: 'stop' }, usage },
  ]
  const delays = { initialDelayInMs: null, chunkDelayInMs: null }
  return new MockLanguageModelV3({
    doStream: async () => ({ stream: simulateReadableStream({ chunks, ...delays }) }),
  })
}

async function readOwnBuffers(stream) {
  const [reader, parts] = [stream.getReader({ mode: 'byob' }), []]
  for (let read; !(read = await reader.read(new Uint8Array(3))).done;) parts.push(read.value)
  return Buffer.concat(parts).toString()
}

const READINGS = [
  ['generator', 'a loop', text],
  ['iterable', 'a loop', text],
  ['node', 'a loop', text],
  ['node', 'a pipe', (stream) => text(Readable.toWeb(stream))],
  ['web', 'a loop', text],
  ['web', 'a pipe', (stream) => text(stream.pipeThrough(new TextEncoderStream()))],
  ['web', 'both branches', async (stream) => (await Promise.all(stream.tee().map(text)))[1]],
  ['bytes', 'its own buffers', readOwnBuffers],
  ['bytes', "a branch's own buffers", (stream) => readOwnBuffers(stream.tee()[0])],
  ['bytes', 'a Response', (stream) => new Response(stream).text()],
  ['response', 'text()', (response) => response.text()],
  ['response', 'a clone', (response) => response.clone().text()],
  ['response', 'a pipe', ({ body }) => text(body.pipeThrough(new TextDecoderStream()))],
]

test.each(READINGS)('%s, read by %s, is the same object and is judged whole', async (kind, _, read) => {
  const source = sourceOf()[kind]()
  const { call, outputs } = monitored(async () => source)
  const given = await call()

  expect(given).toBe(source)
  expect([await read(given), await outputs()]).toEqual([WHOLE, [WHOLE]])
})

test.each(READINGS)('%s that breaks off, read by %s, is an error to both', async (kind, _, read) => {
  const { call, flushed } = monitored(sourceOf([], { failAt: 2 })[kind])

  await expect(read(call())).rejects.toThrow('broke off')
  expect(await flushed()).toMatchObject([{ status: 'errored', errors: [{ message: 'broke off' }] }])
})

test.each(['generator', 'iterable', 'node', 'web', 'response', 'piped'])(
  '%s is read no further than without a monitor, and leaving it closes it',
  async (kind) => {
    async function logOf(wrap) {
      const log = []
      const given = wrap(sourceOf(log)[kind === 'piped' ? 'web' : kind])()
      await nextTurn()
      log.push('starts')
      const stream = kind === 'piped' ? given.pipeThrough(new TransformStream()) : (given.body ?? given)
      const iterator = stream[Symbol.asyncIterator]()
      await iterator.next()
      await nextTurn()
      log.push('leaves')
      await iterator.return()
      await nextTurn()
      return log
    }
    let call
    const log = await logOf((fn) => (call = monitored(fn).call))

    expect(log).toEqual(await logOf((fn) => fn))
    expect(log).toContain('closed')
    expect(await call.flush()).toMatchObject({ scored: 0, droppedBy: { cancelled: 1 } })
  },
)

test('flush() waits for a slow reader, and gives up on what nobody reads, which stays readable', async () => {
  const makers = { ...sourceOf(), sdk: () => streamText({ model: modelOf(WORDS), prompt: 'hi' }) }
  const { call, outputs } = monitored((kind) => makers[kind]())
  const [slow, unread, sdk] = ['generator', 'response', 'sdk'].map((kind) => call(kind))
  const flushed = outputs()
  for await (const word of slow) await new Promise((resolve) => setTimeout(resolve, 50, word))

  expect(await flushed).toEqual([WHOLE])
  expect(call.stats()).toMatchObject({ droppedBy: { unread: 2 }, pending: 0 })
  expect([await unread.text(), await sdk.text]).toEqual([WHOLE, WHOLE])
})

test('what a generator records is its own call’s, and a chunk is kept as it was given', async () => {
  const { call, flushed } = monitored(async function* (name) {
    const chunk = { count: 0 }
    while (chunk.count++ < 2) yield (recordRetrieval([name]), chunk)
  })
  const [first, second] = [call('a'), call('b')]
  for (let turn = 0; turn < 3; turn++) for (const each of [first, second]) await each.next()

  expect(await flushed()).toMatchObject([
    { retrieval: ['a', 'a'], output: [{ count: 1 }, { count: 2 }] },
    { retrieval: ['b', 'b'] },
  ])
  expect(Reflect.ownKeys(first)).toEqual([])
})

test('a failed Response is an error, and a stream that was aborted is not judged as whole', async () => {
  const { call, flushed } = monitored((given) => given)
  const { call: pick, outputs } = monitored(() => ({ stream: sourceOf().web() }), {
    output: ({ stream }) => stream,
  })
  const sdk = new Stream(sourceOf().generator, new AbortController())
  const aborted = monitored(() => sdk).call
  const reading = text(aborted())
  sdk.controller.abort()
  await Promise.all([reading, call(new Response('down', { status: 503 })).text(), text(pick().stream)])

  expect((await flushed())[0].errors[0].message).toContain('status 503: ')
  expect(await aborted.flush()).toMatchObject({ droppedBy: { cancelled: 1 } })
  expect(await outputs()).toEqual([WHOLE])
})

test.each([
  ['textStream', (result) => text(result.textStream)],
  ['text', (result) => result.text],
  ['a UI response', (result) => result.toUIMessageStreamResponse().text()],
])('a result of streamText, read by %s, is judged by its text', async (_, read) => {
  const { call, outputs } = monitored((prompt) => streamText({ model: modelOf(WORDS), prompt }))

  expect(await read(call('hi'))).toContain('Wien')
  expect(await outputs()).toEqual([WHOLE])
})

test("the AI SDK's objects are judged whole, and its errors are errors", async () => {
  const { call, flushed } = monitored((make) => make())
  const schema = z.object({ city: z.string() })
  const broken = modelOf(WORDS, { type: 'error', error: new Error('overloaded') })
  await text(
    call(() => streamObject({ model: modelOf(['{"city":', '"Wien"}']), prompt: 'hi', schema })).textStream,
  )
  await text(call(() => streamText({ model: broken, prompt: 'hi', onError() {} })).textStream)

  const refused = () =>
    streamText({ model: modelOf([], { type: 'error', error: 'no key' }), prompt: 'hi', onError() {} })
  await text(call(() => refused().textStream))
  await call(() => refused().toTextStreamResponse()).text()
  await call(() => refused().toUIMessageStreamResponse()).text()

  const outcomes = (await flushed()).map(({ output, errors }) => output ?? errors[0].message.split(/[.:]/)[0])
  expect(outcomes.sort()).toEqual([
    'The stream was empty',
    'The stream was empty',
    "The task's stream reported an error",
    { city: 'Wien' },
    'overloaded',
  ])
})
