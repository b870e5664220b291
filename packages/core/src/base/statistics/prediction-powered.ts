import { sum } from './basics'
import { studentT, Z } from './intervals'

/** What a person and a judge said of one output, each from 0 (fail) to 1 (pass). */
export type Judged = readonly [person: number, judge: number]

/** The judge's verdicts on the outputs that are not in the labelled sample. */
interface Unlabelled {
  count: number
  passed: number
}

export interface Estimate {
  rate: number
  low: number
  high: number
}

const CORNERS: Judged[] = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
]
/** Below either, the normal interval is too narrow too often. */
const [LARGE_SAMPLE, LARGE_CORNER] = [100, 5]

/** PPI++ (Angelopoulos, Duchi and Zrnic, 2023) with its normal interval. `weight` is how far the judge is trusted. */
export function predictionPowered(
  sample: readonly Judged[],
  rest: Unlabelled,
  weight = bestWeight(sample, rest),
  quantile = Z,
): Estimate {
  const restRate = rest.count > 0 ? rest.passed / rest.count : 0
  const errors = sample.map(([person, judge]) => person - weight * judge)
  const bias = sum(errors) / sample.length
  const ofSample = sum(errors.map((error) => (error - bias) ** 2)) / sample.length ** 2
  const ofRest = rest.count > 0 ? (weight ** 2 * restRate * (1 - restRate)) / rest.count : 0
  const [rate, margin] = [weight * restRate + bias, quantile * Math.sqrt(ofSample + ofRest)]
  return { rate, low: rate - margin, high: rate + margin }
}

/** The weight that gives the narrowest interval. It is 0 for a judge that tells nothing. */
export function bestWeight(sample: readonly Judged[], rest: Unlabelled): number {
  const size = sample.length
  const [people, judge] = [sum(sample.map(([person]) => person)), sum(sample.map(([, verdict]) => verdict))]
  const covariance =
    sum(sample.map(([person, verdict]) => person * verdict)) / size - (people * judge) / size ** 2
  const [all, passed] = [size + rest.count, judge + rest.passed]
  const variance = (passed * (1 - passed / all)) / (all - 1)
  return rest.count > 0 && variance > 0 ? clamp(covariance / ((1 + size / rest.count) * variance)) : 0
}

/**
 * The pass rate that people would give, from a random sample. A small sample may hold no disagreement or no failure,
 * and so no variance. Its interval is worked out with one more output of each kind, as Agresti and Coull's is,
 * and with Student's t, since the weight was fitted to the same sample.
 */
export function correctedRate(sample: readonly Judged[], rest: Unlabelled): Estimate {
  const weight = bestWeight(sample, rest)
  const plain = predictionPowered(sample, rest, weight)
  const isLarge =
    sample.length >= LARGE_SAMPLE &&
    CORNERS.every(([a, b]) => sample.filter(([c, d]) => a === c && b === d).length >= LARGE_CORNER)
  const { low, high } = isLarge
    ? plain
    : predictionPowered([...sample, ...CORNERS], rest, weight, studentT(sample.length + 1))
  return {
    rate: clamp(plain.rate),
    low: clamp(Math.min(low, plain.rate)),
    high: clamp(Math.max(high, plain.rate)),
  }
}

function clamp(value: number): number {
  return Math.min(1, Math.max(0, value))
}
