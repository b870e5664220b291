import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { copyOf, scriptedAgent, scriptedJudge } from './support/examples'
import { BIN, createProject, NODE, REPOSITORY, start } from './support/project'
import { createModelServer } from './support/model-server'
import { createTestServer } from './support/server'
import { runsIn } from './support/shared-run'

test('the ticket router makes mistakes, and meets its threshold', async () => {
  await using project = await copyOf('tickets')
  const { exitCode, evaluation } = await project.run()

  expect([exitCode, evaluation.summary.passed, evaluation.summary.failed]).toEqual([0, 8, 2])
})

test("the model example replays a real model's answers, with no key and no server", async () => {
  await using project = await copyOf('model')
  const { exitCode, report, runs } = await project.run()

  expect([exitCode, report.calls]).toMatchObject([0, { live: 0, replayed: 9 }])
  expect(runs[0].output).toContain('Paris')
})

test('the model example talks to an OpenAI-compatible server, and waits when it is busy', async () => {
  await using server = await createTestServer(({ body }, response) => {
    if (server.requests.length === 1)
      return response.writeHead(429, { 'retry-after-ms': '5' }).end('slow down')
    return {
      choices: [{ message: { content: /France/.test(body.messages[1].content) ? 'Paris' : 'No idea' } }],
    }
  })
  await using project = await copyOf('model')
  const { exitCode, evaluation, stdout } = await project.run([], {
    env: { OPENAI_BASE_URL: server.url, MODEL: 'small' },
  })

  expect(exitCode).toBe(1)
  expect(evaluation.summary).toMatchObject({ runs: 9, passed: 3, errored: 0, retries: 0 })
  expect(stdout).toContain('which refused 1 request')
})

test('the goldens example goes through the whole loop', async () => {
  await using project = await copyOf('goldens')
  const script = `evals() { "$NODE" "$BIN" "$@"; }; . ./loop.sh`
  const { exitCode, stdout } = await start('sh', ['-c', script], { cwd: project.root, env: { NODE, BIN } })
    .done

  expect(exitCode).toBe(0)
  expect(stdout).toMatch(
    /2 of 3 passed[^]*first version fails[^]*3 of 3 passed[^]*00.00.02[^]*00.00.01[^]*still fails/,
  )
})

test('the agent example shows its tool calls and tokens, counted once', async () => {
  await using server = await createModelServer(scriptedAgent)
  await using project = await copyOf('agent', ['ai', '@ai-sdk/openai', 'zod'])
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'sk-local' }
  const { runs, stdout } = await project.run([], { env })

  expect(runs.map(({ status }) => status)).toEqual(['passed', 'failed'])
  expect(runs[0].metrics).toEqual({
    requests: 3,
    input_tokens: 30,
    output_tokens: 15,
    cost: expect.closeTo(1.35e-5, 10),
  })
  expect(runs[0].toolCalls[0]).toEqual({
    name: 'findOrder',
    inputParameters: { id: 'A17' },
    output: 'lost in transit',
  })
  expect(runs[1]).toMatchObject({
    assertions: { ToolCorrectness: { reason: 'Unexpected: refund' } },
    scores: { TrajectoryMatch: { value: 2 / 3 } },
  })
  expect(stdout).toContain('Task usage   6 requests, 60 tokens in, 30 out, $0.0000270')
  expect((await project.cli(['rescore'])).stdout).toContain('1 of 2 cases passed')

  project.write({ 'agent.ts': project.read('agent.ts').replace('isEnabled: true', 'isEnabled: false') })
  const untraced = await project.run([], { env })
  expect(untraced.runs[0]).toMatchObject({ toolCalls: runs[0].toolCalls, metrics: runs[0].metrics })
})

test('the RAG and conversation examples run, and replay with no server', async () => {
  await using server = await createModelServer(scriptedJudge)
  const env = { OPENAI_BASE_URL: server.url }
  // Both name the same judge. The RAG recipe runs that example under its own config.
  await using project = await copyOf('conversation')
  for (const name of ['rag.eval.ts', 'search.ts'])
    cpSync(`${REPOSITORY}/fixtures/rag/${name}`, project.at(name))
  const live = await project.run(['--cache', '--maxWorkers=1'], { env })

  expect(live.exitCode).toBe(0)
  expect(runsIn(live, 'rag')[0]).toMatchObject({
    retrieval: [expect.stringContaining('Shipping'), expect.any(String)],
    scores: { contextualPrecision: { value: 1 } },
  })
  expect(live.stdout).toMatch(/user: We are 4.*\n.*assistant: Booked: Friday, for 4/)
  expect(runsIn(live, 'booking').map(({ usage }) => [usage.task, usage.judges.requests])).toEqual([
    [undefined, 7],
    [undefined, 3],
  ])
  expect((await project.run(['--replay', 'booking'], { env })).report).toMatchObject({
    status: 'passed',
    calls: { live: 0, replayed: 10 },
  })
})

test('the library runs under plain Node', async () => {
  await using project = await createProject({
    'script.mjs': `
      import { dataset, equalsExpected, renderTable, runEvaluation } from 'evals-runner'
      const words = dataset('words', { cases: [{ input: 'a', expected: 'A' }], evaluators: [equalsExpected()] })
      console.log(renderTable(await runEvaluation('upper', { dataset: words, task: (text) => text.toUpperCase() })))`,
  })
  const { stdout, exitCode } = await project.node(['script.mjs']).done

  expect(stdout).toContain('100.0% ✔')
  expect(exitCode).toBe(0)
})
