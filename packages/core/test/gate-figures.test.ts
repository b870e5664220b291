import { expect, test } from 'vitest'
import { detectableIn } from '../src/verdict/gate/detectable'
import { Gate } from '../src/verdict/gate/gate'
import { addRerun, type Measurements } from '../src/verdict/gate/measurements'

const KEY = 'assertion:correct'
const [STEADY, FLAKY] = [
  [1, 1, 1, 1, 1],
  [1, 0, 1, 1, 0],
]

function measured(...cases: number[][]): Measurements {
  const own = cases.map((values, index) => ({
    id: `case ${index}`,
    fingerprint: '',
    runs: values.length,
    checks: new Map([[KEY, { kind: 'assertion' as const, name: 'correct', values }]]),
  }))
  return { evaluations: [{ file: 'a.eval.ts', name: 'e', cases: own }] }
}

test("a confirmed case's rate counts the re-runs that passed", () => {
  const current = measured([0], [1])
  for (const value of [0, 1, 0, 0, 1, 0])
    addRerun(current.evaluations[0]!.cases[0]!, 'confirm', new Map([[KEY, value]]))
  const [comparison] = new Gate(measured(STEADY, STEADY)).compare(current).evaluations
  expect(comparison?.findings[0]?.details).toEqual(['case 0: 100.0% → 28.6%, confirmed by 5 of 7 runs'])
})

test('only a check that has varied is said to hide a drop in its noise', () => {
  const told = (baseline: Measurements) => [
    detectableIn(baseline).length,
    new Gate(baseline).compare(measured([1], [1])).evaluations[0]?.checks[0]?.detectable?.steady,
  ]
  expect(told(measured(STEADY, STEADY))).toEqual([0, true])
  expect(told(measured(STEADY, FLAKY))).toEqual([1, undefined])
})
