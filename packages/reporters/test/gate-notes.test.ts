import { expect, test } from 'vitest'
import { accountOf } from '../src'
import { evaluated, reportOf } from './support'

const detectable = {
  drop: 0.28,
  moreCases: { cases: 100, drop: 0.2 },
  moreRepeats: { repeat: 3, drop: 0.18 },
}

async function compared({ verdict = 'unchanged', steady = false, rerun = 'passed' }) {
  const report = reportOf([await evaluated([{ input: 1, expected: 1 }])])
  const [evaluation] = report.evaluations
  const [testCase] = evaluation.cases
  testCase.reruns = [{ ...testCase.runs[0], status: rerun }]
  evaluation.comparison = {
    verdict,
    checks: [
      { name: 'correct', before: 1, after: 1, verdict: 'unchanged', detectable: { ...detectable, steady } },
    ],
    cases: { worse: [], better: [], added: [], removed: [], edited: [] },
    findings: [],
    blamed: [],
    unconfirmed: [],
  }
  const { baseline, notes } = accountOf({ ...report, gate: { verdict, baseline: 'b.json', missing: [] } })
  return [baseline?.verdict, ...notes.map(({ sentence }) => sentence)]
}

test('what noise could hide is told only of a noisy run that did not regress', async () => {
  expect(await compared({})).toEqual([
    'unchanged',
    'Noise could hide a drop of up to 28% in correct (20% with 100 cases, or 18% with --repeat 3).',
  ])
  expect(await compared({ steady: true })).toEqual(['unchanged'])
  expect(await compared({ verdict: 'regressed' })).toEqual(['regressed'])
})

test('a re-run that errored leaves the verdict open', async () => {
  expect(await compared({ steady: true, rerun: 'errored' })).toEqual(['cannot tell'])
})
