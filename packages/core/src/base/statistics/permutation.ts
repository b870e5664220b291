import { greatest, least, mean, range, ROUNDING, sum } from './basics'
import { isAtMost } from './limits'

/** One case's trials on each side. */
interface Pair {
  before: readonly number[]
  after: readonly number[]
}

/** The chance of a result at least this low, and at least this high, if nothing changed. */
export interface Tails {
  fell: number
  rose: number
}

/** Chances by whole number, from `start` up. */
interface Distribution {
  start: number
  chances: Float64Array
}

const MAX_OPERATIONS = 2e8
const NEGLIGIBLE = 1e-18

/**
 * The paired permutation test: how the sum of the `after` values compares with every way of
 * shuffling each case's trials between the sides. With one 0-or-1 trial a side, it is McNemar's test.
 * It is exact, with no random draws, until the sum is so long that it is normal anyway.
 */
export function permutationTest(pairs: readonly Pair[]): Tails {
  const moving = pairs.filter(({ before, after }) => range([...before, ...after]) > ROUNDING)
  if (moving.length === 0) return { fell: 1, rose: 1 }
  const draws = onGrid(moving)
  const observed = sum(draws.map(({ observed: each }) => each))
  const deviation = Math.sqrt(sum(draws.map(varianceOf)))

  const kinds = new Map(draws.map((draw) => [draw.key, draw]))
  const operations =
    sum(Array.from(kinds.values(), ({ values, size, top }) => values.length * size * size * top)) +
    sum(draws.map(({ values, size, top }) => Math.min(size * top + 1, values.length ** size))) *
      deviation *
      12
  if (operations > MAX_OPERATIONS) {
    const expected = sum(draws.map(({ values, size }) => size * mean(values)))
    return {
      fell: normalBelow((observed + 0.5 - expected) / deviation),
      rose: normalBelow((expected - observed + 0.5) / deviation),
    }
  }

  const sums = new Map(Array.from(kinds, ([key, draw]) => [key, subsetSums(draw)]))
  let total: Distribution = { start: 0, chances: Float64Array.of(1) }
  for (const { key } of draws) total = add(total, sums.get(key) as Float64Array)
  const at = observed - total.start
  const tail = (chances: Float64Array): number =>
    Math.min(
      1,
      chances.reduce((a, b) => a + b, 0),
    )
  return {
    fell: tail(total.chances.subarray(0, Math.max(0, at + 1))),
    rose: tail(total.chances.subarray(Math.max(0, at))),
  }
}

/** Drawing `size` of a case's pooled `values`, which range from 0 to `top`. */
interface Draw {
  key: string
  values: number[]
  size: number
  top: number
  observed: number
}

/** Whole numbers make the sums countable. Rounding treats both sides alike, so the test stays valid. */
function onGrid(pairs: readonly Pair[]): Draw[] {
  const pooled = pairs.map(({ before, after }) => [...before, ...after])
  const widest = greatest(pooled.map(range))
  const steps = Math.max(16, Math.floor(8192 / sum(pairs.map(({ after }) => after.length ** 2))))
  const isWhole = widest <= steps && pooled.every((values) => values.every(Number.isInteger))
  const scale = isWhole ? 1 : steps / widest
  return pairs.map(({ after }, index) => {
    const own = pooled[index] as number[]
    const floor = least(own)
    const toGrid = (value: number): number => Math.round((value - floor) * scale)
    const values = own.map(toGrid).sort((a, b) => a - b)
    const size = after.length
    return {
      key: `${size} of ${values.join()}`,
      values,
      size,
      top: greatest(values),
      observed: sum(after.map(toGrid)),
    }
  })
}

function varianceOf({ values, size }: Draw): number {
  const centre = mean(values)
  return (
    (mean(values.map((value) => (value - centre) ** 2)) * size * (values.length - size)) / (values.length - 1)
  )
}

function subsetSums({ values, size, top }: Draw): Float64Array {
  // By how many are drawn so far, the chance of each sum.
  const rows = Array.from({ length: size + 1 }, (_, drawn) => new Float64Array(drawn * top + 1))
  rows[0]?.fill(1)
  values.forEach((value, index) => {
    for (let drawn = Math.min(index, size - 1); drawn >= 0; drawn--) {
      const [row, next] = [rows[drawn], rows[drawn + 1]] as [Float64Array, Float64Array]
      const pick = Math.min(1, (size - drawn) / (values.length - index))
      row.forEach((chance, total) => {
        next[total + value] = (next[total + value] as number) + chance * pick
        row[total] = chance * (1 - pick)
      })
    }
  })
  return rows[size] as Float64Array
}

function add({ start, chances }: Distribution, other: Float64Array): Distribution {
  const result = new Float64Array(chances.length + other.length - 1)
  other.forEach((weight, shift) => {
    if (weight === 0) return
    for (let index = 0; index < chances.length; index++) {
      result[index + shift] = (result[index + shift] as number) + (chances[index] as number) * weight
    }
  })
  const matters = (chance: number): boolean => chance > NEGLIGIBLE
  const first = result.findIndex(matters)
  return { start: start + first, chances: result.subarray(first, result.findLastIndex(matters) + 1) }
}

/** The normal distribution function, by Abramowitz and Stegun's formula 26.2.17. */
export function normalBelow(z: number): number {
  const t = 1 / (1 + 0.2316419 * Math.abs(z))
  const series =
    t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))))
  const tail = (Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)) * series
  return z < 0 ? tail : 1 - tail
}

/** Holm's correction: which of these p-values count, if the chance of any false alarm is to stay under `level`. */
export function holm(pValues: readonly number[], level: number): boolean[] {
  const sorted = pValues.toSorted((a, b) => a - b)
  const firstMiss = sorted.find((p, rank) => !isAtMost(p, level / (sorted.length - rank))) ?? Infinity
  return pValues.map((p) => p < firstMiss)
}
