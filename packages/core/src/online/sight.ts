import { UsageError } from '../base/usage-error'
import type { EvaluatorContext } from '../model/evaluator'
import type { SpanRecord } from '../model/records/span'
import { observationOf, type Observation } from '../observe/observation'
import type { RunContext } from '../observe/context'
import { Step } from '../observe/step'
import type { LiveCall } from './live-call'

// With no patches, a live call shows only what the app records or traces. The rest is unknown, never empty.

/** By the field of an evaluator's context, the error for reading it. */
type Unknowns = Partial<Record<keyof EvaluatorContext, () => unknown>>

const TRACE = "add spanProcessor() to the app's OpenTelemetry, and sample this call's trace"

/** The libraries that write such a span also trace every tool that it runs. */
function tracesItsTools({ attributes }: SpanRecord): boolean {
  return (
    /^ai\.(?:generate|stream)Text$/.test(attributes['ai.operationId'] as string) ||
    attributes['gen_ai.operation.name'] === 'invoke_agent' ||
    attributes['openinference.span.kind'] === 'AGENT'
  )
}

export function observationOfCall(call: LiveCall, context: RunContext): Observation {
  const { notes, settings } = call
  const step = new Step({ ...call.step.options, context, notes })
  step.durationMs = call.step.durationMs
  if (notes.spans.length > 0) step.spans = new Set(notes.spans)
  const observation = observationOf(step)
  const { toolCalls, spans, metrics } = observation
  const knowsTools = settings.recordsToolCalls || toolCalls?.length || spans?.some(tracesItsTools)
  const requests = metrics.requests === undefined ? 'ran live, and no span of a model was seen' : undefined
  const tools = knowsTools ? undefined : 'ran live, and no tool was recorded or traced'
  return { ...observation, unseen: requests || tools ? { requests, toolCalls: tools } : undefined }
}

export function unknownsOf({ spans, unseen }: Observation): Unknowns {
  const unknown = (message: string) => (): unknown => new UsageError('UNSEEN', message)
  return {
    ...(!spans && { spans: unknown(`No span of this live call was seen. To see them, ${TRACE}.`) }),
    ...(unseen?.toolCalls && {
      toolCalls: unknown(
        `The tool calls of this live call are not known. Report them with recordToolCall() and set "recordsToolCalls", or ${TRACE}.`,
      ),
    }),
  }
}

/** Changes the context itself, so that reading an unknown field fails the step, even if the evaluator catches that. */
export function refuseUnknown(context: EvaluatorContext, unknowns: Unknowns, step: Step): EvaluatorContext {
  for (const [field, errorOf] of Object.entries(unknowns)) {
    Object.defineProperty(context, field, {
      // To spread a context is not to read all of it.
      enumerable: false,
      get(): never {
        const error = errorOf()
        step.fail(error)
        throw error
      },
    })
  }
  return context
}
