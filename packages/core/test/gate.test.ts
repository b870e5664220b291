import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MAIN_ROWS, ROWS, SENSITIVITY_ROWS } from '../simulation/scenarios'
import { seeded, simulate } from '../simulation/simulate'
import { checkKey, type Measurements } from '../src'
import { baselineSchema, formatBaseline } from '../src/files/formats/baseline'
import { streakToConfirm } from '../src/verdict/gate/suspect'
import { mean, sum } from '../src/base/statistics/basics'
import { meanInterval, rateInterval } from '../src/base/statistics/intervals'
import { holm, permutationTest } from '../src/base/statistics/permutation'

fc.configureGlobal({ seed: 1 })

const flips = (worse: number, better: number) => [
  ...Array(worse).fill({ before: [1], after: [0] }),
  ...Array(better).fill({ before: [0], after: [1] }),
  { before: [1], after: [1] },
]

test.each([
  [5, 0, 0.03125],
  [7, 1, 0.03516],
  [10, 3, 0.04614],
  [209, 152, 0.00158],
])('%i worse and %i better give the one-sided McNemar p of %f', (worse, better, pValue) => {
  expect(permutationTest(flips(worse, better)).fell).toBeCloseTo(pValue, 5)
})

test('the permutation test agrees with listing every shuffle', () => {
  const runs = fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(
      fc.array(fc.record({ before: runs, after: runs }), { minLength: 1, maxLength: 3 }),
      (pairs) => {
        let totals = [0]
        for (const { before, after } of pairs) {
          const pooled = [...before, ...after]
          const draws = Array.from({ length: 2 ** pooled.length }, (_, bits) =>
            pooled.filter((_, index) => bits & (1 << index)),
          )
          totals = totals.flatMap((total) =>
            draws.filter(({ length }) => length === after.length).map((draw) => total + sum(draw)),
          )
        }
        const observed = sum(pairs.flatMap(({ after }) => after))
        expect(permutationTest(pairs).fell).toBeCloseTo(
          mean(totals.map((total) => Number(total <= observed))),
          9,
        )
        expect(permutationTest(pairs).rose).toBeCloseTo(
          mean(totals.map((total) => Number(total >= observed))),
          9,
        )
      },
    ),
  )
})

test('a very long sum is taken as normal', () => {
  // (50,310 − 50,000 − 0.5) / √25,000 = 1.9575 standard deviations.
  expect(permutationTest(flips(50_310, 49_690)).fell).toBeCloseTo(0.02515, 4)
})

test("Holm's correction steps down, and stops at the first miss", () => {
  expect(holm([0.02, 0.005, 0.01], 0.02)).toEqual([true, true, true])
  expect(holm([0.015, 0.005, 0.011], 0.02)).toEqual([false, true, false])
})

test('intervals match known values', () => {
  const rounded = (interval) => interval.map((bound) => Number(bound.toFixed(4)))
  expect(rounded(rateInterval(0.8, 10))).toEqual([0.4902, 0.9433])
  expect(rounded(meanInterval([1, 2, 3]))).toEqual([-0.4841, 4.4841])
  // Student's t with 11 degrees of freedom is 2.2010.
  expect(
    rounded(
      meanInterval(Array.from({ length: 12 }, (_, index) => (index % 2) * 2 * Math.sqrt(11) - Math.sqrt(11))),
    ),
  ).toEqual([-2.201, 2.201])
})

test.each([
  [5, 0, 0, 5],
  [5, 0, 40, 11],
  [5, 1, 40, 23],
  [1, 0, 1, 99],
  [1, 0, 200, 100],
])('with B = %i, j = %i and m = %i, K is %i', (runs, failures, noisyPairs, streak) => {
  expect(streakToConfirm(runs, failures, noisyPairs)).toBe(streak)
})

test('a baseline reads back as it was written', () => {
  const text = fc.string({ unit: 'binary' })
  const series = fc.record({
    kind: fc.constantFrom('assertion', 'score'),
    name: fc.oneof(text, fc.constantFrom('__proto__', 'constructor', '1')),
    values: fc.array(fc.constantFrom(0, 1), { minLength: 1 }),
    version: fc.option(text, { nil: undefined }),
  })
  const checks = fc
    .array(series)
    .map((all) => new Map(all.map((each) => [checkKey(each.kind, each.name), { ...each }])))
  const cases = fc.uniqueArray(
    fc.record({ id: text, fingerprint: text, runs: fc.constant(5), unchecked: fc.nat(5), checks }),
    {
      selector: ({ id }) => id,
      minLength: 1,
    },
  )
  fc.assert(
    fc.property(text, cases, (name, each) => {
      const written = formatBaseline({ evaluations: [{ file: 'a', name, cases: each }] } as Measurements)
      const [read] = baselineSchema.parse(JSON.parse(written)).evaluations
      expect(new Map(read.cases.map((one) => [one.id, one]))).toEqual(
        new Map(each.map((one) => [one.id, one])),
      )
    }),
  )
})

// `npm run simulate` has the full figures. With fewer trials, the bounds get two standard errors of room.
const TRIALS = 60
const quick = ROWS.filter(
  (row) =>
    (row.atMost ?? row.atLeast) &&
    ([1, 3].includes(row.cases) ||
      row.firstCases === 1 ||
      (MAIN_ROWS.includes(row) && /no change|broke|0\.9$|drifted/.test(row.name))),
)
test.each(quick)('simulated: $name, $cases cases', { timeout: 120_000 }, async (row) => {
  const { red } = await simulate(row, TRIALS)
  const room = (rate: number) => 2 * Math.sqrt((rate * (1 - rate)) / TRIALS)
  if (row.atMost) expect(red).toBeLessThanOrEqual(row.atMost + room(row.atMost))
  else expect(red).toBeGreaterThanOrEqual(row.atLeast! - room(row.atLeast!))
})

test(
  'the drop that the gate says it would catch is near the one that it catches',
  { timeout: 120_000 },
  async () => {
    const row = SENSITIVITY_ROWS.find(({ name }) => name === 'Baseline: as noisy as tau-bench')!
    const { stated } = await simulate(row, 20)
    const caught = async (scale: number) =>
      (await simulate({ ...row, change: row.times(1 - stated * scale) }, 100)).red
    expect(await caught(0.7)).toBeLessThan(0.8)
    expect(await caught(1.2)).toBeGreaterThan(0.8)
  },
)

test("the docs' worked example", () => {
  const pValue = (after: number[]) => permutationTest(Array(2).fill({ before: [1, 1, 1, 1, 1], after })).fell
  expect([pValue([0]), pValue([0, 1]), pValue([0, 1, 0])]).toEqual(
    [1 / 36, 4 / 49, 9 / 784].map((p) => expect.closeTo(p, 9)),
  )
})

test('the simulation draws evenly', () => {
  expect(mean(Array.from({ length: 10_000 }, seeded(1)))).toBeCloseTo(0.5, 1)
})
