import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { Secrets } from '../../base/secrets/secrets'
import { setOwn, withoutEmpty } from '../../base/values/records'
import type { Case } from '../../model/dataset'
import { maskSpan } from '../../model/records/mask-records'
import { descendantsOf, toSpanTree, type SpanRecord } from '../../model/records/span'
import type { Trace } from '../../model/trace'
import { attributeOf } from '../../observe/spans/attributes'
import { exchangeOf } from '../../observe/spans/exchange'
import type { WholeTrace } from './group'

export type TraceCase = Case & { name: string; trace: Trace }
type Pairs = NonNullable<Trace['secrets']>

const MAY_BE_SECRET =
  /header|key|token|secret|pass|auth|cookie|credential|url|connection|invocation|metadata/i
const OWN_METADATA = 'ai.telemetry.metadata.'

/** The whole trace, or each outermost span of that name as a trace of its own. */
export function partsOf(trace: WholeTrace, spanName: string | undefined): WholeTrace[] {
  if (spanName === undefined) return [trace]
  const taken = new Set<string>()
  return toSpanTree(trace.spans).flatMap((span) => {
    if (span.name !== spanName || taken.has(span.id)) return []
    const ids = new Set([span, ...descendantsOf(span)].map(({ id }) => id))
    for (const id of ids) taken.add(id)
    return { ...trace, id: `${trace.id}-${span.id}`, spans: trace.spans.filter(({ id }) => ids.has(id)) }
  })
}

export function secretsOf(pairs: Pairs = []): Secrets {
  const secrets = new Secrets()
  for (const [name, value] of pairs) secrets.learn(name, value)
  return secrets
}

/** A server's keys and its users' tokens are in no variable here, so only the attributes' names can tell of them. */
function secretAttributes(spans: readonly SpanRecord[]): Pairs {
  const found = new Map<string, readonly [string, string]>()
  for (const { attributes } of spans) {
    for (const [name, value] of Object.entries(attributes)) {
      if (!MAY_BE_SECRET.test(name)) continue
      // Python prints a map of headers with single quotes.
      for (const each of [value].flat())
        if (typeof each === 'string')
          found.set(`${name} ${each}`, [name, each.startsWith('{') ? each.replaceAll("'", '"') : each])
    }
  }
  return [...found.values()].filter((pair) => !secretsOf([pair]).isEmpty)
}

function metadataOf({ spans, service }: WholeTrace): Record<string, unknown> {
  const own: Record<string, unknown> = {}
  for (const [key, value] of spans.toReversed().flatMap(({ attributes }) => Object.entries(attributes)))
    if (key.startsWith(OWN_METADATA)) setOwn(own, key.slice(OWN_METADATA.length), value)
  const sessionId = spans
    .map((span) => attributeOf(span, 'gen_ai.conversation.id', 'session.id'))
    .find(Boolean)
  return { ...withoutEmpty({ traceId: spans[0]?.traceId, service, sessionId }), ...own }
}

/** In a function of its own, so that what it gives holds on to nothing else. */
function unpacker(packed: string, pairs: Pairs): Trace['spans'] {
  return () => {
    const spans = JSON.parse(inflateRawSync(Buffer.from(packed, 'latin1')).toString()) as SpanRecord[]
    const secrets = secretsOf(pairs)
    return secrets.isEmpty ? spans : spans.map((span) => maskSpan(span, secrets))
  }
}

/** `undefined` if it shows no input. */
export function traceAsCase(whole: WholeTrace): TraceCase | undefined {
  const { id, spans } = whole
  const exchange = exchangeOf(toSpanTree(spans).filter(({ parent }) => !parent))
  if (!exchange) return undefined
  const { input, ...outcome } = exchange
  const [metadata, pairs] = [metadataOf(whole), secretAttributes(spans)]
  const isRepeated =
    pairs.length > 0 && secretsOf(pairs).find(JSON.stringify([exchange, metadata])).length > 0
  // As text, since a small Buffer of zlib's keeps a block of 16 KB alive.
  const packed = deflateRawSync(JSON.stringify(spans), { level: 1 }).toString('latin1')
  const trace = { id, ...outcome, spans: unpacker(packed, pairs), ...(isRepeated && { secrets: pairs }) }
  return { name: id, input, metadata, trace }
}
