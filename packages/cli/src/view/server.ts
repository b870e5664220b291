import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { isUsageError, UsageError } from '@evals/core'
import { writeJson, writePage, type CaseQuery, type RowQuery, type RunSource } from '@evals/reporters'
import { RunIndex } from './run-index'

const USUAL_PORT = 7357
const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
}
/** Another site can point a name of its own at 127.0.0.1, and would then be allowed to read the answers. */
const LOCAL_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i

/** Serves the page and the stored runs on loopback, and gives the address. */
export async function serveRuns(root: string, port: number | undefined): Promise<string> {
  const runs = new RunIndex(root)
  const server = createServer((request, response) => {
    answer(runs, request, response).catch((error: unknown) => {
      if (!response.headersSent) refuse(response, isUsageError(error) ? 404 : 500, (error as Error).message)
    })
  })
  const listen = (at: number): Promise<unknown> => once(server.listen(at, '127.0.0.1'), 'listening')
  await listen(port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0)
    throw new UsageError(
      'PORT',
      `Could not listen on port ${port} (${error.code}). Choose another, or leave out --port.`,
    )
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
}

async function answer(
  runs: RunIndex,
  { method, headers, url = '' }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!LOCAL_HOST.test(headers.host ?? ''))
    return refuse(response, 403, 'This server answers only to localhost.')
  if (method !== 'GET') return refuse(response, 405, 'This server only reads.')
  const { pathname, searchParams } = new URL(url, 'http://localhost')
  const write = (text: string): void => void response.write(text)
  if (pathname === '/') {
    response.writeHead(200, { ...HEADERS, 'content-type': 'text/html; charset=utf-8' })
    writePage(undefined, write)
  } else if (pathname === '/api/runs' || pathname === '/api/run') {
    const data =
      pathname === '/api/runs'
        ? await runs.list()
        : await ask(
            await runs.source(searchParams.get('id') ?? '', searchParams.get('against')),
            searchParams,
          )
    response.writeHead(200, { ...HEADERS, 'content-type': 'application/json' })
    writeJson(data, 4, write)
  } else return refuse(response, 404, 'There is no such page.')
  response.end()
}

function ask(source: RunSource, parameters: URLSearchParams): Promise<unknown> {
  const [rows, one] = [parameters.get('rows'), parameters.get('case')]
  if (rows) return source.rows(JSON.parse(rows) as RowQuery)
  return one ? source.case(JSON.parse(one) as CaseQuery) : source.overview()
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(message)
}
