import { cloneValue } from '../base/values/clone'
import type { CaseValues } from '../model/dataset'
import type { EvaluatorContext } from '../model/evaluator'
import { chunksIn } from '../model/records/chunk'
import { toSpanTree } from '../model/records/span'
import type { Observation } from '../observe/observation'

/** An evaluator's context, less the signal that each gets for itself. */
export type SharedContext = Omit<EvaluatorContext, 'signal'>

/** What evaluators know besides the observation. */
export interface Subject extends Partial<
  CaseValues & Pick<EvaluatorContext, 'name' | 'fixture' | 'variant'>
> {
  /** There is no task, so the output to judge is the one that the case holds. */
  isOutputStored?: boolean
}

const NONE = Object.freeze([])

/**
 * Gives a function that makes a context for each evaluator, far sooner than a copy of one could be made.
 * The case's values are copied once, so that no evaluator can change what a later trial sees.
 */
export function evaluatorContexts(observation: Observation, subject: Subject): () => SharedContext {
  const { name = '', fixture, variant, isOutputStored } = subject
  const input = cloneValue(subject.input)
  const expected = cloneValue(subject.expected)
  const metadata = cloneValue(subject.metadata)
  const golden = cloneValue(subject.golden)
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
  // a stored output was built on, unless that output is the one to judge.
  const lacksText = chunks?.some(({ text }) => text === undefined)
  const standIn = golden?.actualOutput == null || isOutputStored ? golden?.retrievalContext : undefined
  const spanTree = spans ? toSpanTree(spans) : NONE
  return () => ({
    name,
    input,
    output,
    expected,
    metadata,
    golden,
    durationMs,
    metrics,
    attributes,
    spans: spanTree,
    toolCalls,
    unseen,
    seededTurns,
    retrieval: lacksText ? undefined : (retrieval ?? standIn ?? undefined),
    chunks,
    fixture,
    variant,
  })
}
