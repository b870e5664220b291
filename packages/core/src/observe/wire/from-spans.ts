import { isDeepStrictEqual } from 'node:util'
import { idOf, type Chunk } from '../../model/records/chunk'
import type { SpanRecord } from '../../model/records/span'
import { at, defined, fields, isRecord, items, parsed, string } from './fields'
import type { TimedToolCall, WireToolCall } from './types'

/** The first of these attributes that the span has. Structured values are held as JSON text. */
function read({ attributes }: SpanRecord, ...keys: string[]): unknown {
  return keys.map((key) => attributes[key]).find((value) => value != null)
}

export function isToolSpan(span: SpanRecord): boolean {
  const isTool =
    /^(?:running tool$|execute_tool\b|ai\.toolCall$)/.test(span.name) ||
    read(span, 'gen_ai.operation.name') === 'execute_tool' ||
    read(span, 'openinference.span.kind') === 'TOOL' ||
    read(span, 'traceloop.span.kind') === 'tool'
  // Pydantic AI traces a deferred call and its output function like tools, and Google's ADK a batch of calls.
  return (
    isTool &&
    !('pydantic_ai.tool.deferral.name' in span.attributes) &&
    !string(read(span, 'logfire.msg')).startsWith('running output function:') &&
    read(span, 'gen_ai.tool.name') !== '(merged tools)'
  )
}

/** OpenLLMetry records a function's whole argument list. */
function unwrapArguments(value: unknown): unknown {
  const { args, kwargs, inputs, input_str } = fields(value)
  if (!Array.isArray(args)) return inputs ?? parsed(input_str) ?? value
  return args.length === 0 ? kwargs : args.length === 1 && isRecord(args[0]) ? args[0] : value
}

function toolCallOf(span: SpanRecord): WireToolCall | undefined {
  const isNamedBySpan = read(span, 'openinference.span.kind', 'traceloop.span.kind') !== undefined
  const name =
    string(read(span, 'gen_ai.tool.name', 'ai.toolCall.name', 'tool.name', 'traceloop.entity.name')) ||
    (isNamedBySpan ? span.name.replace(/\.tool$/, '') : /^execute_tool (.+)/.exec(span.name)?.[1])
  if (!name) return undefined
  const input =
    parsed(
      read(
        span,
        'gen_ai.tool.call.arguments',
        'tool_arguments',
        'ai.toolCall.args',
        'gcp.vertex.agent.tool_call_args',
        'input.value',
      ),
    ) ?? unwrapArguments(parsed(read(span, 'traceloop.entity.input')))
  const output = parsed(
    read(
      span,
      'gen_ai.tool.call.result',
      'tool_response',
      'ai.toolCall.result',
      'gcp.vertex.agent.tool_response',
      'output.value',
      'traceloop.entity.output',
    ),
  )
  return defined({
    id: string(read(span, 'gen_ai.tool.call.id', 'ai.toolCall.id', 'tool_call.id', 'tool.id')) || undefined,
    name,
    inputParameters: isRecord(input) ? input : undefined,
    output,
    failed: span.status === 'error' || undefined,
  })
}

const byStart = (spans: readonly SpanRecord[]): SpanRecord[] =>
  spans.toSorted((a, b) => a.startMs - b.startMs)

/** In the order in which they started. A call that two libraries both traced counts once. */
export function toolCallsOfSpans(spans: readonly SpanRecord[]): TimedToolCall[] {
  const calls = new Map<string, { scope: string; call: TimedToolCall }>()
  for (const span of byStart(spans.filter(isToolSpan))) {
    const call = toolCallOf(span)
    if (!call) continue
    const outer = calls.get(span.parentId ?? '')
    const isTwin =
      outer?.call.name === call.name &&
      (call.id && outer.call.id ? call.id === outer.call.id : outer.scope !== span.scope)
    if (isTwin) outer.call = { ...call, ...outer.call }
    else calls.set(span.id, { scope: span.scope, call: { ...call, atMs: span.startMs } })
  }
  return [...calls.values()].map(({ call }) => call)
}

