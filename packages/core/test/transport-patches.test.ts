import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import http from 'node:http'
import http2 from 'node:http2'
import https from 'node:https'
import Module from 'node:module'
import net from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import axios from 'axios'
import { build } from 'esbuild'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { interceptRequests } from '../src/observe/transports'
import {
  clients,
  clientTls,
  echo,
  intercept,
  listen,
  packages,
  type Reply,
  require,
  serverTls,
  temporaryFolder,
  viaFetch,
  viaHttp,
} from './support/http-clients'

describe.each([true, false])('beside others (taken over: %s)', (takeOver) => {
  const tunnel = (name: string) => (url: string, proxy: string) =>
    viaHttp({ ...clientTls, agent: new (require(name).HttpsProxyAgent)(proxy) })(url)
  const proxied: Record<string, (url: string, proxy: string) => Promise<Pick<Reply, 'body'>>> = {
    'agent-base 6': tunnel('https-proxy-agent-5'),
    'agent-base 7': tunnel('https-proxy-agent'),
  }
  for (const name of packages) {
    proxied[name] = (url, uri) => {
      const dispatcher = new (require(name).ProxyAgent)({ uri, requestTls: clientTls })
      return require(name).request(url, { method: 'POST', body: 'hi', dispatcher })
    }
  }

  test.each(Object.entries(proxied))('%s tunnels through its proxy', async (_, post) => {
    const { url } = await listen(https.createServer(serverTls, echo), 'https')
    const proxy = await listen(
      http.createServer().on('connect', (_request, socket) => {
        socket.write('HTTP/1.1 200 OK\r\n\r\n')
        socket.pipe(net.connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {})).pipe(socket)
      }),
    )
    const { heads } = intercept(takeOver ? undefined : null)
    expect(await text((await post(url, proxy.url)).body)).toBe('hi')
    expect(heads.map((head) => head.url.origin)).toEqual([url])
    expect(proxy.sockets).toHaveLength(1)
  })

  test('axios goes to a plain proxy', async () => {
    const { url } = await listen(http.createServer(echo))
    const proxy = await listen(
      http.createServer((request, reply) =>
        reply.end(`${request.url} ${request.headers['proxy-authorization']}`),
      ),
    )
    const { heads } = intercept(takeOver ? undefined : null)
    const auth = { username: 'a', password: 'b' }
    const settings = { protocol: 'http', host: '127.0.0.1', port: Number(new URL(proxy.url).port), auth }
    expect((await axios.post(`${url}/a`, 'hi', { proxy: settings })).data).toBe(`${url}/a Basic YTpi`)
    expect(heads.map((head) => [head.url.href, head.headers.has('proxy-authorization')])).toEqual([
      [`${url}/a`, false],
    ])
  })

  test.each(['before', 'after'])('msw started %s us', async (order) => {
    const { http: route, passthrough } = await import('msw')
    const { setupServer } = await import('msw/node')
    const { url } = await listen(http.createServer(echo))
    const passed = vi.fn(() => passthrough())
    const mocks = setupServer(
      route.post(`${url}/mock`, () => new Response('mock')),
      route.post(`${url}/real`, passed),
    )
    if (order === 'before') mocks.listen()
    const { heads, stop } = intercept(takeOver ? undefined : null)
    if (order === 'after') mocks.listen()
    onTestFinished(() => (mocks.close(), stop()))
    for (const post of [viaFetch(() => fetch), clients.axios]) {
      expect(await text((await post(`${url}/mock`)).body)).toBe('mock')
      expect(await text((await post(`${url}/real`)).body)).toBe('hi')
    }
    expect(heads.filter((head) => head.url.pathname === '/real')).toHaveLength(2)
    expect(passed).toHaveBeenCalledTimes(2)
  })
})

test('leaves no patch behind', async () => {
  const { url } = await listen(http2.createServer(echo as never))
  const session = http2.connect(url)
  await once(session, 'connect')
  session.destroy()
  const chainOf = (value: object | null): object[] =>
    value ? [value, ...chainOf(Object.getPrototypeOf(value))] : []
  const targets = [
    ...[globalThis, http, https, http2, Module.prototype, http.ClientRequest.prototype, net.Socket.prototype],
    ...[Object.getPrototypeOf(session), ...packages.map((name) => require(name).Agent.prototype)].flatMap(
      chainOf,
    ),
    ...chainOf(Object.getPrototypeOf(Reflect.get(globalThis, Symbol.for('undici.globalDispatcher.1')))),
  ]
  const describeAll = () => [
    ...targets.flatMap((target) =>
      Reflect.ownKeys(target).flatMap((name) => [
        name,
        ...Object.values(Object.getOwnPropertyDescriptor(target, name)!),
      ]),
    ),
    Object.getPrototypeOf(Reflect.get(process, 'moduleLoadList')),
    process.getBuiltinModule('node:diagnostics_channel').hasSubscribers('undici:request:create'),
  ]
  describeAll()
  const before = describeAll()
  const changes = () => describeAll().filter((value, at) => !Object.is(value, before[at])).length
  const stop = interceptRequests({
    inspect: () => ({ answer: (each) => each.send() }),
    onUnreadable: () => undefined,
  })
  await text((await clients['node:http2'](url)).body)
  expect(changes()).toBeGreaterThan(0)
  stop()
  expect(changes()).toBe(0)
})

test.each([
  ['fetch', `await (await early(url)).text()`],
  [
    'node:http2',
    `await import('data:text/javascript,export { connect } from "node:http2"').then(({ connect }) => text(connect(url).request()))`,
  ],
  ...packages.map((name) => [
    name,
    `await import('${pathToFileURL(require.resolve(name))}').then(async ({ request, Agent }) =>
      (await request(url, { dispatcher: new Agent() })).body.text())`,
  ]),
])(
  'the start loads nothing heavy, and still covers %s',
  async (_, call) => {
    const folder = await temporaryFolder()
    const source = fileURLToPath(new URL('../src/observe/transports/index.ts', import.meta.url))
    await build({
      entryPoints: [source],
      bundle: true,
      format: 'esm',
      outfile: join(folder, 'transports.mjs'),
    })
    const { url } = await listen(http.createServer(echo))
    const program = `
    import { interceptRequests } from './transports.mjs'
    const [url, early] = ['${url}', fetch]
    const text = async (stream) => (await stream.toArray()).join('')
    interceptRequests({ inspect: () => ({ answer: async () => new Response('stored') }), onUnreadable() {} })
    const heavy = process.moduleLoadList.filter((id) => /^NativeModule (.*undici|http2|zlib)$/.test(id))
    console.log(JSON.stringify([heavy, ${call}]))`
    await writeFile(join(folder, 'main.mjs'), program)
    const { stdout } = await promisify(execFile)(process.execPath, [join(folder, 'main.mjs')], {
      timeout: 15_000,
    })
    expect(JSON.parse(stdout)).toEqual([[], 'stored'])
  },
  20_000,
)
