import { isRecord, parseIfJson } from '../../base/values/json'
import { withoutEmpty } from '../../base/values/records'
import type { SpanRecord } from '../../model/records/span'
import { attributeOf, byStart } from './attributes'
import { fields, string } from '../wire/fields'
import type { TimedToolCall, WireToolCall } from '../wire/types'

export function isToolSpan(span: SpanRecord): boolean {
  const isTool =
    /^(?:running tool$|execute_tool\b|ai\.toolCall$)/.test(span.name) ||
    attributeOf(span, 'gen_ai.operation.name') === 'execute_tool' ||
    attributeOf(span, 'openinference.span.kind') === 'TOOL' ||
    attributeOf(span, 'traceloop.span.kind') === 'tool'
  // Pydantic AI traces a deferred call and its output function like tools, and Google's ADK a batch of calls.
  return (
    isTool &&
    !('pydantic_ai.tool.deferral.name' in span.attributes) &&
    !string(attributeOf(span, 'logfire.msg')).startsWith('running output function:') &&
    attributeOf(span, 'gen_ai.tool.name') !== '(merged tools)'
  )
}

/** OpenLLMetry records a function's whole argument list. */
function unwrapArguments(value: unknown): unknown {
  const { args, kwargs, inputs, input_str } = fields(value)
  if (!Array.isArray(args)) return inputs ?? parseIfJson(input_str) ?? value
  return args.length === 0 ? kwargs : args.length === 1 && isRecord(args[0]) ? args[0] : value
}

function toolCallOf(span: SpanRecord): WireToolCall | undefined {
  const isNamedBySpan = attributeOf(span, 'openinference.span.kind', 'traceloop.span.kind') !== undefined
  const name =
    string(attributeOf(span, 'gen_ai.tool.name', 'ai.toolCall.name', 'tool.name', 'traceloop.entity.name')) ||
    (isNamedBySpan ? span.name.replace(/\.tool$/, '') : /^execute_tool (.+)/.exec(span.name)?.[1])
  if (!name) return undefined
  const input =
    parseIfJson(
      attributeOf(
        span,
        'gen_ai.tool.call.arguments',
        'tool_arguments',
        'ai.toolCall.args',
        'gcp.vertex.agent.tool_call_args',
        'input.value',
      ),
    ) ?? unwrapArguments(parseIfJson(attributeOf(span, 'traceloop.entity.input')))
  const output = parseIfJson(
    attributeOf(
      span,
      'gen_ai.tool.call.result',
      'tool_response',
      'ai.toolCall.result',
      'gcp.vertex.agent.tool_response',
      'output.value',
      'traceloop.entity.output',
    ),
  )
  return withoutEmpty({
    id:
      string(attributeOf(span, 'gen_ai.tool.call.id', 'ai.toolCall.id', 'tool_call.id', 'tool.id')) ||
      undefined,
    name,
    inputParameters: isRecord(input) ? input : undefined,
    output,
    failed: span.status === 'error' || undefined,
  })
}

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
