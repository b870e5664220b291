import { describe, expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval, until } from './support/project'

const PASS = '{"reason":"fine","pass":true,"score":1}'
const TASK = 'task: (n) => ask(n).then(() => n)'
const JUDGE = `judge: { model: 'openai:gpt-4o', baseURL: process.env.URL + '/v1' }, evaluators: [evals.llmJudge('r')]`
const SDK = `import OpenAI from 'openai'
const ask = (n, options) => new OpenAI({ baseURL: process.env.URL + '/v1', apiKey: 'test-key', ...options })
  .chat.completions.create({ model: 'gpt-4o', messages: [{ role: 'user', content: String(n) }] })`
/** Each call costs $1. */
const PRICES = { 'evals.config.ts': `export default { prices: { 'gpt-4o': { input: 100000, output: 0 } } }` }

const refuse = (response, waitMs, status = 429) =>
  response.writeHead(status, { 'retry-after-ms': String(waitMs) }).end('{"error":{"message":"Slow down"}}')

/** Refuses the first `count` requests. */
async function refusing(count, waitMs, status?) {
  const server = await createModelServer((_, response) =>
    server.requests.length <= count ? refuse(response, waitMs, status) : PASS,
  )
  return Object.assign(server, { env: { URL: server.url } })
}

describe('rate limits', () => {
  test('a 429 is absorbed below the SDK, and the wait is neither timed nor recorded', async () => {
    await using server = await refusing(1, 3000)
    await using project = await createProject(
      {
        'a.eval.ts': numbersEval(
          1,
          `timeout: 2900, task: (n) => ask(n, { maxRetries: 0 }).then(() => n)`,
          SDK,
        ),
      },
      { packages: ['openai'] },
    )
    const { exitCode, report, runs, stdout } = await project.run(['--cache'], server)

    expect([exitCode, server.requests.length, runs[0].retries, report.calls.live]).toEqual([
      0,
      2,
      undefined,
      1,
    ])
    expect(runs[0].totalDurationMs - runs[0].durationMs).toBeGreaterThan(2990)
    expect(stdout).toMatch(/Rate limits {2}waited .* for 127.0.0.1:\d+, which refused 1 request/)
    expect((await project.run(['--replay'], server)).runs[0].durationMs).toBeLessThan(3000)
  })

  test('with retries: 0 a refused call is not sent again', async () => {
    await using server = await refusing(1, 5)
    await using project = await createProject({ 'a.eval.ts': numbersEval(1, `retries: 0, ${TASK}`, ASK) })
    const { runs } = await project.run([], server)

    expect([server.requests.length, runs[0].errors[0].message]).toEqual([
      1,
      expect.stringContaining('Slow down'),
    ])
  })

  test('a task whose SDK times out while its call is held is tried again', async () => {
    await using server = await refusing(1, 2500)
    await using project = await createProject(
      {
        'a.eval.ts': numbersEval(
          1,
          `task: (n) => ask(n, { maxRetries: 0, timeout: 2000 }).then(() => n)`,
          SDK,
        ),
      },
      { packages: ['openai'] },
    )
    const { exitCode, runs } = await project.run([], server)

    expect([exitCode, runs[0].retries[0].message]).toEqual([0, expect.stringContaining('timed out')])
  })

  test.each(['threads', 'forks'])('all %s share a limit, and Ctrl-C ends the wait', async (pool) => {
    await using server = await refusing(0, 0)
    const file = numbersEval(1, `task: (n) => (note('asks'), ask(n).then(() => (note('done'), n)))`, ASK)
    await using project = await createProject({
      'evals.config.ts': `export default { rateLimits: { '127.0.0.1': { requestsPerMinute: 0.1 } } }`,
      'a.eval.ts': file,
      'b.eval.ts': file,
    })
    const { child, done } = project.start(['run', '--isolate', `--pool=${pool}`], server)
    await until(() => project.notes().length === 3)
    child.kill('SIGINT')
    const { exitCode, stdout } = await done

    expect([exitCode, server.requests.length]).toEqual([130, 1])
    expect(stdout).toContain('Rate limits  waited')
  })

  test('a provider that is closed for an hour stops the run with one error, and --resume finishes it', async () => {
    await using server = await refusing(1, 3_600_000)
    await using project = await createProject({ 'a.eval.ts': numbersEval(5, `concurrency: 1, ${TASK}`, ASK) })
    const { exitCode, report, evaluation } = await project.run([], server)

    expect([exitCode, evaluation.notRun, server.requests.length]).toEqual([2, 5, 1])
    expect(report.errors).toMatchObject([{ message: expect.stringMatching(/next 60 minutes.*Slow down/) }])
    expect((await project.run(['--resume'], server)).exitCode).toBe(0)
  })

  test('a judge outlasts a 500, a 408, a reset and a 402 that names a wait', async () => {
    const faults = [
      (response) => refuse(response, 1, 500),
      (response) => refuse(response, 1, 408),
      (response) => response.destroy(),
      (response) => response.writeHead(402, { 'retry-after': '0' }).end('{}'),
    ]
    await using server = await createModelServer((_, response) =>
      server.requests.length % 2 ? faults.shift()(response) : PASS,
    )
    await using project = await createProject({ 'a.eval.ts': numbersEval(4, `concurrency: 1, ${JUDGE}`) })

    expect((await project.run([], { env: { URL: server.url } })).exitCode).toBe(0)
    expect(server.requests).toHaveLength(8)
  })

  test("runEvaluation takes rateLimits and concurrency: 'auto'", async () => {
    await using server = await refusing(0, 0)
    await using project = await createProject({
      'main.js': `import { dataset, runEvaluation } from 'evals-runner'
        ${ASK}
        const numbers = (length) => dataset('d', { cases: Array.from({ length }, (_, input) => ({ input })) })
        const startedAt = performance.now()
        const { status } = await runEvaluation('a', {
          dataset: numbers(4), task: (n) => ask(n), evaluators: [() => true], rateLimits: { '127.0.0.1': { requestsPerMinute: 300 } },
        })
        const ms = performance.now() - startedAt
        let [inFlight, most] = [0, 0]
        const task = async () => { most = Math.max(most, ++inFlight); await new Promise((go) => setTimeout(go, 30)); return inFlight-- }
        await runEvaluation('b', { dataset: numbers(60), task, concurrency: 'auto' })
        console.log(status, ms > 580, most > 10)`,
    })
    expect((await project.node(['main.js'], server).done).output).toBe('passed true true\n')
  })
})

