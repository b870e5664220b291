import { checkOptions, checkValue, required, rules } from '../model/option-rules'
import { nowMs } from '../traces/span-record'
import type { ObservedToolCall } from '../traces/tool-calls'
import { UsageError } from '../usage-error'
import { cloneValue } from '../values/clone'
import { preview } from '../values/preview'
import { getOwn } from '../values/records'
import { setOwn } from '../values/records'
import { currentStep } from './step'

/** Adds to a metric of the current run, from any depth of the task's call tree. Does nothing outside a run. */
export function incrementMetric(name: string, amount = 1): void {
  const metrics = currentStep()?.options.recording?.metrics
  if (!metrics) return
  if (!Number.isFinite(amount)) {
    throw new UsageError(
      'BAD_METRIC',
      `incrementMetric("${name}") needs a finite number, but got ${preview(amount)}.`,
    )
  }
  const before = getOwn(metrics, name)
  if (before !== undefined || amount !== 0) setOwn(metrics, name, (before ?? 0) + amount)
}

/** Stores a value with the current run, from any depth of the task's call tree. Does nothing outside a run. */
export function setAttribute(name: string, value: unknown): void {
  const attributes = currentStep()?.options.recording?.attributes
  if (attributes) setOwn(attributes, name, value)
}

const TOOL_CALL_RULES = {
  name: required(rules.text),
  inputParameters: rules.record,
  output: rules.anything,
  failed: rules.boolean,
  description: rules.text,
  reasoning: rules.text,
  type: rules.text,
}

/** Tells the agent evaluators of a tool call that no span shows. Does nothing outside a run. */
export function recordToolCall(call: ObservedToolCall): void
export function recordToolCall(name: string, inputParameters?: object): void
export function recordToolCall(first: ObservedToolCall | string, inputParameters?: object): void {
  const recording = currentStep()?.options.recording
  if (!recording) return
  const call =
    typeof first === 'string'
      ? { name: first, inputParameters: inputParameters as Record<string, unknown> }
      : first
  checkOptions('recordToolCall()', call, TOOL_CALL_RULES)
  ;(recording.toolCalls ??= []).push({ atMs: nowMs(), value: cloneValue(call) })
}

/** Tells the RAG evaluators which chunks the task retrieved, best first. Does nothing outside a run. */
export function recordRetrieval(chunks: readonly string[]): void {
  const recording = currentStep()?.options.recording
  if (!recording) return
  checkValue('The chunks of recordRetrieval()', chunks, rules.texts)
  recording.retrieval = [...(recording.retrieval ?? []), ...chunks]
}
