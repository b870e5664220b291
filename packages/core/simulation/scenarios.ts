import type { Random, Scenario, Shape } from './simulate'

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value))
const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())

function passFail(kind: Shape['kind'], drawRate: (random: Random) => number): Shape {
  return {
    kind,
    create(random, isSteady) {
      const rate = isSteady ? 1 : drawRate(random)
      return () => Number(random() < rate)
    },
  }
}

/** 60% of cases always pass, 10% always fail, and 30% pass at a rate drawn from 0 to 1. */
function mixedRate(random: Random): number {
  const kind = random()
  return kind < 0.6 ? 1 : kind < 0.7 ? 0 : random()
}

const assertions = passFail('assertion', mixedRate)
const allFlaky = passFail('assertion', (random) => random())
const nearlySteady = passFail('assertion', () => 0.95)
/** GPT-4o on tau-bench's 50 airline tasks (Sierra, MIT): how many passed 0, 1, 2, 3 and 4 of 4 trials. */
const TAU_RATES = [14, 12, 10, 4, 10].flatMap((tasks, passes) => Array<number>(tasks).fill(passes / 4))
const tauBench = passFail('assertion', (random) => TAU_RATES[Math.floor(random() * TAU_RATES.length)] ?? 0)
const steady = passFail('assertion', () => 1)
const zeroOrOne = passFail('score', mixedRate)

const continuous: Shape = {
  kind: 'score',
  create(random, isSteady) {
    const [centre, spread] = [isSteady ? 0.85 : 0.4 + 0.55 * random(), 0.02 + 0.08 * random()]
    return () => clamp(centre + spread * normal(random), 0, 1)
  },
}

const oneToFive: Shape = {
  kind: 'score',
  create(random, isSteady) {
    const [centre, spread] = [isSteady ? 5 : 2 + 3 * random(), 0.2 + 0.5 * random()]
    return () => clamp(Math.round(centre + spread * normal(random)), 1, 5)
  },
}

const SHAPES = {
  assertions,
  'continuous scores': continuous,
  '0/1 scores': zeroOrOne,
  '1-to-5 scores': oneToFive,
}

export interface Row extends Scenario {
  name: string
  /** The share of red runs that is required. Rows with neither show a limit of the gate. */
  atMost?: number
  atLeast?: number
  /** The most trials that a case may cost. */
  maxTrials?: number
}

const everyRateTimes =
  (factor: number): Scenario['change'] =>
  (sample, _, random) =>
  () =>
    sample() * Number(random() < factor)
const everyScoreTimes =
  (factor: number): Scenario['change'] =>
  (sample) =>
  () =>
    sample() * factor
const oneBroke: Scenario['change'] = (sample, first) => (first ? () => 0 : sample)
const oneHalved: Scenario['change'] = (sample, first, random) =>
  first ? () => Number(random() < 0.5) : sample
const oneCollapsed: Scenario['change'] = (sample, first) => (first ? () => sample() * 0.2 : sample)

const WAYS = { Baseline: undefined, 'Baseline and --against': 'too', '--against alone': 'alone' } as const
type ByWay = [number | undefined, number | undefined, number | undefined]

/** A row for each way to gate. A bound of `undefined` requires nothing. */
function eachWay(
  name: string,
  scenario: Partial<Scenario>,
  bounds: { atMost?: ByWay; atLeast?: ByWay; maxTrials?: ByWay } = {},
): Row[] {
  return Object.entries(WAYS).map(([way, against], index) => ({
    name: `${way}: ${name}`,
    shape: assertions,
    cases: 200,
    ...scenario,
    against,
    atMost: bounds.atMost?.[index],
    atLeast: bounds.atLeast?.[index],
    maxTrials: bounds.maxTrials?.[index],
  }))
}

const RARELY = { atMost: [0.03, 0.03, 0.03] as ByWay }
const NOT_FOR_DRIFT = { atMost: [undefined, 0.03, 0.03] as ByWay }

/** The rule for a check that falls on every case of a small evaluation. */
const COLLAPSE_ROWS: Row[] = [false, true].flatMap((noReruns) => {
  const how = `--gate average${noReruns ? ', no re-runs' : ''}`
  const common = { mode: 'average' as const, noReruns, shape: assertions }
  return [
    ...[1, 5].flatMap((baselineTrials) =>
      [1, 3].map((firstCases) => ({
        ...common,
        name: `${how}, ${baselineTrials}-run baseline: ${firstCases} steady cases all broke, beside others`,
        cases: 20,
        evaluations: 3,
        checks: 3,
        baselineTrials,
        firstCases,
        change: () => () => 0,
        atLeast: 1,
      })),
    ),
    ...Object.entries(SHAPES).flatMap(([name, shape]) =>
      [1, 2, 3].map((cases) => ({
        ...common,
        name: `${how}: no change, ${name}`,
        shape,
        cases,
        atMost: 0.03,
      })),
    ),
    { ...common, name: `${how}: no change, every case flaky`, shape: allFlaky, cases: 1, atMost: 0.03 },
    // With one run a side, or many checks on single cases, only re-runs can tell luck from a fall.
    ...[
      { name: `${how}: no change, one-run baseline`, cases: 1, baselineTrials: 1 },
      { name: `${how}: no change, 10 evaluations of 3 checks`, cases: 1, evaluations: 10, checks: 3 },
      { name: `${how}: no change, 10 evaluations of 3 checks`, cases: 3, evaluations: 10, checks: 3 },
    ].map((row) => ({ ...common, ...row, atMost: noReruns ? undefined : 0.03 })),
  ]
})

