import { UsageError } from '../base/usage-error'
import { parseDuration, type Duration } from '../model/duration'
import type { Evaluator } from '../model/evaluator'
import { checkOptions, required, rules } from '../model/option-rules'
import type { ScoredCall } from '../model/records/scored-call'
import { MAX_TIMEOUT_MS, MODEL_RULES, type ModelSettings } from '../model/settings'

/** Takes one scored call. The signal aborts when its time is up. */
export type Sink = (call: ScoredCall, options: { signal: AbortSignal }) => unknown

/** What evaluators get as `output`, once the caller has read it. */
export type Judged<Result> = Result extends { bodyUsed: boolean; text(): Promise<string> }
  ? string
  : Result extends { fullStream: unknown; textStream: unknown }
    ? Result extends { object: PromiseLike<infer Value> }
      ? Value
      : string
    : Result extends AsyncIterable<infer Chunk>
      ? [Chunk] extends [string | Uint8Array]
        ? string
        : Chunk[]
      : Result

export interface MonitorOptions<
  Args extends unknown[] = unknown[],
  Result = unknown,
  Input = Args[0],
  Output = Result,
> extends ModelSettings {
  /** Default: the function's name. */
  name?: string
  evaluators: readonly Evaluator<NoInfer<Awaited<Input>>, NoInfer<Judged<Output>>>[]
  /** The share of calls that are scored, from 0 to 1. Default 1. */
  sampleRate?: number
  /** How many calls are scored at once. Default 4. */
  concurrency?: number
  /** How many sampled calls may be unscored at once. Any more are dropped. Default 1,000. */
  maxPending?: number
  /** For each evaluator, and for the sink. Default 30 s. */
  timeout?: Duration
  sink?: Sink
  /** Gives the input, and may give a promise of it. Default: the first argument. */
  input?: (...args: Args) => Input
  /** Picks the part of the result that is judged, such as a stream in it. */
  output?: (result: Result) => Output
  /** The function calls `recordToolCall()` for every tool, so a call with none has used none. */
  recordsToolCalls?: boolean
}

export interface Settings extends MonitorOptions {
  name: string
  sampleRate: number
  concurrency: number
  maxPending: number
  timeoutMs: number
}

const RULES = {
  name: required(rules.text),
  evaluators: required(rules.evaluators),
  sampleRate: rules.rate,
  concurrency: rules.positiveCount,
  maxPending: rules.positiveCount,
  timeout: rules.duration,
  sink: rules.function,
  input: rules.function,
  output: rules.function,
  recordsToolCalls: rules.boolean,
  ...MODEL_RULES,
}

/** A judge's model and key are not looked for here, since an app is often built without them. */
export function settingsOf(given: MonitorOptions, functionName: string): Settings {
  const options = { ...given, name: given.name ?? functionName }
  checkOptions('monitor()', options, RULES)
  const { name, evaluators, sampleRate = 1, concurrency = 4, maxPending = 1000, timeout } = options
  const refuse = (problem: string): never => {
    throw new UsageError('BAD_OPTION', `monitor("${name}"): ${problem}`)
  }
  if (evaluators.length === 0) refuse('"evaluators" is empty, so nothing would be checked. Add one.')
  const comparing = evaluators.find(({ needsExpected }) => needsExpected)
  if (comparing)
    refuse(`${comparing.name} compares with "expected", which a live call does not have. Leave it out here.`)
  const timeoutMs = Math.min(parseDuration(timeout) ?? 30_000, MAX_TIMEOUT_MS)
  return { ...options, evaluators: [...evaluators], sampleRate, concurrency, maxPending, timeoutMs }
}
