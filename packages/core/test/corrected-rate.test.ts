import { expect, test } from 'vitest'
import { coverageOf, LEAST_COVERAGE, type Setting } from '../simulation/corrected-rate'
import {
  bestWeight,
  correctedRate,
  predictionPowered,
  type Judged,
} from '../src/base/statistics/prediction-powered'

const times = (count: number, judged: Judged): Judged[] => Array(count).fill(judged)
const near = (rate: number, low: number, high: number) => ({
  rate: expect.closeTo(rate, 6),
  low: expect.closeTo(low, 6),
  high: expect.closeTo(high, 6),
})

test("gives the figures of the method's authors", () => {
  const sample = [...times(54, [1, 1]), ...times(6, [1, 0]), ...times(12, [0, 1]), ...times(28, [0, 0])]
  const rest = { count: 1000, passed: 700 }

  expect(predictionPowered(sample, rest, 1)).toEqual(near(0.64, 0.552919, 0.727081))
  expect(bestWeight(sample, rest)).toBeCloseTo(0.618564, 6)
  expect(correctedRate(sample, rest)).toEqual(near(0.624743, 0.547393, 0.702093))
})

test.each([
  ['no failure', times(50, [1, 1]), { count: 500, passed: 500 }],
  ['no pass', times(50, [0, 0]), { count: 500, passed: 0 }],
  ['no other output', times(50, [1, 1]), { count: 0, passed: 0 }],
  ['an estimate above 1', [...times(29, [1, 0]), [1, 1]], { count: 500, passed: 500 }],
  ['one label', times(1, [1, 1]), { count: 0, passed: 0 }],
])('with %s, the interval has a width and stays within 0 and 1', (_, sample, rest) => {
  const { rate, low, high } = correctedRate(sample as Judged[], rest)

  expect([0, low, rate, high, 1]).toEqual([0, low, rate, high, 1].sort((a, b) => a - b))
  expect(high - low).toBeGreaterThan(0.05)
})

test.each(['good', 'useless', 'always passes'] as Setting['judge'][])(
  'with 50 labels and a judge that is %s, it covers',
  (judge) => {
    for (const [seed, rate] of [0.5, 0.8, 0.95].entries())
      expect(coverageOf({ rate, judge, labels: 50, unlabelled: 1000 }, 3000, seed).coverage).toBeGreaterThan(
        LEAST_COVERAGE,
      )
  },
)

test('a good judge narrows the interval, and a useless one does not widen it', () => {
  const widthWith = (judge) => coverageOf({ rate: 0.7, judge, labels: 50, unlabelled: 1000 }, 300, 1).width
  const alone = widthWith('always passes')

  expect(widthWith('good')).toBeLessThan(alone * 0.75)
  expect(widthWith('useless')).toBeLessThanOrEqual(alone)
})
