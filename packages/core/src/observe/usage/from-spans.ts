import { withoutEmpty } from '../../base/values/records'
import { ancestorsOf, descendantsOf, type SpanNode } from '../../model/records/span'
import { at } from '../wire/fields'
import { hasTokens, undated, type ModelUse } from './model-use'

function useOfSpan({ attributes, startMs, durationMs }: SpanNode): ModelUse {
  const read = (...keys: string[]): number | undefined =>
    keys
      .map((key) => attributes[key] ?? at(attributes, ...key.split('.')))
      .find((value): value is number => Number.isFinite(value))
  const model =
    attributes['gen_ai.response.model'] ??
    attributes['gen_ai.request.model'] ??
    attributes['ai.model.id'] ??
    attributes['llm.model_name']
  return {
    model: typeof model === 'string' ? model : undefined,
    inputTokens: read(
      'gen_ai.usage.input_tokens',
      'ai.usage.inputTokens',
      'ai.usage.promptTokens',
      'gen_ai.usage.prompt_tokens',
      'ai.usage.tokens',
      'llm.token_count.prompt',
    ),
    outputTokens: read(
      'gen_ai.usage.output_tokens',
      'ai.usage.outputTokens',
      'ai.usage.completionTokens',
      'gen_ai.usage.completion_tokens',
      'llm.token_count.completion',
    ),
    cacheReadTokens: read(
      'gen_ai.usage.cache_read.input_tokens',
      'ai.usage.cachedInputTokens',
      'gen_ai.usage.cache_read_input_tokens',
      'llm.token_count.prompt_details.cache_read',
    ),
    cacheWriteTokens: read(
      'gen_ai.usage.cache_creation.input_tokens',
      'gen_ai.usage.cache_write.input_tokens',
      'ai.usage.inputTokenDetails.cacheWriteTokens',
      'llm.token_count.prompt_details.cache_write',
    ),
    reasoningTokens: read(
      'gen_ai.usage.reasoning.output_tokens',
      'ai.usage.reasoningTokens',
      'llm.token_count.completion_details.reasoning',
    ),
    cost: read('operation.cost'),
    startMs,
    endMs: startMs + durationMs,
  }
}

/** SDKs repeat their children's totals on a parent span, so only the innermost count. */
function usesOfSpans(spans: readonly SpanNode[]): ModelUse[] {
  const counted = new Set(spans.filter((span) => hasTokens(useOfSpan(span))))
  const isRequest = (span: SpanNode): boolean =>
    counted.has(span) ||
    ((span.attributes['gen_ai.operation.name'] === 'chat' ||
      span.attributes['openinference.span.kind'] === 'LLM') &&
      span.status !== 'error' &&
      !ancestorsOf(span).some((each) => counted.has(each)))
  return spans.filter((span) => isRequest(span) && !descendantsOf(span).some(isRequest)).map(useOfSpan)
}

/** From the surest sign that a span tells of the same request as a reply, to the least sure. */
const MATCHES: ((span: ModelUse, reply: ModelUse) => boolean)[] = [
  (span, reply) =>
    hasTokens(span) && span.inputTokens === reply.inputTokens && span.outputTokens === reply.outputTokens,
  (span, reply) =>
    !span.model ||
    !reply.model ||
    undated(span.model) === undated(reply.model) ||
    span.outputTokens === reply.outputTokens,
  ({ startMs = 0, endMs = 0 }, { startMs: sentMs = NaN }) => startMs <= sentMs && sentMs <= endMs,
]

/** A request that both show counts once, by its reply: SDKs differ in what their spans count. */
export function modelUses(spans: readonly SpanNode[], replies: readonly ModelUse[]): ModelUse[] {
  const [traced, fetched] = [new Set(usesOfSpans(spans)), new Set(replies)]
  const uses: ModelUse[] = []
  for (const isSame of MATCHES) {
    for (const span of traced) {
      const reply = [...fetched].find((each) => isSame(span, each))
      if (!reply) continue
      uses.push(
        hasTokens(reply)
          ? { ...reply, cost: reply.cost ?? span.cost }
          : { ...reply, ...withoutEmpty(span), isPriced: false },
      )
      traced.delete(span)
      fetched.delete(reply)
    }
  }
  return [...uses, ...traced, ...fetched]
}
