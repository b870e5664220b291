import type * as Http from 'node:http'
import type { Agent, ClientRequest, IncomingMessage, RequestOptions, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { headerObject, headerPairs, headerValue, messageHeaders, requestHead } from './headers'
import { MemorySocket } from './memory-socket'
import type { Patches } from './patches'
import { deliver, onAbort, readAll, toResponse, type ReplySink } from './replies'
import type { Interceptor, RequestHead, TakeOver } from './types'

/** An `import` would load Node's undici too, for its WebSocket, and in the host, which never calls this. */
const http = (): typeof Http => process.getBuiltinModule('node:http')

type Request = ClientRequest & { onSocket(socket?: Duplex, error?: Error): void }
type AddRequest = (request: Request, options: RequestOptions) => void
type AnyAgent = Agent & { addRequest: AddRequest; options?: { timeout?: number } }

/** A request as it was about to be given to its agent. It has none if it came with `createConnection`. */
interface Outgoing {
  request: Request
  agent: AnyAgent | undefined
  options: RequestOptions
}

const standIns = new WeakSet<object>()

/**
 * The constructor of every request assigns `this.agent` and ends by calling its `addRequest`. Stepping in there covers
 * any agent, and a `request` function that was captured earlier.
 */
export function interceptHttp(interceptor: Interceptor, patches: Patches): void {
  const { prototype } = http().ClientRequest
  const before = Object.getOwnPropertyDescriptor(prototype, 'agent')

  function set(this: Request, agent: AnyAgent | undefined): void {
    const isOwn = agent && standIns.has(agent)
    setAgent(this, isOwn ? agent : standIn(agent, (request, options) => route({ request, agent, options })))
  }

  function route(outgoing: Outgoing): void {
    const { request, options } = outgoing
    const pairs = headerPairs(Array.isArray(options.headers) ? options.headers : request.getHeaders())
    const hostname = request.host.includes(':') ? `[${request.host}]` : request.host
    const origin = `${request.protocol}//${headerValue(pairs, 'host') ?? `${hostname}:${options.port}`}`
    const head =
      request.method === 'CONNECT' ? undefined : requestHead(request.method, origin, request.path, pairs)

    if (head && headerValue(pairs, 'upgrade')) {
      const refusal = interceptor.onUnreadable(head)
      if (refusal) return request.onSocket(undefined, refusal)
    } else if (head) {
      const handling = interceptor.inspect(head)
      if (handling && 'answer' in handling) return takeOver(handling, head, outgoing)
    }
    connect(outgoing)
  }

  Object.defineProperty(prototype, 'agent', { configurable: true, set })
  patches.onRemove(() => {
    if (before) Object.defineProperty(prototype, 'agent', before)
    else Reflect.deleteProperty(prototype, 'agent')
  })
}

function setAgent(request: Request, value: object | undefined): void {
  Object.defineProperty(request, 'agent', { value, writable: true, enumerable: true, configurable: true })
}

/** Stands for the agent until `addRequest`, after which the request has its real one again. */
function standIn(agent: AnyAgent | undefined, addRequest: AddRequest, protocol?: string): Agent {
  const add: AddRequest = (request, options) => {
    setAgent(request, agent)
    addRequest(request, options)
  }
  const proxy = new Proxy(agent ?? {}, {
    get(target, key): unknown {
      if (key === 'addRequest') return add
      return key === 'protocol' && protocol ? protocol : Reflect.get(target, key)
    },
  })
  standIns.add(proxy)
  return proxy as Agent
}

/** Does what the constructor would have done. */
function connect({ request, agent, options }: Outgoing): void {
  if (agent) return agent.addRequest(request, options)
  let connected = false
  const onCreate = (error: Error | null, socket?: Duplex): void => {
    if (!connected) request.onSocket(socket, error ?? undefined)
    connected = true
  }
  try {
    const socket = options.createConnection?.({ ...options, path: options.socketPath }, onCreate)
    if (socket) onCreate(null, socket)
  } catch (error) {
    onCreate(error as Error)
  }
}

/** Connects the request to a server in memory, so that Node itself does the parsing, events and errors. */
function takeOver(handling: TakeOver, head: RequestHead, outgoing: Outgoing): void {
  const { AsyncResource } = process.getBuiltinModule('node:async_hooks')
  const { EventEmitter } = process.getBuiltinModule('node:events')
  const { request, agent, options } = outgoing
  const [client, serverEnd] = MemorySocket.pair()
  const gaveUp = new AbortController()
  const { signal } = gaveUp
  let settled = false

  async function answer(incoming: IncomingMessage): Promise<Response> {
    const body = await readAll(incoming)
    signal.throwIfAborted()
    const headers = messageHeaders(headerPairs(incoming.rawHeaders))
    return handling.answer({
      ...head,
      headers,
      body,
      signal,
      send: () => send(outgoing, incoming, body, signal),
    })
  }

  const sinkOf = (reply: ServerResponse): ReplySink => ({
    start(status, statusText, headers) {
      reply.sendDate = false
      reply.writeHead(status, statusText || undefined, headerObject(headers)).flushHeaders()
    },
    write: (chunk) => (reply.write(chunk) ? undefined : EventEmitter.once(reply, 'drain', { signal })),
    end() {
      settled = true
      reply.end()
    },
    fail(error) {
      settled = true
      // Half way through, a client expects what a broken connection gives: an aborted response.
      if (reply.headersSent) serverEnd.end()
      else client.destroy(error)
    },
  })

  const server = http().createServer(
    { requireHostHeader: false, maxHeaderSize: 2 ** 24, keepAliveTimeout: 0 },
    AsyncResource.bind((incoming: IncomingMessage, reply: ServerResponse) => {
      void deliver(answer(incoming), sinkOf(reply), signal)
    }),
  )
  // Tracers patch the servers' `emit`, and would report a request that nobody received.
  Object.assign(server, { emit: EventEmitter.prototype.emit.bind(server) }).emit('connection', serverEnd)

  client.on('free', () => client.destroy())
  client.on('close', () => {
    if (!settled) gaveUp.abort(client.errored ?? undefined)
    serverEnd.destroy()
  })
  request.onSocket(client.setTimeout(options.timeout ?? agent?.options?.timeout ?? 0))
}

function send(
  outgoing: Outgoing,
  incoming: IncomingMessage,
  body: Buffer,
  signal: AbortSignal,
): Promise<Response> {
  const { agent, options } = outgoing
  const { protocol } = outgoing.request
  // Mocking libraries replace the exported class, and have had their turn already.
  const Original = http().ClientRequest.prototype.constructor as typeof Http.ClientRequest
  // Proxy agents look for node:https in the stack to learn the protocol, unless they are told.
  const secureEndpoint = protocol === 'https:'
  const addRequest: AddRequest = (request, resolved) =>
    connect({ request, agent, options: { secureEndpoint, ...resolved } as RequestOptions })

  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    const request = new Original({
      ...options,
      protocol,
      path: incoming.url,
      headers: headerObject(headerPairs(incoming.rawHeaders)),
      agent: standIn(agent, addRequest, protocol),
    })
    const cancel = (): void => void request.destroy()
    request.on('close', onAbort(signal, cancel)).on('error', reject)
    new Promise<IncomingMessage>((received) => request.on('response', received))
      .then((reply) => {
        const { statusCode: status = 0, statusMessage: statusText, rawHeaders } = reply
        return toResponse({ status, statusText, headers: headerPairs(rawHeaders), chunks: reply, cancel })
      })
      .then(resolve, reject)
    request.end(body)
  })
}
