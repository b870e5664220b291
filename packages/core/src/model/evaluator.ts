import type { GoldenRecord } from './golden'
import type { JudgeModel } from './judge-model'
import { checkOptions, required, rules } from './option-rules'
import type { Chunk } from './records/chunk'
import type { SpanNode } from './records/span'
import type { ObservedToolCall } from './records/tool-call'
import type { Unseen } from './records/trial-result'
import type { EvaluatorSpec } from './registry'

/** What an evaluator knows about one run of one case. */
export interface EvaluatorContext<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
> {
  /** The case's name, or `Case N`. */
  name: string
  input: Input
  output: Output
  expected: Expected
  metadata: Metadata
  /** The task alone, without hooks, evaluators or failed attempts. */
  durationMs: number
  metrics: Record<string, number>
  attributes: Record<string, unknown>
  /** The spans that the task started, in order, each linked to its `parent` and `children`. */
  spans: readonly SpanNode[]
  /** From the model's replies, spans and `recordToolCall`; or, with no task, from the golden. */
  toolCalls: readonly ObservedToolCall[]
  /** Set if the task's requests or tool calls could not be observed, so that a count of 0 would mean nothing. */
  unseen?: Unseen
  /** In a conversation: how many of the output's first turns came from the golden, not from the task. */
  seededTurns?: number
  /** The text of the task's chunks, if each has some. With none known, the golden's `retrievalContext`, unless it belongs to another output. */
  retrieval?: readonly string[]
  /** What the task retrieved, best first, with any ids and scores. With no task, the golden's `retrievalContext`. */
  chunks?: readonly Chunk[]
  /** The whole record, if the case was made from a golden. */
  golden?: GoldenRecord
  /** This run's entry of `variants`. */
  variant?: unknown
  /** What `setup` returned. */
  fixture: Fixture
  /** Aborts when the evaluator times out or the run is interrupted. */
  signal: AbortSignal
}

/** A boolean is an assertion, a finite number a score, a string a label. */
export type ResultValue = boolean | number | string

export type SingleResult =
  | ResultValue
  | Record<string, never>
  | { value: ResultValue; reason?: string | undefined }
  | { pass?: boolean; score?: number; reason?: string | undefined }
  | { name: string; score: number | null; metadata?: unknown }
  | { score: number | null; metadata: unknown }

/** One result, or several by name. `{}` means that the evaluator does not apply. */
export type EvaluatorResult = SingleResult | { [name: string]: SingleResult }

/** The key under which `check()` says what its function returned. */
export const CHECK_RETURNED = Symbol.for('evals-runner.check-returned')

export interface EvaluatorTraits {
  /** Change it when the evaluator's meaning changes, so that old and new results are not compared. */
  version?: string | number
  /** Which way a score is better. Default `'higher'`. */
  direction?: 'higher' | 'lower'
  /** A change of this size or less does not count as a regression. */
  tolerance?: number
}

/** A function of one run. Its results take its name. */
export interface Evaluator<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
> extends EvaluatorTraits {
  (
    context: EvaluatorContext<Input, Output, Expected, Metadata, Fixture>,
  ): EvaluatorResult | PromiseLike<EvaluatorResult>
  /** Set on those that a dataset file can name. */
  spec?: EvaluatorSpec
  /** It has nothing to say about a case without `expected`. */
  needsExpected?: boolean
  /** Headers that a judge sends, so that they are masked even if it is never asked. */
  headers?: Record<string, string>
  /** A judge's version depends on its model. This throws if it has none that it can call. */
  versionWith?: (usual: JudgeModel | undefined) => string
}

interface EvaluatorDefinition<Input, Output, Expected, Metadata, Fixture> extends EvaluatorTraits {
  name: string
  evaluate: Evaluator<Input, Output, Expected, Metadata, Fixture>
}

const DEFINITION_RULES = {
  name: required(rules.text),
  evaluate: required(rules.function),
  version: {
    expected: 'a string or a number',
    accepts: (value: unknown) => /^(string|number)$/.test(typeof value),
  },
  direction: rules.oneOf('higher', 'lower'),
  tolerance: rules.amount,
}

/**
 * An evaluator with a name of your choice, and a version, direction or tolerance.
 * @example
 * const length = defineEvaluator({
 *   name: 'length',
 *   direction: 'lower',
 *   evaluate: ({ output }) => String(output).length,
 * })
 */
export function defineEvaluator<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
>(
  definition: EvaluatorDefinition<Input, Output, Expected, Metadata, Fixture>,
): Evaluator<Input, Output, Expected, Metadata, Fixture> {
  checkOptions('defineEvaluator()', definition, DEFINITION_RULES)
  const { name, evaluate, ...traits } = definition
  const evaluator: typeof evaluate = (context) => evaluate(context)
  return Object.assign(Object.defineProperty(evaluator, 'name', { value: name }), traits)
}
