import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import http, { request as capturedRequest } from 'node:http'
import http2 from 'node:http2'
import https from 'node:https'
import { createRequire } from 'node:module'
import net from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import axios from 'axios'
import { onTestFinished } from 'vitest'
import { interceptRequests, type Exchange, type RequestHead } from '../../src/observe/transports'

export const require = createRequire(import.meta.url)
const capturedFetch = fetch
export const packages = ['undici-5', 'undici', ...(parseInt(process.versions.node) >= 22 ? ['undici-8'] : [])]

// A shared key gives TLS with no certificate, and only a client that keeps its own options can connect.
const key = randomBytes(32)
export const serverTls = { ciphers: 'PSK+HIGH', pskCallback: () => key }
export const clientTls = {
  ciphers: 'PSK+HIGH',
  pskCallback: () => ({ psk: key, identity: 'test' }),
  checkServerIdentity: () => undefined,
}

export async function listen(server: net.Server, protocol = 'http') {
  const sockets: net.Socket[] = []
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const cut = () => sockets.forEach((socket) => socket.destroy())
  const close = () => (cut(), new Promise<void>((resolve) => server.close(() => resolve())))
  onTestFinished(close)
  return { url: `${protocol}://127.0.0.1:${(server.address() as net.AddressInfo).port}`, sockets, cut, close }
}

export function intercept(
  answer: ((exchange: Exchange) => Promise<Response>) | null = (each) => each.send(),
) {
  const heads: RequestHead[] = []
  const exchanges: Exchange[] = []
  const unreadable: RequestHead[] = []
  const stop = interceptRequests({
    inspect(head) {
      heads.push(head)
      return answer ? { answer: (exchange) => (exchanges.push(exchange), answer(exchange)) } : undefined
    },
    onUnreadable: (head) => (unreadable.push(head), new Error('refused')),
  })
  onTestFinished(stop)
  return { heads, exchanges, unreadable, stop }
}

export const echo: http.RequestListener = (request, reply) => void request.pipe(reply)
export const codeOf = (error: { code?: string; cause?: object }): unknown =>
  error.cause ? codeOf(error.cause) : error.code

export interface Reply {
  status: number
  headers: Record<string, unknown>
  body: AsyncIterable<Uint8Array>
}
type Post = (url: string, body?: Buffer | string, signal?: AbortSignal) => Promise<Reply>
export const headers = { 'x-given': 'yes' }

export const viaFetch =
  (load: () => typeof fetch): Post =>
  async (url, body = 'hi', signal) => {
    const reply = await load()(url, { method: 'POST', headers, body, signal })
    const all = { ...Object.fromEntries(reply.headers), 'set-cookie': reply.headers.getSetCookie() }
    return { status: reply.status, headers: all, body: reply.body ?? new Blob([]).stream() }
  }

export const viaHttp =
  (options: https.RequestOptions = {}): Post =>
  async (url, body = 'hi', signal) => {
    const open = url.startsWith('https') ? https.request : capturedRequest
    const request = open(url, { method: 'POST', signal, ...options }).setHeader('x-given', 'yes')
    const [reply] = await once(
      request.end(body).on('error', () => {}),
      'response',
    )
    return { status: reply.statusCode, headers: reply.headers, body: reply }
  }

const viaHttp2 =
  (options = {}): Post =>
  async (url, body = 'hi', signal) => {
    const { origin, pathname, search } = new URL(url)
    const session = http2.connect(origin, options).on('error', () => {})
    const stream = session.request({ ':method': 'POST', ':path': pathname + search, ...headers }, { signal })
    stream.on('error', () => {}).on('close', () => session.close())
    const [reply] = await once(stream.end(body), 'response')
    return { status: reply[':status'], headers: reply, body: stream }
  }

export const clients: Record<string, Post> = {
  fetch: viaFetch(() => capturedFetch),
  'node:http': viaHttp(),
  'node:http with no agent': viaHttp({ createConnection: (to) => net.connect(to as net.NetConnectOpts) }),
  'node:http2': viaHttp2(),
  async axios(url, body = 'hi', signal) {
    const reply = await axios.post(url, body, { headers, signal, responseType: 'stream', proxy: false })
    return { status: reply.status, headers: { ...reply.headers }, body: reply.data }
  },
}
for (const name of packages) {
  clients[`${name} fetch`] = viaFetch(() => require(name).fetch)
  clients[`${name} Pool`] = async (url, body = 'hi', signal) => {
    const { origin, pathname, search } = new URL(url)
    const pool = new (require(name).Pool)(origin)
    const reply = await pool.request({ method: 'POST', path: pathname + search, headers, body, signal })
    return { status: reply.statusCode, headers: reply.headers, body: reply.body }
  }
}

export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'transports-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return folder
}
