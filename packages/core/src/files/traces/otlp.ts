import { UsageError } from '../../base/usage-error'
import { isRecord, type Json } from '../../base/values/json'
import { snakeCase } from '../../base/values/names'
import { preview } from '../../base/values/preview'
import { setOwn } from '../../base/values/records'
import { SPAN_STATUSES, type SpanRecord } from '../../model/records/span'
import { fields, items, string } from '../../observe/wire/fields'

// OTLP's JSON, as the specification has it and as protobuf's own printers and Tempo write it.

type Fields = Record<string, unknown>
type SpanEvent = NonNullable<SpanRecord['events']>[number]

/** A span with its service, or a log record, which some libraries use for a span's messages. */
export type Piece = { traceId: string } & (
  { span: SpanRecord; service?: string } | { spanId: string; event: SpanEvent }
)

const KINDS = ['INTERNAL', 'SERVER', 'CLIENT', 'PRODUCER', 'CONSUMER']
const MAX_DEPTH = 100

const keyIn = (source: Fields, ...keys: string[]): string | undefined =>
  keys.flatMap((key) => [key, snakeCase(key)]).find((key) => source[key] != null)
const field = (source: Fields, key: string): unknown => source[key] ?? source[snakeCase(key)]
const list = (source: Fields, ...keys: string[]): Fields[] => items(source[keyIn(source, ...keys) ?? ''])

/** In lower-case hex. The base64 of an id of 8 or 16 bytes ends in `=`. */
export function hexId(given: unknown): string | undefined {
  const text = string(given)
  const id = text.endsWith('=') ? Buffer.from(text, 'base64').toString('hex') : text.toLowerCase()
  return /^[\da-f]+$/.test(id) && /[^0]/.test(id) ? id : undefined
}

function valueOf(given: unknown, depth: number): Json {
  if (!isRecord(given)) return (given ?? null) as Json
  if (typeof given.stringValue === 'string') return given.stringValue
  if (depth > MAX_DEPTH) return '[nested too deeply]'
  const [array, map] = [field(given, 'arrayValue'), field(given, 'kvlistValue')]
  if (array) return items(fields(array).values).map((item) => valueOf(item, depth + 1))
  if (map) return attributesOf(fields(map).values, depth + 1)
  const number = (field(given, 'intValue') ?? field(given, 'doubleValue')) as string | number | undefined
  const plain = field(given, 'stringValue') ?? field(given, 'boolValue') ?? field(given, 'bytesValue')
  // An id of 64 bits would lose digits as a number.
  if (number != null) return Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER ? Number(number) : number
  return (plain ?? null) as Json
}

function attributesOf(pairs: unknown, depth = 0): Record<string, Json> {
  const attributes: Record<string, Json> = {}
  for (const { key, value } of items(pairs)) setOwn(attributes, string(key), valueOf(value, depth))
  return attributes
}

const toMs = (nanoseconds: unknown): number => Number(nanoseconds ?? 0) / 1e6

/** An enum comes as its number or its name. */
function numberOf(given: unknown, names: readonly string[]): number {
  const name = string(given).toUpperCase()
  return Number(given) || names.findIndex((each) => name.endsWith(each)) + 1
}

function spanOf(given: Fields, scope: string, where: string): SpanRecord {
  const [traceId, id] = [hexId(field(given, 'traceId')), hexId(field(given, 'spanId'))]
  const [startMs, endMs] = [toMs(field(given, 'startTimeUnixNano')), toMs(field(given, 'endTimeUnixNano'))]
  if (!traceId || !id || !(startMs > 0) || !Number.isFinite(startMs + endMs)) {
    throw new UsageError(
      'BAD_DATASET',
      `${where}: a span needs a "traceId" and a "spanId" in hex or base64, and its times in nanoseconds, but this is ${preview(given, 200)}. Export it again as OTLP JSON.`,
    )
  }
  const status = fields(given.status)
  const events = items(given.events).map((event) => ({
    name: string(event.name),
    timeMs: toMs(field(event, 'timeUnixNano')) || 0,
    attributes: attributesOf(event.attributes),
  }))
  return {
    traceId,
    id,
    parentId: hexId(field(given, 'parentSpanId')),
    name: string(given.name),
    scope,
    // OTLP counts kinds from 1, and OpenTelemetry's API from 0.
    kind: Math.max(0, numberOf(given.kind, KINDS) - 1),
    startMs,
    durationMs: Math.max(0, endMs - startMs),
    status: SPAN_STATUSES[numberOf(status.code, ['OK', 'ERROR'])] ?? 'unset',
    statusMessage: string(status.message) || undefined,
    attributes: attributesOf(given.attributes),
    events: events.length > 0 ? events : undefined,
  }
}

function logOf(record: Fields): Piece[] {
  const [traceId, spanId] = [hexId(field(record, 'traceId')), hexId(field(record, 'spanId'))]
  const attributes = attributesOf(record.attributes)
  const name = string(field(record, 'eventName')) || string(attributes['event.name'])
  if (!traceId || !spanId || !name.startsWith('gen_ai.')) return []
  const body = fields(valueOf(record.body, 0)) as Record<string, Json>
  const timeMs = toMs(field(record, 'timeUnixNano')) || 0
  return [{ traceId, spanId, event: { name, timeMs, attributes: { ...attributes, ...body } } }]
}

/** Of one export request, or a list of them. */
export function piecesOf(data: unknown, where: string): Piece[] {
  return (Array.isArray(data) ? data : [data]).flatMap((given: unknown) => {
    const request = fields(fields(given).trace ?? given)
    const isEmpty = isRecord(given) && Object.keys(given).length === 0
    if (!isEmpty && !keyIn(request, 'resourceSpans', 'batches', 'resourceLogs', 'resourceMetrics')) {
      throw new UsageError(
        'BAD_DATASET',
        `${where}: traces must be OTLP JSON, with "resourceSpans" or Tempo's "batches", but this is ${preview(given, 100)}. A collector's file exporter writes that.`,
      )
    }
    const spans = list(request, 'resourceSpans', 'batches').flatMap((batch) => {
      const service = string(attributesOf(fields(batch.resource).attributes)['service.name']) || undefined
      return list(batch, 'scopeSpans', 'instrumentationLibrarySpans').flatMap((group) => {
        const scope = string(fields(group.scope ?? field(group, 'instrumentationLibrary')).name)
        return items(group.spans).map((each): Piece => {
          const span = spanOf(each, scope, where)
          return { traceId: span.traceId, span, service }
        })
      })
    })
    const logs = list(request, 'resourceLogs')
      .flatMap((batch) => list(batch, 'scopeLogs'))
      .flatMap((group) => list(group, 'logRecords').flatMap(logOf))
    return [...spans, ...logs]
  })
}
