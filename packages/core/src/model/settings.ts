import { isRecord } from '../base/values/json'
import { parseDuration, type Duration } from './duration'
import { JUDGE_MODEL, type JudgeModel } from './judge-model'
import { rule, rules } from './option-rules'
import { PRICES, type Prices } from './prices'

export interface Threshold {
  /** The least share of runs that must pass, from 0 to 1. */
  passRate?: number
  /** The least mean of each named score; the greatest, for a score whose direction is `'lower'`. */
  scores?: Record<string, number>
  /** The least pass rate of each slice. */
  perSlice?: number
  /** The least pass rate of each case, over its repeats. */
  perCase?: number
  /** The least value of each named figure of a report evaluator, such as `f1` or `kappa`. */
  figures?: Record<string, number>
}

export type Concurrency = number | 'auto'

/** What a flag, an `evaluate` option and the config can each set. */
export interface EvaluationSettings {
  /** Runs per case. Default 1. */
  repeat?: number
  /** The most runs in flight at once. `'auto'` grows until the provider pushes back. Default 10. */
  concurrency?: Concurrency
  /** For each task and each evaluator. Default 60 s. */
  timeout?: Duration
  /** For each hook, and for loading a file. Default: `timeout`, and at least 60 s for what runs only once. */
  hookTimeout?: Duration
  /** Further attempts at a task or evaluator that throws. Default: two, for HTTP 429, 503 and 529 only. */
  retries?: number
  /** Without it, every assertion must pass. A number is a pass rate. */
  threshold?: number | Threshold
}

export const SETTING_RULES = {
  repeat: rules.positiveCount,
  concurrency: rule(
    `${rules.positiveCount.expected}, or 'auto'`,
    (value) => value === 'auto' || rules.positiveCount.accepts(value),
  ),
  timeout: rules.duration,
  hookTimeout: rules.duration,
  retries: rules.count,
  threshold: rules.threshold,
}

/** What the config and an `evaluate` option can set, and no flag. */
export interface ModelSettings {
  /** The model of every judge that names none, and of the simulated user. */
  judge?: JudgeModel
  /** Add to the built-in prices, or replace them. */
  prices?: Prices
}

export const MODEL_RULES = { judge: JUDGE_MODEL, prices: PRICES }

export interface RateLimit {
  requestsPerMinute?: number
  tokensPerMinute?: number
}

/** By host, with or without its port. All of a host's models share its limit. */
export type RateLimits = Record<string, RateLimit>

export const RATE_LIMITS = rule(
  "limits above 0 by host, such as { 'api.openai.com': { requestsPerMinute: 500, tokensPerMinute: 30000 } }",
  (value) =>
    isRecord(value) && Object.entries(value).every(([host, limit]) => isHost(host) && isRateLimit(limit)),
)

/** As a URL would spell it, or it would never match. */
function isHost(text: string): boolean {
  return (
    !text.includes('*') &&
    ['http', 'https'].every(
      (scheme) => URL.canParse(`${scheme}://${text}`) && new URL(`${scheme}://${text}`).host === text,
    )
  )
}

function isRateLimit(limit: unknown): boolean {
  const entries = isRecord(limit) ? Object.entries(limit).filter(([, amount]) => amount !== undefined) : []
  return (
    entries.length > 0 &&
    entries.every(
      ([key, amount]) =>
        /^(?:requests|tokens)PerMinute$/.test(key) && rules.amount.accepts(amount) && amount !== 0,
    )
  )
}

export const DEFAULT_CONCURRENCY = 10
export const DEFAULT_TIMEOUT_MS = 60_000
/** Node fires a longer timer at once. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1

export interface ResolvedSettings {
  repeat: number
  /** The evaluation's own limit. The run's limit applies as well. */
  concurrency?: Concurrency
  timeoutMs: number
  trialHookTimeoutMs: number
  /** For loading a file, `beforeAll` and `afterAll`. */
  onceTimeoutMs: number
  retries?: number
  threshold?: Threshold
}

/** What `evals compare` was asked. Each takes the place of what the eval files say. */
export interface Comparing {
  rubric?: string
  judge?: JudgeModel
}

export interface SettingLayers {
  flags?: EvaluationSettings & { comparing?: Comparing }
  config?: EvaluationSettings
}

/** A flag beats the evaluation's own option, which beats the config. */
export function resolveSettings(
  own: EvaluationSettings,
  { flags = {}, config = {} }: SettingLayers,
): ResolvedSettings {
  const pick = <Key extends keyof EvaluationSettings>(key: Key): EvaluationSettings[Key] =>
    flags[key] ?? own[key] ?? config[key]
  const limit = (key: 'timeout' | 'hookTimeout', fallback: number): number =>
    Math.min(parseDuration(pick(key)) ?? fallback, MAX_TIMEOUT_MS)
  const timeoutMs = limit('timeout', DEFAULT_TIMEOUT_MS)
  // `--threshold` can only give a pass rate, so it must not drop the score thresholds.
  const threshold = { ...asThreshold(own.threshold ?? config.threshold), ...asThreshold(flags.threshold) }
  return {
    repeat: pick('repeat') ?? 1,
    concurrency: own.concurrency,
    timeoutMs,
    trialHookTimeoutMs: limit('hookTimeout', timeoutMs),
    onceTimeoutMs: limit('hookTimeout', Math.max(timeoutMs, DEFAULT_TIMEOUT_MS)),
    retries: pick('retries'),
    threshold: pick('threshold') === undefined ? undefined : threshold,
  }
}

function asThreshold(threshold: EvaluationSettings['threshold']): Threshold | undefined {
  return typeof threshold === 'number' ? { passRate: threshold } : threshold
}
