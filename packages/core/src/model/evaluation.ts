import { UsageError } from '../base/usage-error'
import { isRecord } from '../base/values/json'
import type { Dataset, Scenario } from './dataset'
import type { Evaluator, EvaluatorContext } from './evaluator'
import type { Turn } from './golden'
import { JUDGE_MODEL, type JudgeModel } from './judge-model'
import type { Part } from './media'
import { checkOptions, checkValue, required, rule, rules } from './option-rules'
import { COMPARISONS, type PairwiseJudge } from './pairwise-judge'
import type { TrialResult } from './records/trial-result'
import type { ReportEvaluator } from './report-evaluator'
import { MODEL_RULES, SETTING_RULES, type EvaluationSettings, type ModelSettings } from './settings'

type Awaitable<T> = T | PromiseLike<T>

/** What evaluators get of a task's return value: a stream is read to its end. */
type Drained<T> = T extends { bodyUsed: boolean; text(): Promise<string> }
  ? string
  : T extends AsyncIterable<infer Chunk>
    ? Chunk extends string
      ? string
      : Chunk[]
    : T

/** In a conversation the output is all the turns, not the task's last reply. */
type Evaluated<Input, Output> = [Input] extends [Scenario] ? Turn[] : Drained<Output>

/** The task's second argument. It leaves out `expected`, so that a task cannot cheat. */
export interface TaskContext<Metadata = unknown, Fixture = unknown, Variant = unknown> {
  /** Aborts on a timeout or an interruption. Pass it to `fetch` or your SDK. */
  signal: AbortSignal
  name: string
  metadata: Metadata
  /** Which run of this case it is, from 0. */
  trial: number
  fixture: Fixture
  /** This run's entry of `variants`. */
  variant: Variant
  /** A text input, split at a golden's placeholders into text, images and PDFs. */
  parts: Part[]
  /** In a conversation: all turns so far, which end with this input, and an id for that conversation. Else empty. */
  turns: Turn[]
  threadId: string
}

export interface SetupContext<Input = unknown, Expected = unknown, Metadata = unknown, Variant = unknown> {
  name: string
  input: Input
  expected: Expected
  metadata: Metadata
  trial: number
  variant: Variant
  signal: AbortSignal
}

interface TeardownContext<
  Input = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
> extends SetupContext<Input, Expected, Metadata> {
  /** `undefined` if `setup` failed. */
  fixture: Fixture | undefined
  /** The run as the report will hold it; `undefined` if it was interrupted. */
  result: TrialResult | undefined
}

export interface EvaluationOptions<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
  Variant = unknown,
>
  extends EvaluationSettings, ModelSettings {
  dataset: Dataset<Input, Expected, Metadata>
  /** Settings by name. The cases run under each, and each is compared with the first. */
  variants?: Record<string, Variant>
  /** Without it, the outputs that the dataset's goldens hold are judged. */
  task?: (
    input: NoInfer<Input>,
    context: NoInfer<TaskContext<Metadata, Fixture, Variant>>,
  ) => Awaitable<Output>
  evaluators?: readonly Evaluator<
    NoInfer<Input>,
    NoInfer<Evaluated<Input, Output>>,
    NoInfer<Expected>,
    NoInfer<Metadata>,
    NoInfer<Fixture>
  >[]
  /** Run once, on all the results. */
  reportEvaluators?: readonly ReportEvaluator[]
  /** Keys of the cases' metadata to break the results down by. Tags always do. */
  slices?: readonly string[]
  /** Judge each variant's outputs against the first variant's. */
  comparisons?: readonly PairwiseJudge[]
  /** Plays the user of multi-turn goldens. Default: `judge`. `false` replays their user turns instead. */
  simulator?: JudgeModel | false
  /** The most times that a simulated conversation calls the task. Default 10. */
  maxTurns?: number
  /** Stored with the report: the model, the prompt's version. */
  metadata?: Record<string, unknown>
  /** Default: the task function's name. */
  taskName?: string
  /** Before each run. Its value is the `fixture`. Write it above `task`, so that its type is inferred. */
  setup?: (context: NoInfer<SetupContext<Input, Expected, Metadata, Variant>>) => Awaitable<Fixture>
  /** Between the task and the evaluators. Change the context, or return the fields to replace. */
  prepareContext?: NoInfer<
    (
      context: EvaluatorContext<Input, Evaluated<Input, Output>, Expected, Metadata, Fixture>,
    ) => Awaitable<Partial<
      EvaluatorContext<Input, Evaluated<Input, Output>, Expected, Metadata, Fixture>
    > | void>
  >
  /** After each run, also after an error, a timeout or an interruption. */
  teardown?: NoInfer<(context: TeardownContext<Input, Expected, Metadata, Fixture>) => unknown>
  /** Once in each worker that runs the evaluation, before the first run. */
  beforeAll?: (context: { signal: AbortSignal }) => unknown
  /** Once in each worker that ran `beforeAll`, after the last run. */
  afterAll?: (context: { signal: AbortSignal }) => unknown
}

