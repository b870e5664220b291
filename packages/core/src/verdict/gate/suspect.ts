import { greatest, least, range, ROUNDING, sum } from '../../base/statistics/basics'
import { plural } from '../../base/wording'
import {
  CHECKED,
  rerunsOf,
  upwards,
  valuesIn,
  type MeasuredCase,
  type Purpose,
  type Series,
} from './measurements'

const STEADY_SHARE = 0.8
export const DEFAULT_TOLERANCE = 0.05
const STREAK = { least: 5, most: 100 }
/** A noisy pair may raise a false alarm once in this many runs, shared among all such pairs. */
const ODDS = 100
const FORGIVEN = 2

/** How noisy the baseline is. It is the whole file's, so that every shard decides alike. */
export interface Noise {
  /** Case–check pairs whose trials disagree, or that have one trial and so might. */
  noisyPairs: number
  /** This check's range within a case, averaged over cases. */
  typicalRange: number
}

/** A case that looks worse on one check. Further trials confirm or clear it. */
export interface Suspect {
  readonly testCase: MeasuredCase
  readonly key: string
  readonly series: Series
  /** `'drift'`: the old code is as bad. `'unanswered'`: the old code errored. */
  readonly state: 'open' | 'confirmed' | 'cleared' | 'drift' | 'unanswered'
  /** What its next trials are for. */
  readonly needs: readonly Purpose[]
  /** The fewest rounds of those that could still confirm it. */
  readonly missing: number
  /** Completes "confirmed by …". */
  readonly evidence: string
  /** The values that its further trials gave. Only pairs have any `before`. */
  readonly found: { before?: readonly number[]; after: readonly number[] }
  /** Whether these values are clearly worse than its record. */
  isBad(values: readonly number[]): boolean
}

/** A suspect that enough bad trials in a row confirm. */
class Streak implements Suspect {
  readonly needs = ['confirm'] as const
  #state: Suspect['state'] = 'open'
  #taken = 0
  readonly #values: number[]
  #forgiven: number

  constructor(
    readonly testCase: MeasuredCase,
    readonly key: string,
    readonly series: Series,
    /** How many bad values confirm it. */
    readonly streak: number,
    readonly isBad: (values: readonly number[]) => boolean,
    forgiven = 0,
  ) {
    this.#values = [...series.values]
    this.#forgiven = forgiven
    if (!isBad(this.#values)) this.#state = 'cleared'
    else if (this.#values.length >= streak) this.#state = 'confirmed'
  }

  get state(): Suspect['state'] {
    const reruns = rerunsOf(this.testCase, 'confirm')
    while (this.#state === 'open' && this.#taken < reruns.length) {
      const rerun = reruns[this.#taken++]
      if (rerun) this.#add(rerun)
    }
    return this.#state
  }

  get missing(): number {
    return this.state === 'open' ? this.streak - this.#values.length : 0
  }

  get evidence(): string {
    const [bad, all] = [this.#values.length, this.series.values.length + this.found.after.length]
    return all > bad ? `${bad} of ${plural(all, 'run')}` : plural(bad, 'run')
  }

  get found(): Suspect['found'] {
    return { after: valuesIn(rerunsOf(this.testCase, 'confirm').slice(0, this.#taken), this.key) }
  }

  #add(rerun: ReadonlyMap<string, number>): void {
    // An unchecked trial clears nothing: it is as bad as the last.
    const value = rerun.get(CHECKED) === 0 ? this.#values.at(-1) : rerun.get(this.key)
    if (value !== undefined && this.isBad([...this.#values, value])) this.#values.push(value)
    else if (this.#forgiven-- <= 0) this.#state = 'cleared'
    if (this.#values.length >= this.streak) this.#state = 'confirmed'
  }
}

export const allFailed = (values: readonly number[]): boolean => values.every((value) => value === 0)

/** How far a score may move before it counts, unless its evaluator says. */
export function toleranceAt(value: number, { tolerance }: Series): number {
  return tolerance ?? DEFAULT_TOLERANCE * Math.abs(value)
}

/** Whether some new values are all clearly worse than `before`. `undefined` if that failed too often to tell. */
export function badnessAgainst(before: Series, after: Series, noise: Noise): Suspect['isBad'] | undefined {
  const { values } = before
  if (after.kind === 'assertion')
    return sum(values) < STEADY_SHARE * values.length - ROUNDING ? undefined : allFailed
  const worst = least(upwards(values, after))
  return (fresh) =>
    worst - greatest(upwards(fresh, after)) >
    toleranceAt(worst, after) + Math.max(range(fresh), noise.typicalRange) + ROUNDING
}

/** Rule 1: a case that the baseline has got worse. */
export function suspectOfWorsening(
  testCase: MeasuredCase,
  key: string,
  { before, after }: { before: Series; after: Series },
  noise: Noise,
): Suspect | undefined {
  const isBad = badnessAgainst(before, after, noise)
  if (!isBad?.(after.values)) return undefined
  const trials = before.values.length
  const failures = after.kind === 'assertion' ? trials - sum(before.values) : 0
  // Nothing in the baseline ever wavered, so a lucky re-run is no proof of innocence.
  const forgiven = noise.noisyPairs === 0 && trials >= STREAK.least ? FORGIVEN : 0
  return new Streak(
    testCase,
    key,
    after,
    streakToConfirm(trials, failures, noise.noisyPairs),
    isBad,
    forgiven,
  )
}

/** Rule 3: an assertion with no history fails. */
export function suspectOfFailing(testCase: MeasuredCase, key: string, series: Series): Suspect | undefined {
  const { kind, values } = series
  return kind === 'assertion' && allFailed(values)
    ? new Streak(testCase, key, series, STREAK.least, allFailed)
    : undefined
}

/** The least K with C(B+K, B) / C(K+j, j) ≥ 100·m: the odds against all K bad trials falling on the new side by luck. */
export function streakToConfirm(baselineTrials: number, failures: number, noisyPairs: number): number {
  for (let streak = STREAK.least; streak < STREAK.most; streak++) {
    let odds = 1
    for (let index = failures + 1; index <= baselineTrials; index++) odds *= (streak + index) / index
    if (odds >= ODDS * noisyPairs - ROUNDING) return streak
  }
  return STREAK.most
}
