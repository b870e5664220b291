import { expect, test } from 'vitest'
import { dataset, runEvaluation } from '../src'

test("a context has no key of the runner's own for toEqual to find", async () => {
  const seen: object[] = []
  const note = (context: object) => seen.push(context) > 0
  await runEvaluation('e', {
    dataset: dataset('d', { cases: [{ input: 1 }] }),
    setup: note,
    task: (_, context) => note(context),
    evaluators: [note],
  })

  expect(seen).toHaveLength(3)
  for (const context of seen) expect(context).toEqual(Object.fromEntries(Object.entries(context)))
})
