import { expect, test } from 'vitest'
import { dataset, runEvaluation } from '../src'
import { evaluatorContexts } from '../src/score/evaluator-context'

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

test("a golden's chunks go with its stored output, even as 0.1.0 kept that, and not with an instant task's", () => {
  const golden = { input: 'q', actualOutput: 'A.', retrievalContext: ['kept'] } as never
  const observation = { output: 'A.', durationMs: 0, metrics: {}, attributes: {} }

  expect(evaluatorContexts(observation, { golden, isOutputStored: true })().retrieval).toEqual(['kept'])
  expect(evaluatorContexts(observation, { golden })().retrieval).toBe(undefined)
})
