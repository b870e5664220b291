import { ancestorsOf, descendantsOf, type SpanNode } from '../traces/span-tree'
import { isRecord, withoutEmpty } from '../values/json'

/** What one request to a model took. Cached tokens are part of the input, and reasoning of the output. */
export interface ModelUse {
  model?: string
  url?: string
  inputTokens?: number
  outputTokens?: number
  cacheReadTokens?: number
  cacheWriteTokens?: number
  reasoningTokens?: number
  /** If its span states one. */
  cost?: number
  replayed?: boolean
  /** The tools that the reply asks for. */
  toolsAsked?: string[]
}

/** The first of these that is a number. A key may be a dotted path. */
function firstNumber(source: Record<string, unknown>, ...keys: string[]): number | undefined {
  const read = (key: string): unknown =>
    source[key] ??
    key.split('.').reduce<unknown>((parent, part) => (isRecord(parent) ? parent[part] : undefined), source)
  return keys.map(read).find((value): value is number => Number.isFinite(value))
}

/** Some SDKs get structured output by offering a tool that they never run. */
const STRUCTURED_OUTPUT = /^(?:json|final_result|extract)$/

function toolsIn(value: unknown, key = ''): string[] {
  if (typeof value !== 'object' || value === null) return []
  const { type, name } = value as Record<string, unknown>
  const isCall =
    /^(?:function|functionCall|toolUse)$/.test(key) || type === 'tool_use' || type === 'function_call'
  if (isCall && typeof name === 'string' && name) return [name]
  // Some replies repeat the tools that were on offer.
  return Object.entries(value).flatMap(([field, inner]) =>
    /^(?:tools|tool_choice|embedding)$/.test(field) ? [] : toolsIn(inner, field),
  )
}

/** From a reply's JSON: the whole body, or each event of a stream. */
export function useOfReply(events: readonly Record<string, unknown>[]): ModelUse {
  const parts = events.flatMap((event) => [event, event.message, event.response]).filter(isRecord)
  // A stream sends the figures in pieces, and the later ones are totals.
  const pieces = parts
    .map((part) => part.usage ?? part.usageMetadata ?? (part.done === true && part))
    .filter(isRecord)
  const usage = Object.assign({}, ...pieces.map(withoutEmpty)) as Record<string, unknown>
  const read = (...keys: string[]): number | undefined => firstNumber(usage, ...keys)
  const input = read(
    'prompt_tokens',
    'input_tokens',
    'inputTokens',
    'promptTokenCount',
    'prompt_eval_count',
    'inputTokens.total',
  )
  const output = read(
    'completion_tokens',
    'output_tokens',
    'outputTokens',
    'candidatesTokenCount',
    'eval_count',
    'outputTokens.total',
  )
  // Anthropic and Bedrock leave the cache out of their input, and Google the reasoning out of its output.
  const [cacheRead, cacheWrite] = [
    read('cache_read_input_tokens', 'cacheReadInputTokens'),
    read('cache_creation_input_tokens', 'cacheWriteInputTokens'),
  ]
  const uncounted = read('prompt_tokens') === undefined ? (cacheRead ?? 0) + (cacheWrite ?? 0) : 0
  const thoughts = read('thoughtsTokenCount')
  return {
    model: parts
      .map((part) => part.model ?? part.modelVersion)
      .find((name): name is string => typeof name === 'string' && name !== ''),
    toolsAsked: [...new Set(toolsIn(events))].filter((name) => !STRUCTURED_OUTPUT.test(name)),
    inputTokens: input === undefined ? input : input + uncounted,
    outputTokens: output === undefined ? output : output + (thoughts ?? 0),
    cacheReadTokens:
      cacheRead ??
      read(
        'prompt_tokens_details.cached_tokens',
        'input_tokens_details.cached_tokens',
        'cachedContentTokenCount',
      ),
    cacheWriteTokens: cacheWrite,
    reasoningTokens:
      thoughts ??
      read('completion_tokens_details.reasoning_tokens', 'output_tokens_details.reasoning_tokens'),
  }
}

function useOfSpan({ attributes }: SpanNode): ModelUse {
  const read = (...keys: string[]): number | undefined => firstNumber(attributes, ...keys)
  const model =
    attributes['gen_ai.response.model'] ?? attributes['gen_ai.request.model'] ?? attributes['ai.model.id']
  return {
    model: typeof model === 'string' ? model : undefined,
    inputTokens: read(
      'gen_ai.usage.input_tokens',
      'ai.usage.inputTokens',
      'ai.usage.promptTokens',
      'gen_ai.usage.prompt_tokens',
      'ai.usage.tokens',
    ),
    outputTokens: read(
      'gen_ai.usage.output_tokens',
      'ai.usage.outputTokens',
      'ai.usage.completionTokens',
      'gen_ai.usage.completion_tokens',
    ),
    cacheReadTokens: read('gen_ai.usage.cache_read.input_tokens', 'ai.usage.cachedInputTokens'),
    cacheWriteTokens: read(
      'gen_ai.usage.cache_creation.input_tokens',
      'gen_ai.usage.cache_write.input_tokens',
      'ai.usage.inputTokenDetails.cacheWriteTokens',
    ),
    reasoningTokens: read('gen_ai.usage.reasoning.output_tokens', 'ai.usage.reasoningTokens'),
    cost: read('operation.cost'),
  }
}

export function hasTokens({ inputTokens, outputTokens }: ModelUse): boolean {
  return (inputTokens ?? outputTokens) !== undefined
}

/** SDKs repeat their children's totals on a parent span, so only the innermost count. */
function usesOfSpans(spans: readonly SpanNode[]): ModelUse[] {
  const counted = new Set(spans.filter((span) => hasTokens(useOfSpan(span))))
  const isRequest = (span: SpanNode): boolean =>
    counted.has(span) ||
    (span.attributes['gen_ai.operation.name'] === 'chat' &&
      span.status !== 'error' &&
      !ancestorsOf(span).some((each) => counted.has(each)))
  return spans.filter((span) => isRequest(span) && !descendantsOf(span).some(isRequest)).map(useOfSpan)
}

/** A span and a reply that tell of the same request count once. Either source may have seen only some. */
export function modelUses(spans: readonly SpanNode[], replies: readonly ModelUse[]): ModelUse[] {
  const [traced, fetched] = [new Set(usesOfSpans(spans)), new Set(replies)]
  const uses: ModelUse[] = []
  function pair(isSame: (span: ModelUse, reply: ModelUse) => boolean, spanWins: boolean): void {
    for (const span of traced) {
      const reply = [...fetched].find((each) => isSame(span, each))
      if (!reply) continue
      uses.push(spanWins || !hasTokens(reply) ? { ...reply, ...withoutEmpty(span) } : reply)
      traced.delete(span)
      fetched.delete(reply)
    }
  }
  pair(
    (span, reply) =>
      hasTokens(span) && span.inputTokens === reply.inputTokens && span.outputTokens === reply.outputTokens,
    true,
  )
  // With fewer spans than replies, a span may hold the total of several.
  const family = (model = ''): string => model.replace(/-\d{4}-?\d\d-?\d\d$/, '')
  pair(
    (span, reply) =>
      !span.model ||
      !reply.model ||
      family(span.model) === family(reply.model) ||
      span.outputTokens === reply.outputTokens,
    traced.size >= fetched.size,
  )
  return [...uses, ...traced, ...fetched]
}
