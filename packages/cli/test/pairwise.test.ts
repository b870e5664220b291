import { expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval } from './support/project'

/** It prefers the longer output, and gives no JSON while `broken` has the one that it is shown first. */
async function createJudge() {
  const broken = new Set<string>()
  const server = await createModelServer(({ body }) => {
    const [first = '', second = ''] = Array.from(
      JSON.stringify(body.messages.at(-1).content).matchAll(/<\w+_output-\w+>\\n(.*?)\\n/g),
      (match) => match[1],
    )
    const winner = first.length > second.length ? 'first' : 'second'
    return broken.has(first)
      ? 'Sorry.'
      : JSON.stringify({ reason: `The <b>${winner}</b> says more.`, winner })
  })
  const env = { URL: server.url, OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_API_KEY: 'sk-for-the-tests' }
  return Object.assign(server, { broken, env, taken: () => server.requests.splice(0).length })
}

/** Each call costs a dollar. A function starts sooner than a named judge, which loads an SDK. */
const CONFIG = `${ASK}
export default {
  judge: ({ system, prompt }) => ask(prompt, { model: 'judge', system }),
  prices: { judge: { input: 100000, output: 0 } },
}`

// "wordy" wins n1 to n4, ties n5 with an equal output, and loses n6.
const VARIANTS = numbersEval(
  6,
  `variants: { plain: false, wordy: true },
  task: (n, { variant }) => (note('task'), !variant || n === 5 ? 'It is ' + n : n === 6 ? '6' : 'It is surely ' + n),
  evaluators: [() => true],
  comparisons: [evals.pairwise('Says more')]`,
)
const WHOLE = { variant: 'wordy', against: 'plain', wins: 4, losses: 1, ties: 1, unjudged: 0, pValue: 0.375 }
const resultOf = ({ report }) => report.variants[0].pairwise[0]

test('is recorded and replayed, shared out among shards, judged again by rescore, and filtered', async () => {
  await using judge = await createJudge()
  await using project = await createProject({ 'a.eval.ts': VARIANTS, 'evals.config.ts': CONFIG })
  const { env } = judge
  const json = async (args: string[]) => {
    const { stdout, exitCode } = await project.cli([...args, '--reporter=json'], { env })
    return { exitCode, report: JSON.parse(stdout) }
  }

  const live = await project.run(['--cache'], { env })
  expect([live.exitCode, resultOf(live), judge.taken()]).toMatchObject([0, WHOLE, 10])
  expect([live.report.spent.cost, live.report.evaluations[1].summary.usage.judges.cost]).toEqual([10, 10])

  expect((await project.cli(['list'], { env })).stdout).toContain('Estimate: about 10 model calls, $10.00')

  await Promise.all(
    [1, 2].map((index) =>
      project.cli(['run', '--replay', `--shard=${index}/2`, `--reporter=json=s${index}.json`], { env }),
    ),
  )
  const merged = await json(['merge', 's1.json', 's2.json'])
  expect([merged.exitCode, resultOf(merged), merged.report.calls]).toMatchObject([
    0,
    WHOLE,
    { live: 0, replayed: 10 },
  ])

  project.write({ 'a.eval.ts': VARIANTS.replace('Says more', 'Says the most') })
  const tasks = project.notes().length
  const rescored = await json(['rescore', live.report.id])
  expect([resultOf(rescored), judge.taken(), project.notes().length]).toMatchObject([WHOLE, 10, tasks])

  const [unrecorded, alone] = await Promise.all([
    json(['run', '--replay', '-t', 'n1']),
    json(['run', '-t', 'wordy']),
  ])
  expect([unrecorded.exitCode, resultOf(unrecorded)]).toMatchObject([1, { wins: 0, ties: 0, unjudged: 1 }])
  expect([alone.exitCode, alone.report.variants, judge.taken()]).toEqual([0, undefined, 0])
})

