import { mean, ROUNDING } from '../../base/statistics/basics'
import { normalBelow } from '../../base/statistics/permutation'
import type { Detectable } from '../../model/records/comparison'
import { chanceToConfirm } from './duel'
import { DOUBT_BOUNDS, hasOnlyPassFail, lookSignificance } from './looks'
import type { Series } from './measurements'
import { DEFAULT_TOLERANCE } from './suspect'

// How large an even drop the gate would catch, with the normal curve for rule 2. The simulation checks it against the real gate.

const POWER = 0.8
const MORE_CASES = 2
const MORE_REPEATS = 3

/** What a check's record says of it. The last three are sums over its cases. */
export interface Noise {
  isPassFail: boolean
  isLowerBetter: boolean
  tolerance: number
  cases: number
  /** Per case. */
  trials: number
  means: number
  squares: number
  variances: number
}

export interface Setting {
  repeat: number
  /** The other side is the old code, which runs again with each look. */
  isPaired: boolean
  /** Suspects are tried in pairs with the old code, which can confirm a partial fall. */
  hasDuels: boolean
  /** The number of checks in the run that vary. */
  among: number
}

/** `undefined` if one trial a case cannot tell, or if it is a score that never varies, so that noise hides nothing. */
export function noiseOf(record: readonly Series[]): Noise | undefined {
  const [first] = record
  const repeated = record.filter(({ values }) => values.length > 1)
  if (!first || repeated.length * 2 < record.length) return undefined
  const isPassFail = record.every(hasOnlyPassFail)
  const share = record.length / repeated.length
  let [means, squares, variances, trials] = [0, 0, 0, 0]
  for (const { values } of repeated) {
    const centre = mean(values)
    const variance = values.reduce((all, value) => all + (value - centre) ** 2, 0) / (values.length - 1)
    means += share * Math.abs(centre)
    squares += share * Math.max(0, centre ** 2 - variance / values.length)
    variances += share * variance
    trials += values.length / repeated.length
  }
  if (means <= ROUNDING || (first.kind === 'score' && !isPassFail && variances <= ROUNDING)) return undefined
  const isLowerBetter = first.direction === 'lower'
  const { tolerance = 0 } = first
  return { isPassFail, isLowerBetter, tolerance, cases: record.length, trials, means, squares, variances }
}

export function detectableDrop(noise: Noise, setting: Setting): Detectable {
  const { cases, means, squares, variances } = noise
  const larger = {
    ...noise,
    cases: cases * MORE_CASES,
    means: means * MORE_CASES,
    squares: squares * MORE_CASES,
    variances: variances * MORE_CASES,
  }
  const repeat = setting.repeat * MORE_REPEATS
  return {
    drop: leastDrop(noise, setting),
    moreCases: { cases: larger.cases, drop: leastDrop(larger, setting) },
    moreRepeats: { repeat, drop: leastDrop(noise, { ...setting, repeat }) },
  }
}

/** Many evaluations of one file often have the same figures. */
const known = new Map<string, number>()
const MAX_KNOWN = 1000

/** As a share of the mean. 1 if no smaller drop would do. */
function leastDrop(noise: Noise, setting: Setting): number {
  const key = JSON.stringify([noise, setting])
  const found = known.get(key)
  if (found !== undefined) return found
  const bounds = [lookSignificance(noise.isPassFail) / setting.among, ...DOUBT_BOUNDS].map(normalQuantile)
  let [low, high] = [0.0005, 1]
  while (high / low > 1.02) {
    const middle = Math.sqrt(low * high)
    const missed = (1 - powerAt(middle, noise, setting, bounds)) * (1 - powerOfDuels(middle, noise, setting))
    if (1 - missed >= POWER) high = middle
    else low = middle
  }
  if (known.size === MAX_KNOWN) known.clear()
  known.set(key, Number(high.toPrecision(2)))
  return known.get(key) as number
}

/** How many standard deviations leave that chance above them. */
function normalQuantile(chance: number): number {
  let [low, high] = [0, 8]
  while (high - low > 1e-3) {
    if (normalBelow(-(low + high) / 2) > chance) low = (low + high) / 2
    else high = (low + high) / 2
  }
  return high
}

let draws: number[][] | undefined

/** Evenly spread draws of the baseline's luck, and of each look's. They are the same every time. */
function spreadDraws(): number[][] {
  const steps = [2, 3, 5, 7, 11, 13].map(Math.sqrt)
  return Array.from({ length: 256 }, (_, index) => {
    const even = steps.map((step) => (0.5 + step * (index + 1)) % 1)
    return [0, 2, 4].flatMap((at) => {
      const radius = Math.sqrt(-2 * Math.log(even[at] as number))
      const angle = 2 * Math.PI * (even[at + 1] as number)
      return [radius * Math.cos(angle), radius * Math.sin(angle)]
    })
  })
}

function powerOfDuels(drop: number, noise: Noise, { repeat, isPaired, hasDuels }: Setting): number {
  const { cases, means, variances, tolerance } = noise
  const amongMany = (count: number, suspected: number, losing: number, winning: number): number =>
    1 - (1 - suspected * chanceToConfirm(losing, winning, Math.max(1, count * suspected))) ** count
  if (!hasDuels) return 0
  // Roughly, the cases that always pass. A flaky one is soon cleared by a lucky pair.
  if (noise.isPassFail)
    return noise.isLowerBetter
      ? 0
      : amongMany(Math.max(0, means - 2 * variances), 1 - (1 - drop) ** repeat, drop, 0)
  // A small fall in a score makes a suspect only beside a single trial of the old code.
  if (!isPaired || repeat > 1) return 0
  const [level, spread] = [means / cases, Math.sqrt((2 * variances) / cases)]
  const margin = tolerance || DEFAULT_TOLERANCE * level
  const losing = normalBelow((drop * level - margin) / spread)
  return amongMany(cases, losing, losing, normalBelow((-drop * level - margin) / spread))
}

function powerAt(
  drop: number,
  noise: Noise,
  { repeat, isPaired }: Setting,
  [red = 0, ...doubts]: number[],
): number {
  const { means, squares, variances, isPassFail, isLowerBetter } = noise
  const varianceAfter = (share: number): number => {
    const kept = isLowerBetter ? 1 + share : 1 - share
    return Math.max(0, isPassFail ? kept * means - kept ** 2 * squares : kept ** 2 * variances)
  }
  const isCaught = (luck: readonly number[]): boolean => {
    for (let look = 1, total = 0; ; look++) {
      const [after, before] = [repeat * look, isPaired ? repeat * look : noise.trials]
      total += luck[look] as number
      const ofLooks = Math.sqrt((varianceAfter(drop) + (isPaired ? variances : 0)) / after / look) * total
      const fall =
        drop * means + ofLooks + (isPaired ? 0 : Math.sqrt(variances / before) * (luck[0] as number))
      // The test's own idea of the noise grows with the fall that it sees.
      const seen = Math.min(1, Math.max(0, fall / means))
      const [spread, weight] = [varianceAfter(seen), 1 / after + 1 / before]
      const between = (seen ** 2 * squares + variances / before + spread / after) / weight
      const pooled = ((before - 1) * variances + (after - 1) * spread + between) / (before + after - 1)
      const distance = (fall - (isPassFail ? weight / 2 : 0)) / Math.sqrt(pooled * weight)
      if (fall <= noise.tolerance * noise.cases) return false
      if (distance >= red) return true
      if (!(distance >= (doubts[look - 1] ?? Infinity))) return false
    }
  }
  draws ??= spreadDraws()
  return draws.filter(isCaught).length / draws.length
}
