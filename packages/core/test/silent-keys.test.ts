import { expect, test } from 'vitest'
import { dataset, runEvaluation } from '../src'

const run = (evaluator, own = []) =>
  runEvaluation('e', {
    dataset: dataset('d', { cases: [{ input: 1 }, { input: 2, evaluators: own }] }),
    task: (input) => input,
    evaluators: [() => true, evaluator],
  })

test.each([
  ['on every case', () => ({ short: true, cited: {} })],
  ['where it is not left out', ({ input }) => (input === 1 ? { short: true, cited: {} } : {})],
  ["in a case's own evaluator", () => true, [() => ({ short: true, cited: {} })]],
  [
    "under its evaluator's name",
    function cited() {
      return { short: true, cited: {} }
    },
  ],
])('a key that gives no result %s leaves the evaluation unchecked', async (_, evaluator, own?) => {
  expect(await run(evaluator, own)).toMatchObject({
    status: 'error',
    problems: [{ message: expect.stringContaining('No result on any case from: cited.') }],
  })
})

test('a key that gives a result on some case is checked', async () => {
  expect((await run(({ input }) => ({ short: true, cited: input === 1 || {} }))).status).toBe('passed')
})
