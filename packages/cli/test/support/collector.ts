import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'

/** For the top of an eval file, in a project with `@opentelemetry/api`. */
export const TRACED = `
import { trace } from '@opentelemetry/api'
const tracer = trace.getTracer('app')
const traced = (name, code) => tracer.startActiveSpan(name, async (span) => { try { return await code() } finally { span.end() } })
`

export const AS_JSON = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' }

/** A loopback OTLP server. Its `spans` and `paths` read JSON, which its `env` asks for. */
export async function createCollector(reply = {}) {
  const requests: { url?: string; headers: IncomingHttpHeaders; text: string }[] = []
  const server = createServer(async (request, response) => {
    const { url, headers } = request
    const bytes = await buffer(request)
    requests.push({
      url,
      headers,
      text: String(headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes),
    })
    response.setHeader('content-type', 'application/json').end(JSON.stringify(reply))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  const spans = () =>
    requests
      .flatMap(({ text }) => JSON.parse(text).resourceSpans.flatMap(({ scopeSpans }) => scopeSpans))
      .flatMap(({ scope, spans }) =>
        spans.map((span) => ({
          ...span,
          scope: scope.name,
          fields: Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]])),
        })),
      )
  /** Each span as the messages that lead down to it. */
  function paths() {
    const byId = new Map(spans().map((span) => [span.spanId, span]))
    const pathOf = (span) =>
      (span.parentSpanId ? `${pathOf(byId.get(span.parentSpanId))} > ` : '') +
      (span.fields['logfire.msg'] ?? span.name)
    return spans().map(pathOf).sort()
  }
  return {
    url,
    requests,
    spans,
    paths,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url, ...AS_JSON },
    [Symbol.asyncDispose]: () => (server.closeAllConnections(), server[Symbol.asyncDispose]()),
  }
}