export interface Evaluation {
  name: string
  mode: 'run' | 'only' | 'skip'
  options: EvaluationOptions
  line?: number
  variant?: { of: string; name: string; value: unknown }
}

const EVALUATION_RULES = {
  dataset: required(rules.dataset),
  task: rules.function,
  evaluators: rules.evaluators,
  reportEvaluators: rules.evaluators,
  slices: rules.slices,
  comparisons: COMPARISONS,
  simulator: rule(
    `${JUDGE_MODEL.expected}; or false`,
    (value) => value === false || JUDGE_MODEL.accepts(value),
  ),
  maxTurns: rules.positiveCount,
  variants: rule(
    'an object with at least one named setting',
    (value) => isRecord(value) && Object.keys(value).length > 0,
  ),
  metadata: rules.record,
  taskName: rules.text,
  setup: rules.function,
  prepareContext: rules.function,
  teardown: rules.function,
  beforeAll: rules.function,
  afterAll: rules.function,
  ...SETTING_RULES,
  ...MODEL_RULES,
}

/**
 * Checks what a user passed, and drops its type parameters: the engine treats all values alike.
 * Each variant is an evaluation of its own, and so has its own verdict and baseline entry.
 */
export function defineEvaluations(name: string, given: unknown, mode: Evaluation['mode']): Evaluation[] {
  checkValue('The name of an evaluation', name, rules.text)
  const listed = isRecord(given) ? [given.evaluators, given.reportEvaluators].flat() : []
  if (listed.some((each) => COMPARISONS.accepts([each])))
    throw new UsageError(
      'BAD_OPTION',
      `evaluate("${name}"): pairwise() compares variants, so it belongs in "comparisons".`,
    )
  checkOptions(`evaluate("${name}")`, given, EVALUATION_RULES)
  const options = given as EvaluationOptions
  if (options.comparisons?.length && Object.keys(options.variants ?? {}).length < 2) {
    throw new UsageError(
      'BAD_OPTION',
      `evaluate("${name}"): "comparisons" needs two or more variants, as in variants: { old: …, new: … }. To compare two stored runs instead: npx evals compare --rubric "…"`,
    )
  }
  if (!options.variants) return [{ name, mode, options }]
  const numeric = Object.keys(options.variants).find((key) => /^(?:0|[1-9]\d*)$/.test(key))
  if (numeric !== undefined) {
    throw new UsageError(
      'BAD_OPTION',
      `evaluate("${name}"): JavaScript moves the key "${numeric}" to the front of "variants", and the others are compared with the first. Add a letter, as in "v${numeric}".`,
    )
  }
  return Object.entries(options.variants).map(([key, value]) => ({
    name: `${name} [${key}]`,
    mode,
    options,
    variant: { of: name, name: key, value },
  }))
}
