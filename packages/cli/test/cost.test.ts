import { describe, expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval } from './support/project'

const TASK = 'task: (n) => ask(n).then(() => n)'
const JUDGE = `judge: { model: 'openai:gpt-4o', baseURL: process.env.URL + '/v1' }, evaluators: [evals.llmJudge('r')]`
const DOLLAR_A_CALL = `{ 'gpt-4o': { input: 100000, output: 0 } }`
const PRICES = { 'evals.config.ts': `export default { prices: ${DOLLAR_A_CALL} }` }

async function createServer() {
  const server = await createModelServer(() => '{"reason":"fine","pass":true,"score":1}')
  return Object.assign(server, { env: { URL: server.url } })
}

test("usage comes from replies, the task's apart from the judges', and an unknown price is unknown", async () => {
  await using server = await createModelServer(() => 'ok')
  await using project = await createProject({
    'evals.config.ts': `export default { prices: { mine: { input: 1000, cachedInput: 0, output: 2000 } } }`,
    'a.eval.ts': numbersEval(
      1,
      `task: () => ask(1, { path: '/v1/messages', model: 'mine', stream: true }), evaluators: [() => ask(2, { model: 'unheard-of' })]`,
      ASK,
    ),
  })
  const { runs, stdout } = await project.run([], { env: { URL: server.url } })

  expect(runs[0].metrics).toEqual({
    requests: 1,
    input_tokens: 10,
    cache_read_tokens: 3,
    output_tokens: 5,
    cost: 0.017,
  })
  expect(runs[0].usage.judges.cost).toBeNull()
  expect(stdout).toMatch(
    /Task usage +1 request, 10 tokens in, 5 out, \$0.0170\nJudge usage +1 request, .* cost unknown for unheard-of/,
  )
})

describe('--max-cost', () => {
  test('holds across workers with every trial in flight, even if a task swallows the error', async () => {
    await using server = await createServer()
    const file = numbersEval(5, `prices: ${DOLLAR_A_CALL}, task: (n) => ask(n).then(() => n, () => -1)`, ASK)
    await using project = await createProject({ 'a.eval.ts': file, 'b.eval.ts': file })
    const { exitCode, report, stdout, output } = await project.run(['--max-cost=2.5', '--isolate'], server)
    const runs = report.evaluations.flatMap(({ cases }) => cases.flatMap(({ runs }) => runs))

    expect([exitCode, server.requests.length, report.spent]).toEqual([
      2,
      3,
      { cost: 3, tokens: 45, limit: 2.5 },
    ])
    expect(runs.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed'])
    expect(stdout).toContain('120.0% of the --max-cost of $2.5')
    expect(output).toContain('npx evals run --resume')

    // The limit is for this command's own calls, and reaching it with the last one stops nothing.
    const resumed = await project.run(['--resume', '--max-cost', '7'], server)
    expect([resumed.exitCode, resumed.runs.length, server.requests.length]).toEqual([0, 5, 10])
  })

  test('stops at a price that it cannot know', async () => {
    await using server = await createServer()
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        5,
        `concurrency: 1, task: (n) => ask(n, { model: 'other' }).then(() => n)`,
        ASK,
      ),
    })

    expect((await project.run(['--max-cost', '9'], server)).stderr).toContain('the cost of other is unknown')
  })

  test.each([
    ['a judge', `${TASK}, ${JUDGE}`],
    ['beforeAll', `beforeAll: async () => { await ask(1); await ask(2) }, setup: () => note('too soon')`],
    ['afterAll', `${TASK}, afterAll: () => ask(1)`],
    [
      'cases()',
      `dataset: dataset('d', { cases: async () => (await ask(1), await ask(2), [{ input: 1, expected: 1 }]) })`,
    ],
  ])('cuts off %s, and --resume finishes the run', async (_, options) => {
    await using server = await createServer()
    await using project = await createProject({ ...PRICES, 'a.eval.ts': numbersEval(1, options, ASK) })
    const { exitCode, report, output } = await project.run(['--max-cost=1'], server)

    expect([exitCode, server.requests.length, report.spent.cost, project.notes()]).toEqual([2, 1, 1, []])
    expect(output).toContain('Stopped at $1')
    if (report.evaluations.length > 0) expect((await project.run(['--resume'], server)).exitCode).toBe(0)
  })

  test('the call of a trial that timed out has an unknown cost, and stops it', async () => {
    await using server = await createModelServer(() => new Promise(() => {}))
    await using project = await createProject({
      ...PRICES,
      'a.eval.ts': numbersEval(3, `timeout: 1500, concurrency: 1, ${TASK}`, ASK),
    })
    const { exitCode, report } = await project.run(['--max-cost=9'], { env: { URL: server.url } })

    expect([exitCode, report.calls.live, report.spent.unpriced.length > 0]).toEqual([2, 1, true])
  })

  test('with no limit, the calls of hooks are in the total', async () => {
    await using server = await createServer()
    await using project = await createProject({
      ...PRICES,
      'a.eval.ts': numbersEval(2, `${TASK}, beforeAll: () => ask(0)`, ASK),
    })
    const { exitCode, report, stdout } = await project.run([], server)

    expect([exitCode, report.spent]).toEqual([0, { cost: 3, tokens: 45 }])
    expect(stdout).toContain('Spent        $3.00 in all')
  })
})
