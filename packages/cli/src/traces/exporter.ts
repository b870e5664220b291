import { setTimeout as sleep } from 'node:timers/promises'
import { SPAN_STATUSES, toHrTime, type SpanRecord } from '@evals/core'
import type { Attributes, SpanContext } from '@opentelemetry/api'
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http'
import { resources, type tracing } from '@opentelemetry/sdk-node'
import type { Destination } from './destination'

const TIMEOUT_MS = 4000

/** Sends one batch, and rejects if it did not arrive. */
export type SendSpans = (spans: readonly SpanRecord[]) => Promise<void>

export async function connect({ url, headers, serviceName, variables }: Destination): Promise<SendSpans> {
  // They may have come from `.env`.
  Object.assign(process.env, variables)
  const setting = (name: string): string | undefined =>
    variables[`OTEL_EXPORTER_OTLP_TRACES_${name}`] ?? variables[`OTEL_EXPORTER_OTLP_${name}`]
  const timeoutMillis = Number(setting('TIMEOUT')) || TIMEOUT_MS
  const Exporter =
    setting('PROTOCOL') === 'http/protobuf'
      ? (await import('@opentelemetry/exporter-trace-otlp-proto')).OTLPTraceExporter
      : OTLPTraceExporter
  const exporter = new Exporter({ url, headers, timeoutMillis })
  const named = (name: string | undefined): resources.Resource =>
    resources.resourceFromAttributes(name ? { 'service.name': name } : {})
  const resource = resources
    .defaultResource()
    .merge(named('evals'))
    .merge(resources.detectResources({ detectors: [resources.envDetector] }))
    .merge(named(serviceName))

  return (spans) =>
    new Promise((resolve, reject) => {
      exporter.export(
        spans.map((span) => toReadable(span, resource)),
        ({ error, code }) => (Number(code) === 0 ? resolve() : reject(error ?? new Error('refused'))),
      )
      // The exporter's own limit is on silence, which a trickling reply never reaches.
      void sleep(timeoutMillis + 1000, undefined, { ref: false }).then(() => reject(new Error('no answer')))
    })
}

function toReadable(span: SpanRecord, resource: resources.Resource): tracing.ReadableSpan {
  const { traceId, id, parentId, name, kind, scope, startMs, durationMs, events = [], links = [] } = span
  const contextOf = (spanId: string): SpanContext => ({ traceId, spanId, traceFlags: 1 })
  return {
    name,
    kind,
    resource,
    instrumentationScope: { name: scope },
    spanContext: () => contextOf(id),
    parentSpanContext: parentId === undefined ? undefined : contextOf(parentId),
    startTime: toHrTime(startMs),
    endTime: toHrTime(startMs + durationMs),
    duration: toHrTime(durationMs),
    ended: true,
    status: { code: SPAN_STATUSES.indexOf(span.status), message: span.statusMessage },
    attributes: span.attributes as Attributes,
    events: events.map((event) => ({
      name: event.name,
      time: toHrTime(event.timeMs),
      attributes: event.attributes as Attributes,
    })),
    links: links.map((link) => ({ context: { ...link, traceFlags: 1 } })),
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  }
}