/** None if the document shows neither an id nor text. */
function chunkOf(document: Record<string, unknown>): Chunk[] {
  const field = (name: string): unknown => document[name] ?? document[`document.${name}`]
  const id = idOf(field('id'))
  const text = string(field('content') ?? document.page_content ?? document.pageContent ?? document.text)
  const score = Number.isFinite(field('score')) ? (field('score') as number) : undefined
  return id || text ? [defined({ id, text: text || undefined, score })] : []
}

function documentsOf(span: SpanRecord): Record<string, unknown>[] {
  const listed = parsed(read(span, 'gen_ai.retrieval.documents', 'retrieval.documents'))
  if (Array.isArray(listed)) return items(listed)
  if (read(span, 'openinference.span.kind') === 'RETRIEVER') {
    // An object lists keys that are whole numbers in their order.
    const byIndex: Record<string, Record<string, unknown>> = {}
    for (const [key, value] of Object.entries(span.attributes)) {
      const [, index, name] = /^retrieval\.documents\.(\d+)\.document\.(id|content|score)$/.exec(key) ?? []
      if (index && name) (byIndex[index] ??= {})[name] = value
    }
    return Object.values(byIndex)
  }
  if (!/retriev/i.test(string(read(span, 'traceloop.entity.name', 'gen_ai.operation.name')))) return []
  const output = parsed(read(span, 'traceloop.entity.output'))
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

type IsTwin = (a: WireToolCall, b: WireToolCall) => boolean

const mayBeTwin: IsTwin = (a, b) => a.name === b.name && !(a.id && b.id)

/** From the surest to the least sure. */
const TWINS: readonly IsTwin[] = [
  (a, b) => !!a.id && a.id === b.id,
  (a, b) =>
    a.name === b.name &&
    isDeepStrictEqual(a.inputParameters ?? {}, b.inputParameters ?? {}) &&
    mayBeTwin(a, b),
  mayBeTwin,
  // Where the API gives no id, or a gateway changes it, each side may have made up its own.
  (a, b) => a.name === b.name && isDeepStrictEqual(a.inputParameters, b.inputParameters),
]

function merge(
  base: readonly TimedToolCall[],
  more: readonly TimedToolCall[],
  combine: (a: TimedToolCall, b: TimedToolCall) => TimedToolCall,
): TimedToolCall[] {
  const twins = new Map<number, number>()
  for (const isTwin of TWINS) {
    more.forEach((call, index) => {
      const taken = new Set(twins.values())
      const twin = twins.has(index)
        ? -1
        : base.findIndex((each, place) => !taken.has(place) && isTwin(each, call))
      if (twin >= 0) twins.set(index, twin)
    })
  }
  const all = [...base]
  for (const [index, place] of twins) all[place] = combine(base[place]!, more[index]!)
  for (const call of more.filter((_, index) => !twins.has(index))) {
    const later = all.findIndex(({ atMs = -Infinity }) => atMs > (call.atMs ?? Infinity))
    all.splice(later < 0 ? all.length : later, 0, call)
  }
  return all
}

/**
 * Each call once. The wire has what the model asked for, a span what the tool gave and whether it
 * failed, and what was recorded by hand has the last word.
 */
export function mergeToolCalls(
  fromWire: readonly TimedToolCall[],
  fromSpans: readonly TimedToolCall[],
  recorded: readonly TimedToolCall[],
): WireToolCall[] {
  const seen = merge(fromWire, fromSpans, (wire, span) => ({
    ...wire,
    ...defined(span),
    ...defined({ inputParameters: wire.inputParameters }),
  }))
  return merge(seen, recorded, (call, byHand) => ({ ...call, ...defined(byHand) })).map(
    ({ atMs, ...call }) => call,
  )
}
