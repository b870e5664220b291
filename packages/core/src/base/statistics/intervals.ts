import { mean, sum } from './basics'

/** A 95% interval. */
export type Interval = [low: number, high: number]

export const Z = 1.959963984540054
/** Student's t for 1 to 9 degrees of freedom, where the series below is too rough. */
const SMALL_T = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157]

export function studentT(degrees: number): number {
  const terms = [
    Z,
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
    (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92_160,
  ]
  return SMALL_T[degrees - 1] ?? sum(terms.map((term, power) => term / degrees ** power))
}

/** Wilson's interval for a rate, which stays honest at 0%, at 100% and on a handful of cases. */
export function rateInterval(rate: number, cases: number): Interval {
  const weight = Z ** 2 / cases
  const centre = (rate + weight / 2) / (1 + weight)
  const margin = Math.sqrt(weight * rate * (1 - rate) + weight ** 2 / 4) / (1 + weight)
  return [rate === 0 ? 0 : centre - margin, rate === 1 ? 1 : centre + margin]
}

/** Student's interval for the mean of one value per case. One case has none. */
export function meanInterval(values: readonly number[]): Interval | undefined {
  if (values.length < 2) return undefined
  const centre = mean(values)
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1)
  const margin = studentT(values.length - 1) * Math.sqrt(variance / values.length)
  return Number.isFinite(margin) ? [centre - margin, centre + margin] : undefined
}

/** For the mean change of paired pass rates. Agresti and Min's two added pairs keep it wide on few cases. */
export function rateChangeInterval(changes: readonly number[]): Interval {
  const pairs = changes.length + 2
  const centre = sum(changes) / pairs
  const variance = (sum(changes.map((change) => change ** 2)) + 1) / pairs - centre ** 2
  const margin = Z * Math.sqrt(variance / pairs)
  // The added pairs pull towards zero, which must not leave the observed change outside.
  const observed = mean(changes)
  return [Math.max(-1, Math.min(observed, centre - margin)), Math.min(1, Math.max(observed, centre + margin))]
}
