import { AsyncLocalStorage } from 'node:async_hooks'
import { randomBytes } from 'node:crypto'
import http from 'node:http'
import http2 from 'node:http2'
import { buffer, text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import zlib from 'node:zlib'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { interceptRequests } from '../src/observe/transports'
import { clients, codeOf, echo, intercept, listen } from './support/http-clients'

describe.each(Object.entries(clients))('%s', (name, post) => {
  const serve = (listener: http.RequestListener) =>
    listen(name === 'node:http2' ? http2.createServer(listener as never) : http.createServer(listener))

  test('is seen once when it passes', async () => {
    const { url } = await serve(echo)
    const { heads, unreadable } = intercept(null)
    expect(await text((await post(`${url}/a?b=1`)).body)).toBe('hi')
    expect(heads.map((head) => `${head.method} ${head.url}`)).toEqual([`POST ${url}/a?b=1`])
    expect(unreadable).toEqual([])
  })

  test('is answered with no connection', async () => {
    const { url, sockets } = await serve(echo)
    const cookies = ['a=1', 'b=2'].map((value): [string, string] => ['set-cookie', value])
    const { exchanges } = intercept(async () => new Response('stored', { status: 201, headers: cookies }))
    const reply = await post(url)
    expect(await text(reply.body)).toBe('stored')
    expect(reply).toMatchObject({ status: 201, headers: { 'set-cookie': ['a=1', 'b=2'] } })
    await sleep(20)
    expect(sockets).toEqual([])
    expect(exchanges[0].headers.get('x-given')).toBe('yes')
    expect(exchanges[0].headers.has('host')).toBe(false)
    expect(exchanges[0].signal.aborted).toBe(false)
  })

  test('sends a binary body, and sends it again', async () => {
    let calls = 0
    const { url } = await serve((request, reply) => {
      reply.setHeader('set-cookie', ['a=1', `b=${request.headers['x-given']}`])
      if (calls++) echo(request, reply)
      else request.resume().on('end', () => reply.writeHead(429).end('later'))
    })
    const { heads, exchanges } = intercept(async ({ send }) => (await (await send()).body?.cancel(), send()))
    const body = randomBytes(300_000)
    const reply = await post(url, body)
    expect(body.equals(await buffer(reply.body))).toBe(true)
    expect(body.equals(exchanges[0].body)).toBe(true)
    expect(reply.headers['set-cookie']).toEqual(['a=1', 'b=yes'])
    expect([calls, heads.length]).toEqual([2, 1])
  })

  test.each([
    ['gzip', zlib.gzipSync],
    ['br', zlib.brotliCompressSync],
    ['deflate', zlib.deflateSync],
    ['deflate', zlib.deflateRawSync],
    ['gzip, br', (plain: string) => zlib.brotliCompressSync(zlib.gzipSync(plain))],
  ])('decompresses %s', async (coding, compress) => {
    const { url } = await serve((_, reply) =>
      reply.writeHead(200, { 'content-encoding': coding }).end(compress('plain')),
    )
    let seen
    intercept(async ({ send }) => {
      const reply = await send()
      seen = [
        await reply.clone().text(),
        ...['encoding', 'length'].map((of) => reply.headers.get(`content-${of}`)),
      ]
      return reply
    })
    expect(await text((await post(url)).body)).toBe('plain')
    expect(seen).toEqual(['plain', null, null])
  })

  test('gets a 204', async () => {
    const { url } = await serve((_, reply) => reply.writeHead(204).end())
    intercept()
    const reply = await post(url)
    expect([reply.status, await text(reply.body)]).toEqual([204, ''])
  })

  test('gets the first chunk before the reply ends, and its abort reaches the server', async () => {
    const closed = vi.fn()
    const { url } = await serve((_, reply) => reply.on('close', closed).write('first'))
    const { exchanges } = intercept()
    const controller = new AbortController()
    const chunks = (await post(url, 'hi', controller.signal)).body[Symbol.asyncIterator]()
    expect(Buffer.from((await chunks.next()).value).toString()).toBe('first')
    const next = chunks.next()
    controller.abort()
    await expect(next).rejects.toThrow()
    await vi.waitFor(() => expect(closed).toHaveBeenCalled(), { interval: 5, timeout: 4000 })
    expect(exchanges[0].signal.aborted).toBe(true)
  })

  test('holds an endless answer back, and cancels it on abort', async () => {
    let pulls = 0
    const cancel = vi.fn()
    const pull = (to: ReadableStreamDefaultController) =>
      ++pulls > 500 ? to.close() : to.enqueue(new Uint8Array(65_536))
    intercept(async () => new Response(new ReadableStream({ pull, cancel })))
    const controller = new AbortController()
    const reply = await post((await serve(echo)).url, 'hi', controller.signal)
    await reply.body[Symbol.asyncIterator]().next()
    await sleep(30)
    expect(pulls).toBeLessThan(50)
    controller.abort()
    await vi.waitFor(() => expect(cancel).toHaveBeenCalled(), { interval: 5, timeout: 4000 })
  })

  test('aborts while it waits for the answer', async () => {
    const controller = new AbortController()
    const { exchanges } = intercept(() => (controller.abort(), new Promise(() => {})))
    await expect(post((await serve(echo)).url, 'hi', controller.signal)).rejects.toThrow()
    await vi.waitFor(() => expect(exchanges[0].signal.aborted).toBe(true), { interval: 5, timeout: 4000 })
  })

  test('fails when the reply breaks half way', async () => {
    const { url, cut } = await serve((_, reply) => reply.write('half'))
    intercept()
    const chunks = (await post(url)).body[Symbol.asyncIterator]()
    await chunks.next()
    cut()
    await expect(chunks.next()).rejects.toThrow()
  })

  test("fails with the network's error code, or the answer's", async () => {
    const { url, close } = await serve(echo)
    await close()
    const { stop } = intercept()
    expect(await post(url).catch(codeOf)).toBe('ECONNREFUSED')
    stop()
    intercept(() => Promise.reject(Object.assign(new Error('no'), { code: 'NO_RECORDING' })))
    expect(await post(url).catch(codeOf)).toBe('NO_RECORDING')
  })

  test('keeps the async context of 50 calls at once, twice over', async () => {
    const { url } = await serve(echo)
    const storage = new AsyncLocalStorage<string>()
    const seen: unknown[][] = []
    const stop = interceptRequests({
      inspect() {
        const atInspect = storage.getStore()
        return { answer: ({ body, send }) => (seen.push([`${body}`, atInspect, storage.getStore()]), send()) }
      },
      onUnreadable: () => undefined,
    })
    onTestFinished(stop)
    for (const round of 'ab') {
      const ids = Array.from({ length: 50 }, (_, at) => round + at)
      const replies = ids.map((id) => storage.run(id, async () => text((await post(url, id)).body)))
      expect(await Promise.all(replies)).toEqual(ids)
    }
    expect(seen.filter((ids) => new Set(ids).size === 1)).toHaveLength(100)
  }, 20_000)
})
