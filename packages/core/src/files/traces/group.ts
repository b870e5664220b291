import { tryParseJson } from '../../base/values/json'
import { addTo } from '../../base/values/records'
import type { SpanRecord } from '../../model/records/span'
import { documentsOf, parseDocument, placeOf, type JsonDocument, type TraceFile } from './documents'
import { hexId, piecesOf, type Piece } from './otlp'

export interface WholeTrace {
  id: string
  /** In the order in which they started. */
  spans: SpanRecord[]
  service?: string
}

const TRACE_ID = /"trace(?:Id|_id)"\s*:\s*("[^"]{1,200}")/g

async function* documentsIn(files: readonly TraceFile[]): AsyncGenerator<[JsonDocument, number]> {
  let index = 0
  for (const file of files) for await (const document of documentsOf(file)) yield [document, index++]
}

/** A trace may go on in any later line or file. A first pass finds where each ends, so that only the unfinished are held. */
export async function* tracesIn(files: readonly TraceFile[]): AsyncGenerator<WholeTrace> {
  const ends = new Map<string | undefined, number>()
  for await (const [{ text }, index] of documentsIn(files))
    for (const [, id = ''] of text.matchAll(TRACE_ID)) ends.set(hexId(tryParseJson(id)), index)

  const open = new Map<string, Piece[]>()
  function* close(ids: Iterable<string>): Generator<WholeTrace> {
    for (const id of ids) {
      const trace = assemble(id, open.get(id) ?? [])
      open.delete(id)
      ends.delete(id)
      if (trace.spans.length > 0) yield trace
    }
  }
  for await (const [document, index] of documentsIn(files)) {
    const pieces = piecesOf(parseDocument(document), placeOf(document))
    for (const piece of pieces) addTo(open, piece.traceId, piece)
    yield* close(new Set(pieces.flatMap(({ traceId }) => (ends.get(traceId) === index ? traceId : []))))
  }
  yield* close([...open.keys()])
}

function assemble(id: string, pieces: readonly Piece[]): WholeTrace {
  // An exporter that tries again sends a span twice.
  const byId = new Map(pieces.flatMap((piece) => ('span' in piece ? [[piece.span.id, piece] as const] : [])))
  const logs = new Map(
    pieces.flatMap((piece) => ('event' in piece ? [[JSON.stringify(piece), piece] as const] : [])),
  )
  for (const { spanId, event } of logs.values()) {
    const span = byId.get(spanId)?.span
    if (span) (span.events ??= []).push(event)
  }
  // A span that is its own ancestor would have no root above it.
  for (const { span } of byId.values()) {
    const above = new Set([span.parentId])
    for (const parent of above) if (parent) above.add(byId.get(parent)?.span.parentId)
    if (above.has(span.id)) span.parentId = undefined
  }
  const sorted = [...byId.values()].sort((a, b) => a.span.startMs - b.span.startMs)
  return { id, spans: sorted.map(({ span }) => span), service: sorted[0]?.service }
}
