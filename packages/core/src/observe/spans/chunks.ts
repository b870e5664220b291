import { parseIfJson } from '../../base/values/json'
import { withoutEmpty } from '../../base/values/records'
import { idOf, type Chunk } from '../../model/records/chunk'
import type { SpanRecord } from '../../model/records/span'
import { attributeOf, byStart, flatList } from './attributes'
import { at, items, string } from '../wire/fields'

/** None if the document shows neither an id nor text. */
function chunkOf(document: Record<string, unknown>): Chunk[] {
  const field = (name: string): unknown => document[name] ?? document[`document.${name}`]
  const id = idOf(field('id'))
  const text = string(field('content') ?? document.page_content ?? document.pageContent ?? document.text)
  const score = Number.isFinite(field('score')) ? (field('score') as number) : undefined
  return id || text ? [withoutEmpty({ id, text: text || undefined, score })] : []
}

function documentsOf(span: SpanRecord): Record<string, unknown>[] {
  const listed = parseIfJson(attributeOf(span, 'gen_ai.retrieval.documents', 'retrieval.documents'))
  if (Array.isArray(listed)) return items(listed)
  if (attributeOf(span, 'openinference.span.kind') === 'RETRIEVER')
    return flatList(span.attributes, 'retrieval.documents')
  if (!/retriev/i.test(string(attributeOf(span, 'traceloop.entity.name', 'gen_ai.operation.name')))) return []
  const output = parseIfJson(attributeOf(span, 'traceloop.entity.output'))
  return items(at(output, 'documents') ?? output)
}

/** `undefined` if no span shows a chunk: a library may be set to leave them out. */
export function chunksOfSpans(spans: readonly SpanRecord[]): Chunk[] | undefined {
  const found = new Map(byStart(spans).map((span) => [span, documentsOf(span).flatMap(chunkOf)]))
  const parents = new Map(spans.map((span) => [span.id, span.parentId]))
  const retrievers = new Set([...found].flatMap(([{ id }, chunks]) => (chunks.length > 0 ? id : [])))
  /** A retriever that wraps others, to merge or rerank, gives what the app got. */
  function isWrapped({ parentId }: SpanRecord): boolean {
    const ancestors = new Set([parentId])
    for (const id of ancestors) if (id) ancestors.add(parents.get(id))
    return [...ancestors].some((id) => id && retrievers.has(id))
  }
  const chunks = [...found].flatMap(([span, own]) => (own.length === 0 || isWrapped(span) ? [] : own))
  return chunks.length > 0 ? chunks : undefined
}
