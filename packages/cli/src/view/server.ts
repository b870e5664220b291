import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { getOwn, isUsageError } from '@evals/core'
import { writePage } from '@evals/reporters'
import { listen } from './address'
import { ROUTES } from './routes'
import type { Viewed } from './viewed'
import { isFromOwnPage } from './writes'

const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
}
/** Another site can point a name of its own at 127.0.0.1, and would then be allowed to read the answers. */
const LOCAL_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i

/** Serves the page and the stored runs on loopback, and gives the address. */
export async function serveRuns(viewed: Viewed, port: number | undefined): Promise<string> {
  const server = createServer((request, response) => {
    answer(viewed, request, response).catch((error: unknown) => {
      if (!response.headersSent) refuse(response, statusOf(error), (error as Error).message)
    })
  })
  return `http://127.0.0.1:${await listen(server, viewed.root, port)}/`
}

async function answer(viewed: Viewed, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method, headers, url = '' } = request
  if (!LOCAL_HOST.test(headers.host ?? ''))
    return refuse(response, 403, 'This server answers only to localhost.')
  const { pathname, searchParams } = new URL(url, 'http://localhost')
  if (method === 'GET' && pathname === '/') {
    response.writeHead(200, { ...HEADERS, 'content-type': 'text/html; charset=utf-8' })
    writePage(undefined, (text) => void response.write(text))
    return void response.end()
  }
  const handler = getOwn(ROUTES, `${method} ${pathname}`)
  if (!handler)
    return method === 'GET'
      ? refuse(response, 404, 'There is no such page.')
      : refuse(response, 405, `${method} is not taken here.`)
  if (method !== 'GET' && !isFromOwnPage(request))
    return refuse(response, 403, "Only the viewer's own page may change anything.")
  const body = JSON.stringify(await handler(viewed, { query: Object.fromEntries(searchParams), request }))
  response.writeHead(200, { ...HEADERS, 'content-type': 'application/json' }).end(body)
}

function statusOf(error: unknown): number {
  if (!isUsageError(error)) return 500
  return { NO_RUN: 404, TOO_LARGE: 413 }[error.code] ?? 422
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(message)
}
