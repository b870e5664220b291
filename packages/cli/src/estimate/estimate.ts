import { DEFAULT_CONCURRENCY, evaluationKey, greatest, groupDigits, plural, sum } from '@evals/core'
import { formatDollars, formatDuration } from '@evals/reporters'
import type { Config } from '../config/config'
import type { Job } from '../run/collect'
import { readPastTrials, type PastTrial } from './past-trials'

/** What running something may take, if every call is live and the gate re-runs nothing. */
export interface Estimate {
  calls: number
  /** `null` if a price is unknown. */
  dollars: number | null
  /** From start to end, at the concurrency that is set. */
  durationMs: number
  /** The trials' durations, added up. */
  workMs: number
  /** Cases that are new, or past what is read of the journals. They are taken to be like the others. */
  assumedCases: number
}

/** For each job; `null` if no stored run has any of its cases. */
export function estimateJobs(root: string, jobs: readonly Job[], config: Config): (Estimate | null)[] {
  const past = readPastTrials(root, jobs)
  return jobs.map(({ info, cases, settings }) => {
    const known = [...(past.get(evaluationKey(info))?.values() ?? [])]
    if (known.length === 0) return null
    const means = (key: keyof PastTrial): number[] =>
      known.map((trials) => sum(trials.map((trial) => trial[key] ?? 0)) / trials.length)
    const total = (key: keyof PastTrial): number =>
      (sum(means(key)) / known.length) * cases.length * info.repeat
    const atOnce = Math.min(
      limitOf(settings) ?? limitOf(config) ?? DEFAULT_CONCURRENCY,
      limitOf(config) ?? Infinity,
    )
    const workMs = total('durationMs')
    return {
      calls: Math.round(total('calls')),
      dollars: known.flat().some(({ dollars }) => dollars === null) ? null : total('dollars'),
      durationMs: Math.max(workMs / atOnce, greatest(means('durationMs'))),
      workMs,
      assumedCases: cases.length - known.length,
    }
  })
}

function limitOf({ concurrency }: { concurrency?: unknown }): number | undefined {
  return typeof concurrency === 'number' ? concurrency : undefined
}

export function describeEstimate(estimate: Estimate | null): string {
  if (!estimate) return 'No estimate: no stored run has a result for these cases.'
  const { assumedCases } = estimate
  const assumed =
    assumedCases > 0
      ? ` That takes ${plural(assumedCases, 'case')}, new or not looked up, to be like the rest.`
      : ''
  return `About ${figures(estimate)}.${assumed}`
}

export function describeTotal(estimates: readonly (Estimate | null)[], config: Config): string {
  const known = estimates.filter((estimate) => !!estimate)
  if (known.length === 0)
    return 'No estimate without a stored run. A few cases are enough: npx evals run --sample 5'
  const total = (key: keyof Estimate): number => sum(known.map((estimate) => estimate[key] ?? 0))
  const shared = total('workMs') / (limitOf(config) ?? DEFAULT_CONCURRENCY)
  const slowest = greatest(known.map(({ durationMs }) => durationMs))
  const text = figures({
    calls: total('calls'),
    dollars: known.some(({ dollars }) => dollars === null) ? null : total('dollars'),
    // Evaluations share the run's places, unless they bring more of their own.
    durationMs: Math.max(slowest, Math.min(shared, total('durationMs'))),
  })
  const unknown = estimates.length - known.length
  return unknown > 0
    ? `Estimate: at least ${text}. That leaves out ${plural(unknown, 'evaluation')} with no stored run.`
    : `Estimate: about ${text}, if every call is live.`
}

function figures({ calls, dollars, durationMs }: Pick<Estimate, 'calls' | 'dollars' | 'durationMs'>): string {
  const cost = dollars === null ? 'cost unknown (a model has no price)' : formatDollars(dollars)
  const time =
    durationMs < 120_000 ? formatDuration(durationMs) : `${groupDigits(Math.round(durationMs / 60_000))} min`
  return `${plural(calls, 'model call')}, ${cost}, ${time}`
}
