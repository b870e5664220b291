import type { Prices } from '../model/prices'
import { toRetrieved } from '../model/records/chunk'
import { descendantsOf, toSpanTree, type SpanNode } from '../model/records/span'
import type { Trace } from '../model/trace'
import { mergeToolCalls } from './merge-tool-calls'
import { unseenIf, type Observation } from './observation'
import { chunksOfSpans } from './spans/chunks'
import { toolCallsOfSpans } from './spans/tool-calls'
import { modelUses } from './usage/from-spans'
import { usageMetrics } from './usage/usage'
import { toolCallsOfCalls, type WireCall } from './wire'
import { promptOf, replyOf, toMessages } from './spans/messages'

/** An outer span repeats the reply of the call inside it. */
function callsIn(spans: readonly SpanNode[]): WireCall[] {
  const replies = new Map(spans.map((span) => [span, replyOf(span)]))
  const hasReply = (span: SpanNode): boolean => !!replies.get(span)?.length
  return spans
    .filter((span) => hasReply(span) && !descendantsOf(span).some(hasReply))
    .map((span) => ({
      isModelReply: true,
      isWhole: span.status !== 'error',
      messages: promptOf(span).flatMap(toMessages),
      reply: replies.get(span) ?? [],
      atMs: span.startMs + span.durationMs,
    }))
}

/** What a traced call did, as if it had been the task. */
export function observationOfTrace(trace: Trace, prices: Prices | undefined): Observation {
  const { output, error, durationMs } = trace
  const spans = trace.spans()
  const tree = toSpanTree(spans)
  const [uses, calls] = [modelUses(tree, []), callsIn(tree)]
  const toolCalls = mergeToolCalls(toolCallsOfCalls(calls), toolCallsOfSpans(spans), [])
  // An app may trace only its outermost function.
  const requests = uses.length === 0 ? 'left a trace that shows no usage of a model' : undefined
  const tools = calls.length + toolCalls.length === 0 ? "left a trace that shows no model's reply" : undefined
  return {
    output: structuredClone(output),
    failure:
      error === undefined ? undefined : { error: Object.assign(new Error(error), { stack: undefined }) },
    durationMs,
    metrics: uses.length > 0 ? usageMetrics(uses, prices) : {},
    attributes: {},
    spans,
    toolCalls: toolCalls.map(({ id, ...call }) => call),
    ...toRetrieved(chunksOfSpans(spans)),
    unseen: unseenIf(requests, tools),
  }
}
