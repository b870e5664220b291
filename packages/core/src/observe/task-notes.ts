import { UsageError } from '../base/usage-error'
import { cloneValue } from '../base/values/clone'
import { preview } from '../base/values/preview'
import { getOwn, setOwn } from '../base/values/records'
import { checkOptions, required, rules } from '../model/option-rules'
import type { ObservedToolCall } from '../model/records/tool-call'
import { readChunks, type GivenChunk } from './given-chunks'
import { nowMs } from './spans/readable-span'
import { currentStep, type TaskNotes } from './step'

function note(add: (notes: TaskNotes) => void): void {
  const notes = currentStep()?.options.notes
  try {
    if (notes) add(notes)
  } catch (error) {
    if (!notes?.faults) throw error
    notes.faults.push(error)
  }
}

/**
 * Adds to a metric of the current trial, from any depth of the task's call tree. Does nothing outside a trial.
 * @example
 * incrementMetric('lookups')
 * incrementMetric('rows', 25)
 */
export function incrementMetric(name: string, amount = 1): void {
  note(({ metrics }) => {
    if (!Number.isFinite(amount)) {
      throw new UsageError(
        'BAD_METRIC',
        `incrementMetric("${name}") needs a finite number, but got ${preview(amount)}.`,
      )
    }
    const before = getOwn(metrics, name)
    // A count of 0 requests is a statement, where none would be unknown.
    if (before !== undefined || amount !== 0 || name === 'requests')
      setOwn(metrics, name, (before ?? 0) + amount)
  })
}

/**
 * Stores a value with the current trial, from any depth of the task's call tree. Does nothing outside a trial.
 * @example
 * setAttribute('route', 'billing')
 */
export function setAttribute(name: string, value: unknown): void {
  note(({ attributes }) => setOwn(attributes, name, value))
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

/**
 * Tells the agent evaluators of a tool call that no model asked for and no span shows. Does nothing outside a trial.
 * @example
 * recordToolCall({ name: 'search', inputParameters: { city: 'Lyon' } })
 */
export function recordToolCall(call: ObservedToolCall): void
/**
 * Tells the agent evaluators of a tool call that no span shows. Does nothing outside a trial.
 * @example
 * recordToolCall('search', { city: 'Lyon' })
 */
export function recordToolCall(name: string, inputParameters?: object): void
export function recordToolCall(first: ObservedToolCall | string, inputParameters?: object): void {
  note((notes) => {
    const call =
      typeof first === 'string'
        ? { name: first, inputParameters: inputParameters as Record<string, unknown> }
        : first
    checkOptions('recordToolCall()', call, TOOL_CALL_RULES)
    ;(notes.toolCalls ??= []).push({ ...cloneValue(call), atMs: nowMs() })
  })
}

/**
 * Tells the RAG and ranking evaluators which chunks the task retrieved, best first. Does nothing outside a trial.
 * @example
 * recordRetrieval(['Returns are free for 30 days.', 'We ship on weekdays.'])
 * recordRetrieval([{ id: 'returns.md', text: 'Returns are free for 30 days.', score: 0.82 }])
 */
export function recordRetrieval(chunks: readonly GivenChunk[]): void {
  note((notes) => {
    notes.chunks = [...(notes.chunks ?? []), ...readChunks(chunks)]
  })
}
