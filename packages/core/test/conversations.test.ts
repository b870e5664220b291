import { expect, test } from 'vitest'
import * as evals from '../src'
import { runOf, verdicts } from './support/judged-golden'

const user = (content) => ({ role: 'user', content })
const SEED = [user('hi'), { role: 'assistant', content: 'hello' }]

async function talk(golden, options = {}, reachedAfter = Infinity) {
  const [calls, prompts] = [[], []]
  function judge({ schema, prompt }) {
    prompts.push(prompt)
    return schema.properties.message
      ? { message: `m${calls.length + 1}` }
      : { reason: '', reached: calls.length >= reachedAfter }
  }
  function task(text, { turns, threadId }) {
    calls.push({ seen: turns.length, threadId })
    evals.incrementMetric('calls')
    evals.recordRetrieval([text])
    if (text === 'crash') throw new Error('down')
    return `re ${text}`
  }
  const run = await runOf(
    () => true,
    judge,
    { scenario: 'S', expectedOutcome: 'THE GOAL', userDescription: 'U', ...golden },
    { task, ...options },
  )
  return { run, calls, prompts, said: run.output.map(({ content }) => content).join() }
}

test('a simulated user goes on from the seed until the outcome, which it is never shown', async () => {
  const { run, calls, prompts, said } = await talk({ turns: SEED }, {}, 2)

  expect(said).toBe('hi,hello,m1,re m1,m2,re m2')
  expect(calls).toEqual([3, 5].map((seen) => ({ seen, threadId: calls[0].threadId })))
  expect(run).toMatchObject({ seededTurns: 2, metrics: { calls: 2 }, retrieval: ['m1', 'm2'] })
  expect(prompts.map((prompt) => prompt.includes('THE GOAL'))).toEqual([false, true, false, true])
})

test.each([
  ['the app is called even if the seed has reached the outcome', { turns: SEED }, {}, 0, 'hi,hello,m1,re m1'],
  [
    'one user turn opens, and the limit ends it',
    { turns: [user('a')] },
    { maxTurns: 2 },
    Infinity,
    'a,re a,m2,re m2',
  ],
  ['a script needs no model', { turns: [user('a'), user('b')] }, { judge: undefined }, 0, 'a,re a,b,re b'],
  [
    "a recorded conversation's user turns replay",
    { turns: [...SEED, user('b')] },
    { simulator: false },
    0,
    'hi,re hi,b,re b',
  ],
])('%s', async (_, golden, options, reachedAfter, said) =>
  expect((await talk(golden, options, reachedAfter)).said).toBe(said),
)

test("seeded replies are not the app's, and are not counted", async () => {
  const { run } = await talk(
    { turns: [...SEED, user('a'), user('b')] },
    { evaluators: [evals.turnRelevancy({ model: () => verdicts('yn') })] },
  )
  expect(run.scores.turnRelevancy.value).toBe(1 / 2)
})

test('an error keeps the turns so far, and they are not judged', async () => {
  const { run, said } = await talk({ turns: [user('a'), user('crash')] })
  expect([run.status, said, run.assertions, evals.hasOutput(run)]).toEqual([
    'errored',
    'a,re a,crash',
    {},
    false,
  ])
})

test('with nothing to say and no model, it says how to set one', () =>
  expect(talk({}, { judge: undefined })).rejects.toThrow("judge: 'openai:MODEL'"))
