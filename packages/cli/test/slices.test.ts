import { expect, test } from 'vitest'
import { createProject, PRELUDE } from './support/project'

const CSV = `name,input,expected,language,tags
hello,hi,hi,en,smoke
bye,bye,bye,en,
thanks,ta,ta,en,
hallo,na,na,de,smoke
danke,dank,dank,de,
`
const evalFile = (options: string) => `${PRELUDE}
evaluate('greets', {
  dataset: dataset('greetings', { file: 'cases.csv', columns: { tags: 'tags' } }),
  task: (input, { name }) => (process.env.WRONG?.split(',').includes(name) ? 'hi' : input),
  evaluators: [evals.equalsExpected()],
  slices: ['language'],
  ${options}
})`
const rates = ({ slices }) =>
  slices.map(({ value, passRate, baseline }) => [value, passRate, baseline?.passRate])

test('the merge, and no shard, holds slices and figures to their thresholds', async () => {
  const options = `reportEvaluators: [evals.confusionMatrix()], threshold: { perSlice: 0.5, figures: { accuracy: 0.7 } }`
  await using project = await createProject({ 'a.eval.ts': evalFile(options), 'cases.csv': CSV })
  const env = { WRONG: 'hallo,danke' }
  const [filtered, ...shards] = await Promise.all([
    project.run(['-t', 'hello|bye'], { env }),
    ...[1, 2].map((index) =>
      project.cli(['run', `--shard=${index}/2`, `--reporter=json=s${index}.json`], { env }),
    ),
  ])
  expect([filtered.exitCode, rates(filtered.evaluation)]).toEqual([
    0,
    [
      ['en', 1, undefined],
      ['smoke', 1, undefined],
    ],
  ])
  expect(shards.map(({ exitCode }) => exitCode)).toEqual([0, 0])

  const { exitCode, stdout } = await project.cli(['merge', 's1.json', 's2.json'])
  expect(exitCode).toBe(1)
  expect(stdout).toContain('The figure accuracy, 0.600, is below the threshold of 0.700.')
  expect(stdout).toContain(
    '1 of 3 slices fell below the threshold of 50.0% per slice: language: de passed 0.0%.',
  )
})

test("beside the baseline's rate for the cases that are in the slice now", async () => {
  const options = `reportEvaluators: [evals.confusionMatrix()], threshold: { figures: { accuracy: 0.5 } }`
  await using project = await createProject({ 'a.eval.ts': evalFile(options), 'cases.csv': CSV })
  await project.cli(['run', '-u'], { env: { WRONG: 'thanks' } })
  project.write({ 'cases.csv': `${CSV.replace('ta,en,', 'ta,en,smoke')}salut,yo,yo,fr,smoke\n` })

  const { evaluation } = await project.run([], { env: { WRONG: 'danke' } })
  expect(rates(evaluation)).toEqual([
    ['de', 0.5, 1],
    ['smoke', 1, 2 / 3],
    ['en', 1, 2 / 3],
    ['fr', 1, undefined],
  ])
  expect(evaluation.slices[1]).toMatchObject({ cases: 4, baseline: { cases: 3 } })
  // The figure was known before the gate chose what to run again.
  expect(evaluation.problems.map(({ code }) => code)).toEqual(['case-worse'])
  expect(evaluation.comparison.cases.worse[0].confirmed).toBe(true)
})
