import { once } from 'node:events'
import http from 'node:http'
import http2 from 'node:http2'
import { join } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { build } from 'esbuild'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { interceptRequests } from '../src/observe/transports'
import {
  clients,
  clientTls,
  echo,
  headers,
  intercept,
  listen,
  packages,
  require,
  serverTls,
  temporaryFolder,
  viaHttp,
} from './support/http-clients'

describe('fetch and undici', () => {
  test.each<RequestInit>([
    { body: 'text' },
    { body: new URLSearchParams({ a: '1' }), cache: 'no-store' } as RequestInit,
    { body: '{}', headers: { accept: 'application/json', 'content-type': 'application/json' } },
    { body: 'text', headers: { accept: '*/*', 'accept-language': '*', 'accept-encoding': 'gzip' } },
    { body: Buffer.from('a'), headers: { 'user-agent': 'mine', 'cache-control': 'no-cache', Accept: '*/*' } },
    {},
  ])('shows the headers that fetch was given, and sends the same as ever: %j', async (given) => {
    const { url } = await listen(
      http.createServer((request, reply) => reply.end(JSON.stringify(request.headers))),
    )
    const init = { method: 'POST', ...given }
    const unpatched = await (await fetch(url, init)).json()
    const { exchanges } = intercept()
    expect(await (await fetch(url, init)).json()).toEqual(unpatched)
    for (const name of packages) await (await require(name).fetch(url, init)).text()
    const expected = [...new Request(url, init).headers]
    expect(exchanges.map((each) => [...each.headers])).toEqual([expected, ...packages.map(() => expected)])
  })

  test('sends a form', async () => {
    const { url } = await listen(
      http.createServer((request, reply) =>
        echo(request, reply.setHeader('content-type', request.headers['content-type']!)),
      ),
    )
    const { exchanges } = intercept()
    const undici = require('undici')
    const fill = (form: FormData) => (
      form.append('file', new Blob([new Uint8Array([0, 255])]), 'a.bin'),
      form
    )
    await (await fetch(url, { method: 'POST', body: fill(new FormData()) })).text()
    const reply = await undici.request(url, { method: 'POST', body: fill(new undici.FormData()) })
    const received = [...exchanges, { headers: reply.headers, body: await buffer(reply.body) }]
    expect(received).toHaveLength(3)
    for (const { headers, body } of received) {
      const file = (await new Response(body, { headers }).formData()).get('file') as File
      expect([file.name, ...new Uint8Array(await file.arrayBuffer())]).toEqual(['a.bin', 0, 255])
    }
  })

  test('shows the body of a request that passes', async () => {
    const { url } = await listen(http.createServer(echo))
    const chunks: Buffer[] = []
    onTestFinished(
      interceptRequests({
        inspect: () => ({ onBody: (chunk) => chunks.push(chunk) }),
        onUnreadable: () => undefined,
      }),
    )
    expect(await clients.fetch(url, 'one').then((reply) => text(reply.body))).toBe('one')
    expect(await text((await clients['undici Pool'](url, 'two')).body)).toBe('two')
    expect(Buffer.concat(chunks).toString()).toBe('onetwo')
  })

  test.each(packages)('a dispatcher of %s finishes its requests before it closes', async (name) => {
    const { url } = await listen(http.createServer(echo))
    intercept()
    const pool = new (require(name).Pool)(url)
    const reply = pool.request({ method: 'POST', path: '/', body: 'hi' })
    await pool.close()
    expect(await (await reply).body.text()).toBe('hi')
  })

  test.each(packages)('stops a request of a bundled %s', async (name) => {
    const file = join(await temporaryFolder(), 'bundled.cjs')
    await build({
      entryPoints: [require.resolve(name)],
      bundle: true,
      platform: 'node',
      outfile: file,
      logLevel: 'silent',
    })
    const bundled = require(file)
    const received = vi.fn(echo)
    const { url } = await listen(http.createServer(received))
    const { unreadable } = intercept()
    const dispatcher = new bundled.Agent()
    await expect(
      bundled.request(`${url}/a`, { method: 'POST', headers, body: 'hi', dispatcher }),
    ).rejects.toThrow('refused')
    await dispatcher.close()
    expect(unreadable.map((head) => [head.url.href, head.headers.get('x-given')])).toEqual([
      [`${url}/a`, 'yes'],
    ])
    expect(received).not.toHaveBeenCalled()
  })

  test.each([true, false])('is seen once over HTTP/2 (taken over: %s)', async (takeOver) => {
    const server = http2.createSecureServer(serverTls, (request, reply) => reply.end(request.httpVersion))
    const { url } = await listen(server, 'https')
    const { heads } = intercept(takeOver ? undefined : null)
    const undici = require('undici')
    const dispatcher = new undici.Agent({ allowH2: true, connect: clientTls })
    expect(await (await undici.fetch(url, { dispatcher })).text()).toBe('2.0')
    expect(heads).toHaveLength(1)
  })
})

