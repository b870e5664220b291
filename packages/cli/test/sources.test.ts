import { expect, test } from 'vitest'
import { createProject, PRELUDE } from './support/project'
import { createTestServer } from './support/server'
import { shared } from './support/shared-run'

const OPTIONS = `${PRELUDE}
const remote = evals.registerEvaluator({ name: 'Remote', parameters: ['service', 'note'], create: () => () => true })
const options = {
  dataset: evals.dataset('d', { cases: [
    { name: 'plain', input: 'ab', expected: 'ab' },
    { name: 'own', input: 'ab', expected: 'ab', evaluators: [evals.contains('b')] },
    { name: 'last', input: 'ab', expected: 'ab' },
  ] }),
  task: async (text, { name }) => { if (name === 'last' && await (await fetch(process.env.URL)).json()) throw new Error('down'); return text },
  evaluators: [
    evals.contains('a'),
    evals.equals('ab', { name: 'exact' }),
    function style() { return { short: true, length: 2, [process.env.MY_TOKEN]: 'x' } },
    remote({ service: { apiKey: 'written-in-code-1' }, note: 'with ' + process.env.MY_TOKEN }),
  ],
  reportEvaluators: [evals.confusionMatrix(), function size({ cases }) { return cases.length }],
}
`

/** Each case's results with their evaluators, found as the docs say. */
function sourcesOf({ cases, evaluators, evaluatorsByCase }) {
  return Object.fromEntries(
    cases.map(({ id, runs: [run] }) => [
      id,
      Object.fromEntries(
        Object.keys({ ...run.assertions, ...run.scores, ...run.labels }).map((name) => {
          const key = run.sources?.[name] ?? name
          return [name.replace(/ #.*/, ''), evaluatorsByCase?.[id]?.[key] ?? evaluators[key]]
        }),
      ),
    ]),
  )
}

const contains = (value) => ({ name: 'Contains', arguments: expect.objectContaining({ value }) })
const SHARED = {
  Contains: contains('a'),
  exact: { name: 'Equals', arguments: { value: 'ab', evaluation_name: 'exact' } },
  short: { name: 'style' },
  length: { name: 'style' },
  '[redacted]': { name: 'style' },
  Remote: { name: 'Remote', arguments: { service: { apiKey: '[redacted]' }, note: 'with [redacted]' } },
}
const EXPECTED = {
  plain: SHARED,
  own: { ...SHARED, Contains: contains('b'), Contains_2: contains('a') },
  last: SHARED,
}

const makeReports = shared(async () => {
  let isDown = true
  await using server = await createTestServer(() => isDown)
  const env = { MY_TOKEN: 'secret-value-1', URL: server.url }
  await using project = await createProject({
    'a.eval.ts': `${OPTIONS}evaluate('e', options)`,
    'script.mjs': `${OPTIONS}console.log(JSON.stringify(await evals.runEvaluation('e', options)))`,
  })
  const json = async (...args: string[]) =>
    JSON.parse((await project.cli([...args, '--reporter=json'], { env })).stdout).evaluations[0]

  const errored = await json('run')
  isDown = false
  const { evaluation: resumed, stdout } = await project.run(['--resume'], { env })
  const rescored = await json('rescore')
  for (const index of [1, 2])
    await project.cli(['run', `--shard=${index}/2`, `--reporter=json=${index}.json`], { env })
  const merged = await json('merge', '1.json', '2.json')
  const ofLibrary = JSON.parse((await project.node(['script.mjs'], { env }).done).stdout)
  return {
    errored,
    resumed,
    stdout,
    rescored,
    merged,
    ofLibrary,
    journals: project.journals().map(project.read).join(),
  }
})

test('each result leads to its evaluator and arguments, however the report was made', async () => {
  const { errored, resumed, rescored, merged, ofLibrary, journals } = await makeReports()

  expect(errored.summary.errored).toBe(1)
  expect([resumed, rescored, merged, ofLibrary].map(sourcesOf)).toEqual(Array(4).fill(EXPECTED))
  expect(Object.values(resumed.cases[0].runs[0].sources)).toEqual(['style', 'style', 'style'])
  expect(journals).not.toMatch(/secret-value-1|written-in-code-1/)
})

test('report evaluators show in the table and JSON, and a merge runs them on all shards', async () => {
  const { resumed, stdout, merged } = await makeReports()

  expect(stdout).toMatch(/Expected \\ Predicted[^]*Precision[^]*size: 3/)
  expect(resumed.analyses.at(-1)).toMatchObject({ value: 3 })
  expect(merged.analyses).toEqual(resumed.analyses)
})
