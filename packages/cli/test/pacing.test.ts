import { describe, expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval, until } from './support/project'
import { askAt, evaluationIn, runsIn, shared } from './support/shared-run'

const PASS = '{"reason":"fine","pass":true,"score":1}'
const TASK = 'task: (n) => ask(n).then(() => n)'
const sdkAt = ({ url }) => `import OpenAI from 'openai'
const ask = (n, options) => new OpenAI({ baseURL: '${url}/v1', apiKey: 'test-key', maxRetries: 0, ...options })
  .chat.completions.create({ model: 'gpt-4o', messages: [{ role: 'user', content: String(n) }] })`

const refuse = (response, waitMs, status = 429) =>
  response.writeHead(status, { 'retry-after-ms': String(waitMs) }).end('{"error":{"message":"Slow down"}}')

/** Refuses the first `count` requests. */
async function refusing(count, waitMs, status?) {
  const server = await createModelServer((_, response) =>
    server.requests.length <= count ? refuse(response, waitMs, status) : PASS,
  )
  return Object.assign(server, { env: { URL: server.url } })
}

describe('a refused call', () => {
  const run = shared(async () => {
    const faults = [
      (response) => refuse(response, 1, 500),
      (response) => refuse(response, 1, 408),
      (response) => response.destroy(),
      (response) => response.writeHead(402, { 'retry-after': '0' }).end('{}'),
    ]
    await using absorbed = await refusing(1, 3000)
    await using once = await refusing(1, 5)
    await using impatient = await refusing(1, 2500)
    await using judge = await createModelServer((_, response) =>
      judge.requests.length % 2 ? faults.shift()(response) : PASS,
    )
    await using project = await createProject(
      {
        'absorbed.eval.ts': numbersEval(1, `timeout: 2900, ${TASK}`, sdkAt(absorbed)),
        'once.eval.ts': numbersEval(1, `retries: 0, ${TASK}`, askAt(once)),
        'impatient.eval.ts': numbersEval(
          1,
          `task: (n) => ask(n, { timeout: 2000 }).then(() => n)`,
          sdkAt(impatient),
        ),
        'judge.eval.ts': numbersEval(
          4,
          `concurrency: 1, judge: { model: 'openai:gpt-4o', baseURL: '${judge.url}/v1' }, evaluators: [evals.llmJudge('r')]`,
        ),
      },
      { packages: ['openai'] },
    )
    // One at a time, so that no file's work is in another's times.
    const live = await project.run(['--cache', '--maxWorkers=1', '--concurrency=1'], {
      env: { COLUMNS: '400' },
    })
    return { live, replayed: await project.run(['--replay', 'absorbed']), absorbed, once, judge }
  })

  test('is absorbed below the SDK, and the wait is neither timed nor recorded', async () => {
    const { live, replayed, absorbed } = await run()
    const [{ status, retries, calls, totalDurationMs, durationMs }] = runsIn(live, 'absorbed')

    expect([status, absorbed.requests.length, retries, calls.live]).toEqual(['passed', 2, undefined, 1])
    expect(totalDurationMs - durationMs).toBeGreaterThan(2990)
    expect(live.stdout).toMatch(
      new RegExp(`Rate limits  waited .* for .*${new URL(absorbed.url).host}.*, which refused \\d requests`),
    )
    expect([replayed.exitCode, replayed.runs[0].durationMs < 3000]).toEqual([0, true])
  })

  test('is not sent again with retries: 0', async () => {
    const { live, once } = await run()

    expect(once.requests).toHaveLength(1)
    expect(runsIn(live, 'once')[0].errors[0].message).toContain('Slow down')
  })

  test("that is held until the task's SDK times out has its task tried again", async () => {
    expect(runsIn((await run()).live, 'impatient')).toMatchObject([
      { status: 'passed', retries: [{ message: expect.stringContaining('timed out') }] },
    ])
  })

  test('of a judge outlasts a 500, a 408, a reset and a 402 that names a wait', async () => {
    const { live, judge } = await run()

    expect([evaluationIn(live, 'judge').status, judge.requests.length]).toEqual(['passed', 8])
  })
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