describe('node:http', () => {
  test.each(['option', 'method', 'agent'])('times out by the %s', async (way) => {
    const { url } = await listen(http.createServer(() => {}))
    intercept()
    const options = { option: { timeout: 20 }, agent: { agent: new http.Agent({ timeout: 20 }) } }[way]
    const request = http.request(url, options ?? { agent: false }).end()
    if (!options) request.setTimeout(20)
    await once(request, 'timeout')
    const [error] = await once(request.destroy(), 'error')
    expect(error.code).toBe('ECONNRESET')
  })

  test('an upgrade is unreadable', async () => {
    const { url, sockets } = await listen(http.createServer(echo))
    intercept()
    await expect(viaHttp({ headers: { connection: 'upgrade', upgrade: 'websocket' } })(url)).rejects.toThrow(
      'refused',
    )
    expect(sockets).toEqual([])
  })
})

describe('node:http2', () => {
  const post = (session: http2.ClientHttp2Session) => session.request({ ':method': 'POST' }).end('hi')

  test('sends with its TLS options after the session has closed', async () => {
    const { url } = await listen(http2.createSecureServer(serverTls, echo as never), 'https')
    intercept(async ({ send }) => (await closed, send()))
    const session = http2.connect(url, clientTls)
    const stream = post(session)
    const closed = new Promise<void>((resolve) => session.close(resolve))
    expect(await text(stream)).toBe('hi')
  })

  test('is answered when the server is gone', async () => {
    const { url, close } = await listen(http2.createServer())
    await close()
    intercept(async () => new Response('stored'))
    const session = http2.connect(url)
    expect([await text(post(session)), await text(post(session))]).toEqual(['stored', 'stored'])
    session.close()
  })

  test('covers a session that was open already, and leaves a later one working', async () => {
    const { url } = await listen(http2.createServer(echo as never))
    const earlier = http2.connect(url)
    await once(earlier, 'connect')
    const { heads, stop } = intercept()
    const later = http2.connect(url)
    expect(await Promise.all([text(post(earlier)), text(post(later))])).toEqual(['hi', 'hi'])
    stop()
    expect(await text(post(later))).toBe('hi')
    expect(heads.map((head) => head.url.origin)).toEqual([url, url])
    for (const session of [earlier, later]) session.destroy()
  })

  test('leaves a two-way stream with trailers alone', async () => {
    const server = http2.createServer(
      (request, reply) => (reply.addTrailers({ 'grpc-status': '0' }), request.pipe(reply)),
    )
    const { url } = await listen(server)
    intercept(null)
    const session = http2.connect(url)
    await once(session, 'connect')
    const stream = session.request({ ':method': 'POST' })
    stream.write('ping')
    expect(String(await once(stream, 'data'))).toBe('ping')
    expect(await once(stream.end(), 'trailers')).toMatchObject({ 0: { 'grpc-status': '0' } })
    session.destroy()
  })

  test('destroying the session aborts its requests', async () => {
    const { url } = await listen(http2.createServer())
    const { exchanges } = intercept(() => (session.destroy(), new Promise(() => {})))
    const session = http2.connect(url)
    await once(post(session), 'close')
    expect(exchanges[0].signal.aborted).toBe(true)
  })
})
