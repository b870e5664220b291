import { expect, test } from 'vitest'
import { LatestResults } from '../src/watch/latest-results'

const passing = (id: string, file: string, missing = []) => ({
  id,
  errors: [],
  evaluations: [{ file, name: 'kept', status: 'passed', cases: [] }],
  gate: { missing },
})

test("an evaluation that is gone from one file fails watch mode's verdict until that file has it again", () => {
  const results = new LatestResults()
  results.update(passing('1', 'a.eval.ts', [{ file: 'a.eval.ts', name: 'gone' }]), ['a.eval.ts'], true)
  results.update(passing('2', 'b.eval.ts'), ['b.eval.ts'], true)
  expect([results.status(), results.standing()]).toEqual([
    'failed',
    { 'a.eval.ts': ['1'], 'b.eval.ts': ['2'] },
  ])
  results.update(passing('3', 'a.eval.ts'), ['a.eval.ts'], true)
  expect(results.status()).toBe('passed')
})
