import { mean } from '../src/base/statistics/basics'
import type { CheckKind, GateMode } from '../src/model/records/comparison'
import { Gate } from '../src/verdict/gate/gate'
import { addRerun, checkKey, type MeasuredCase, type Measurements } from '../src/verdict/gate/measurements'
import { OldCode } from '../src/verdict/gate/old-code'

// Invents models with known behaviour, and counts how often the real gate goes red on them.

export type Random = () => number
/** One check of one case: each call is another run. */
export type Sampler = () => number

export interface Shape {
  kind: CheckKind
  /** Makes one case. A steady one is at its best on every run, or for a score near it. */
  create(random: Random, isSteady: boolean): Sampler
}

export interface Scenario {
  shape: Shape
  cases: number
  evaluations?: number
  checks?: number
  baselineTrials?: number
  repeat?: number
  mode?: GateMode
  /** With `--against`: beside the baseline, or with none. */
  against?: 'too' | 'alone'
  /** As in `diff` and `rescore`. */
  noReruns?: boolean
  /** The number of cases in the first evaluation, if it alone is to change. They are all steady. */
  firstCases?: number
  /** What happens to the code. `first` marks the one steady case. */
  change?: (sample: Sampler, first: boolean, random: Random) => Sampler
  /** What has happened to the model since the baseline, for the old code and the new alike. */
  drift?: Scenario['change']
}

/** A counter put through MurmurHash3's finalizer. */
export function seeded(seed: number): Random {
  let state = seed >>> 0
  return () => {
    state = (state + 0x9e3779b9) >>> 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35)
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32
  }
}

export interface Outcome {
  /** The share of runs that were red. */
  red: number
  /** The share that listed drift. */
  drift: number
  /** Of both sides, for each case. */
  trialsPerCase: number
  /** The mean of the drops that the gate said it would catch. */
  stated: number
}

export async function simulate(scenario: Scenario, runs: number, seed = 1): Promise<Outcome> {
  const random = seeded(seed)
  const { against, mode, repeat = 1 } = scenario
  const total = { red: 0, drift: 0, trialsPerCase: 0 }
  const stated: number[] = []
  for (let run = 0; run < runs; run++) {
    const { baseline, current, samplers } = invent(scenario, random)
    const old = against && new OldCode(baseline)
    const gate = new Gate(against === 'alone' ? undefined : baseline, { mode, old })
    total.trialsPerCase += repeat
    if (!scenario.noReruns)
      await gate.investigate(
        current,
        (requests) => {
          total.trialsPerCase += requests.length / samplers.size
          for (const { testCase, purpose } of requests) {
            const own = samplers.get(testCase)?.[purpose.endsWith('old') ? 'old' : 'new'] ?? []
            addRerun(testCase, purpose, new Map(Array.from(own, ([key, sample]) => [key, sample()])))
          }
          return Promise.resolve(true)
        },
        false,
      )
    const { verdict, evaluations } = gate.compare(current)
    if (verdict === 'regressed') total.red++
    if (evaluations.some(({ notes }) => notes?.some(({ kind }) => kind === 'drift'))) total.drift++
    const drop = evaluations[0]?.checks[0]?.detectable?.drop
    if (drop !== undefined) stated.push(drop)
  }
  const { red, drift, trialsPerCase } = total
  return { red: red / runs, drift: drift / runs, trialsPerCase: trialsPerCase / runs, stated: mean(stated) }
}

type Samplers = Map<string, Sampler>

function invent(
  {
    shape,
    cases,
    evaluations = 1,
    checks = 1,
    baselineTrials = 5,
    repeat = 1,
    firstCases,
    change,
    drift,
  }: Scenario,
  random: Random,
): {
  baseline: Measurements
  current: Measurements
  samplers: Map<MeasuredCase, { old: Samplers; new: Samplers }>
} {
  const samplers = new Map<MeasuredCase, { old: Samplers; new: Samplers }>()
  const keys = Array.from({ length: checks }, (_, index) => checkKey(shape.kind, `check ${index}`))
  const measure = (id: string, own: Samplers, runs: number): MeasuredCase => ({
    id,
    fingerprint: '',
    runs,
    checks: new Map(
      Array.from(own, ([key, sample]) => [
        key,
        { kind: shape.kind, name: key, values: Array.from({ length: runs }, sample) },
      ]),
    ),
  })

  const baseline: Measurements = { evaluations: [] }
  const current: Measurements = { evaluations: [] }
  for (let evaluation = 0; evaluation < evaluations; evaluation++) {
    const [before, after]: [MeasuredCase[], MeasuredCase[]] = [[], []]
    const isSingledOut = firstCases !== undefined && evaluation === 0
    const edit = firstCases === undefined || isSingledOut ? change : undefined
    for (let index = 0; index < (isSingledOut ? firstCases : cases); index++) {
      const first = !!(change ?? drift) && index === 0 && evaluation === 0
      const altered = (own: Samplers, how: Scenario['change']): Samplers =>
        how ? new Map(Array.from(own, ([key, sample]) => [key, how(sample, first, random)])) : own
      const recorded = new Map(keys.map((key) => [key, shape.create(random, first || isSingledOut)]))
      const old = altered(recorded, drift)
      const changed = altered(old, edit)
      const measured = measure(String(index), changed, repeat)
      before.push(measure(String(index), recorded, baselineTrials))
      after.push(measured)
      samplers.set(measured, { old, new: changed })
    }
    baseline.evaluations.push({ file: '', name: String(evaluation), cases: before })
    current.evaluations.push({ file: '', name: String(evaluation), cases: after })
  }
  return { baseline, current, samplers }
}
