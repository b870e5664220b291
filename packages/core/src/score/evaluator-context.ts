import { cloneValue } from '../base/values/clone'
import type { CaseValues } from '../model/dataset'
import type { EvaluatorContext } from '../model/evaluator'
import { chunksIn } from '../model/records/chunk'
import { toSpanTree } from '../model/records/span'
import type { Observation } from '../observe/observation'

/** An evaluator's context, less the signal that each gets for itself. */
export type SharedContext = Omit<EvaluatorContext, 'signal'>

/** What evaluators know besides the observation. */
export type Subject = Partial<CaseValues & Pick<EvaluatorContext, 'name' | 'fixture' | 'variant'>>

const NONE = Object.freeze([])

/** The case's values are copied, so that no evaluator can change what a later trial sees. */
export function evaluatorContextOf(observation: Observation, subject: Subject): SharedContext {
  const { name = '', input, expected, metadata, golden, fixture, variant } = subject
  const {
    output,
    durationMs,
    metrics,
    attributes,
    spans,
    toolCalls = NONE,
    retrieval,
    unseen,
    seededTurns,
  } = observation
  const chunks = chunksIn(observation)
  // The golden's text stands in neither for chunks that the task is known to have retrieved, nor if it is what
  // a stored output was built on, unless that output is the one to judge: then no task has taken any time.
  const lacksText = chunks?.some(({ text }) => text === undefined)
  const standIn = golden?.actualOutput == null || durationMs === 0 ? golden?.retrievalContext : undefined
  return {
    name,
    input: cloneValue(input),
    output,
    expected: cloneValue(expected),
    metadata: cloneValue(metadata),
    golden: cloneValue(golden),
    durationMs,
    metrics,
    attributes,
    spans: spans ? toSpanTree(spans) : NONE,
    toolCalls,
    unseen,
    seededTurns,
    retrieval: lacksText ? undefined : (retrieval ?? standIn ?? undefined),
    chunks,
    fixture,
    variant,
  }
}
