import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BIN, createProject, NODE, REPOSITORY, start } from './support/project'
import { createTestServer } from './support/server'

async function copyOf(example: string, packages: string[] = []) {
  const project = await createProject({}, { packages })
  cpSync(`${REPOSITORY}/fixtures/${example}`, project.root, {
    recursive: true,
    filter: (file) => !/(\.env|\.evals|datasets)$/.test(file),
  })
  return project
}

test('the ticket router makes mistakes, and meets its threshold', async () => {
  await using project = await copyOf('tickets')
  const { exitCode, evaluation } = await project.run()

  expect([exitCode, evaluation.summary.passed, evaluation.summary.failed]).toEqual([0, 8, 2])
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
  expect(evaluation.summary).toMatchObject({ runs: 9, passed: 3, errored: 0, retries: 1 })
  expect(stdout).toContain('Retries      1')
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