/** The figures that the gate is built to reach. */
export const MAIN_ROWS: Row[] = [
  ...eachWay('no change', {}, { ...RARELY, maxTrials: [1.4, 1.7, 3.2] }),
  ...eachWay('one steady case broke', { change: oneBroke }, { atLeast: [0.99, 0.99, 0.99] }),
  ...eachWay('every rate × 0.9', { change: everyRateTimes(0.9) }, { atLeast: [0.98, 0.95, 0.94] }),
  ...eachWay('every rate × 0.95', { change: everyRateTimes(0.95) }, { atLeast: [0.72, 0.6, 0.52] }),
  ...eachWay(
    'one steady case passes half the time',
    { change: oneHalved },
    { atLeast: [undefined, 0.48, 0.45] },
  ),
  ...eachWay(
    'the same, with --repeat 3',
    { change: oneHalved, repeat: 3 },
    { atLeast: [undefined, 0.78, undefined] },
  ),
  ...eachWay('the model drifted × 0.8', { drift: everyRateTimes(0.8) }, NOT_FOR_DRIFT),
]

export const ROWS: Row[] = [
  ...MAIN_ROWS,
  ...eachWay('the model drifted × 0.95', { drift: everyRateTimes(0.95) }, NOT_FOR_DRIFT),
  ...eachWay('the model drifted on one case', { drift: oneBroke }, NOT_FOR_DRIFT),
  ...eachWay('the model drifted × 0.8, and one steady case broke', {
    drift: everyRateTimes(0.8),
    change: oneBroke,
  }),
  ...eachWay(
    'one continuous score fell to a fifth',
    { shape: continuous, change: oneCollapsed },
    { atLeast: [0.98, 0.98, 0.98] },
  ),
  ...eachWay(
    'continuous scores drifted × 0.9',
    { shape: continuous, drift: everyScoreTimes(0.9) },
    NOT_FOR_DRIFT,
  ),
  ...eachWay('no change, a steady suite', { shape: steady }, { atMost: [0, 0, 0], maxTrials: [1, 1, 2] }),
  ...eachWay('no change, as noisy as tau-bench', { shape: tauBench, cases: 50 }, RARELY),
  ...eachWay('every rate × 0.9, as noisy as tau-bench', {
    shape: tauBench,
    cases: 50,
    change: everyRateTimes(0.9),
  }),
  ...eachWay('no change', { cases: 20 }, RARELY),
  { name: 'Baseline: no change', shape: assertions, cases: 1000, atMost: 0.03 },
  ...eachWay('no change, every case flaky', { shape: allFlaky }, RARELY),
  ...eachWay('no change, every case passes 95%', { shape: nearlySteady }, RARELY),
  ...Object.entries(SHAPES).flatMap(([name, shape]) => [
    ...[1, 2, 3, 4, 5, ...(shape === assertions ? [] : [200])].flatMap((cases) =>
      eachWay(`no change, ${name}`, { shape, cases }, RARELY),
    ),
    ...eachWay(
      `no change, ${name}, 10 evaluations of 3 checks`,
      { shape, cases: 20, evaluations: 10, checks: 3 },
      RARELY,
    ),
  ]),
  { name: 'One-run baseline: no change', shape: assertions, cases: 200, baselineTrials: 1 },
  { name: 'One-run baseline: no change, every case flaky', shape: allFlaky, cases: 200, baselineTrials: 1 },
  ...COLLAPSE_ROWS,
]

/** Suites on which the drop that the gate says it would catch is checked. */
export const SENSITIVITY_ROWS: (Row & { times(factor: number): Scenario['change'] })[] = [
  ...[
    ...eachWay('assertions', {}),
    ...eachWay('as noisy as tau-bench', { shape: tauBench, cases: 50 }),
    ...eachWay('assertions', { cases: 20 }),
    ...eachWay('steady assertions', { shape: steady, cases: 10 }),
    ...eachWay('assertions, with --repeat 3', { cases: 50, repeat: 3 }),
  ].map((row) => ({ ...row, times: everyRateTimes })),
  ...eachWay('continuous scores', { shape: continuous, cases: 20 }).map((row) => ({
    ...row,
    times: everyScoreTimes,
  })),
]