describe('--max-cost', () => {
  test('holds across workers with every trial in flight, even if a task swallows the error', async () => {
    await using server = await refusing(0, 0)
    const file = numbersEval(5, `task: (n) => ask(n).then(() => n, () => -1)`, ASK)
    await using project = await createProject({ ...PRICES, 'a.eval.ts': file, 'b.eval.ts': file })
    const { exitCode, report, stdout } = await project.run(['--max-cost=2.5', '--isolate'], server)
    const runs = report.evaluations.flatMap(({ cases }) => cases.flatMap(({ runs }) => runs))

    expect([exitCode, server.requests.length, report.spent]).toEqual([
      2,
      3,
      { cost: 3, tokens: 45, limit: 2.5 },
    ])
    expect(runs.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed'])
    expect(stdout).toContain('120.0% of the --max-cost of $2.5')
    expect([(await project.run(['--resume'], server)).exitCode, server.requests.length]).toEqual([0, 10])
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
    await using server = await refusing(0, 0)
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
    await using server = await refusing(0, 0)
    await using project = await createProject({
      ...PRICES,
      'a.eval.ts': numbersEval(2, `${TASK}, beforeAll: () => ask(0)`, ASK),
    })
    const { exitCode, report, stdout } = await project.run([], server)

    expect([exitCode, report.spent]).toEqual([0, { cost: 3, tokens: 45 }])
    expect(stdout).toContain('Spent        $3.00 in all')
  })
})
