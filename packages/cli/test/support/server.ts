import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'

export interface Received {
  method: string
  url: string
  headers: IncomingHttpHeaders
  bytes: Buffer
  body: ReturnType<typeof JSON.parse>
}

/** A loopback server. What `handle` returns is sent as JSON, unless it has answered by itself. */
export async function createTestServer(handle: (request: Received, response: ServerResponse) => unknown) {
  const requests: Received[] = []
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming)
    const isJson = bytes.length > 0 && incoming.headers['content-type']?.includes('json')
    const { method = '', url = '', headers } = incoming
    const request = { method, url, headers, bytes, body: isJson ? JSON.parse(bytes.toString()) : undefined }
    requests.push(request)
    const reply = await handle(request, response)
    if (response.headersSent || response.destroyed) return
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify(reply))
  })
  // On a busy machine, closing an idle connection would race with the client's next request.
  server.keepAliveTimeout = 0
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections()
      await new Promise((resolve) => server.close(resolve))
    },
  }
}