test('--max-cost stops it, and --resume and --failed ask only what is left', async () => {
  await using judge = await createJudge()
  await using project = await createProject({ 'a.eval.ts': VARIANTS, 'evals.config.ts': CONFIG })
  const { env } = judge

  const stopped = await project.run(['--max-cost=4', '--concurrency=1'], { env })
  expect([stopped.exitCode, resultOf(stopped), judge.taken()]).toMatchObject([2, { wins: 2, notRun: 4 }, 4])

  judge.broken.add('It is 4')
  const resumed = await project.run(['--resume'], { env })
  expect([resumed.exitCode, resultOf(resumed), judge.taken()]).toMatchObject([1, { wins: 3, unjudged: 1 }, 5])
  expect(project.notes()).toHaveLength(12)
  expect(resumed.stdout).toContain('pairwise failed on 1 of 6 pairs')

  judge.broken.clear()
  const failed = await project.run(['--failed'], { env })
  expect([failed.exitCode, resultOf(failed), judge.taken()]).toMatchObject([0, { wins: 1, unjudged: 0 }, 2])
  const finished = await project.run(['--resume', resumed.report.id], { env })
  expect([finished.exitCode, resultOf(finished), judge.taken()]).toMatchObject([0, WHOLE, 2])
})

test("evals compare judges one stored run's outputs against another's", async () => {
  await using judge = await createJudge()
  const prompt = (count: number, output: string, more = '') =>
    numbersEval(
      count,
      `task: (n) => (note('task'), ${output}), evaluators: [({ input }) => input > 1], ${more}`,
    )
  await using project = await createProject({
    'a.eval.ts': prompt(4, `'It is ' + n`),
    'evals.config.ts': CONFIG,
  })
  const { env } = judge
  const compare = (...args: string[]) =>
    project.cli(['compare', ...args], { env: { ...env, COLUMNS: '200' } })
  const yesterday = await project.run([], { env })
  project.write({ 'a.eval.ts': prompt(5, `n === 3 ? 'It is 3' : n === 4 ? '4' : 'It is surely ' + n`) })
  await project.cli(['run'], { env })

  const rubric = ['--rubric', 'Says more']
  const [compared, noRubric, noKey, same] = await Promise.all([
    compare(yesterday.report.id, ...rubric, '--reporter=json=pairs.json', '--cache'),
    compare('report.json'),
    compare('report.json', ...rubric, '--judge=anthropic:other'),
    compare('report.json', yesterday.report.id, ...rubric),
  ])
  // Each run failed a case, which is not this command's concern.
  expect([compared.exitCode, judge.taken(), project.notes().length, project.journals().length]).toEqual([
    0, 6, 9, 2,
  ])
  expect(JSON.parse(project.read('pairs.json')).variants[0].pairwise).toMatchObject([
    { variant: 'after', against: 'before', wins: 2, losses: 1, ties: 1, unjudged: 0 },
  ])
  expect(compared.stdout).toContain('n4: lost. The <b>first</b> says more.')
  expect(compared.stdout).toContain('Left out: 1 case that the other run lacks')
  expect([noRubric, noKey, same].map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual([
    [2, expect.stringContaining('--rubric "')],
    [2, expect.stringContaining('Set ANTHROPIC_API_KEY')],
    [2, expect.stringContaining('Both sides are the run')],
  ])

  // The dataset's own comparison asks what --rubric did, so its calls are recorded already.
  const data = `dataset: dataset('d', { cases: [{ input: 1 }], comparisons: [evals.pairwise('Says more')] })`
  project.write({ 'a.eval.ts': prompt(0, 'n', data) })
  judge.broken.add('4')
  const [replayed, failing, stopped] = await Promise.all([
    compare('report.json', '--replay'),
    compare('report.json', '-t', 'n4', '--judge=openai:judge'),
    compare('report.json', '--max-cost=1', '-t', 'n[12]', '--judge=openai:judge'),
  ])
  expect([replayed, failing, stopped].map(({ exitCode, output }) => [exitCode, output])).toEqual([
    [0, expect.stringContaining('2 won, 1 lost, 1 tied')],
    [1, expect.stringContaining('pairwise failed on 1 of 1 pair')],
    [2, expect.stringContaining('because --max-cost is $1')],
  ])
})
