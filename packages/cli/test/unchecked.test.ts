import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'
import { createTestServer } from './support/server'
import { runSideBySide } from './support/side-by-side'

const SOMETIMES = `evaluators: [function small({ input }) { return input < 4 || {} }]`

test('a run with no result is unchecked in the verdict and in every reporter', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(4, SOMETIMES) })
  const reporters = ['junit', 'markdown', 'html'].map((name) => `--reporter=${name}=out.${name}`)

  const { exitCode, stdout, evaluation, runs } = await project.run(reporters)

  expect(exitCode).toBe(1)
  expect(runs[3].status).toBe('unchecked')
  expect(evaluation.summary).toMatchObject({ passed: 3, failed: 0, unchecked: 1, passRate: 0.75 })
  expect(stdout).toMatch(/UNCHECKED n4[^]*No result from small[^]*Cases +1 unchecked, 3 passed/)
  expect(project.read('out.junit')).toContain(
    '<failure message="Unchecked. No result from small" type="unchecked"',
  )
  expect(project.read('out.markdown')).toContain('3 of 4 passed (75.0%), 1 unchecked')
  expect(project.read('out.html')).toContain('"status":"unchecked"')
})

describe('beside a threshold', () => {
  let outcomeOf: Awaited<ReturnType<typeof runSideBySide>>
  beforeAll(async () => {
    outcomeOf = await runSideBySide({
      met: numbersEval(4, `threshold: 0.75, ${SOMETIMES}`),
      missed: numbersEval(4, `threshold: 0.8, ${SOMETIMES}`),
      undefined: numbersEval(
        100,
        `threshold: 0.95, evaluators: [({ input }) => (input === 1 ? 'a' : null)?.includes('a')]`,
      ),
      shares: numbersEval(
        5,
        `threshold: 0.8, evaluators: [evals.equalsExpected(), ({ input }) => input > 1]`,
      ),
    })
  }, 120_000)

  test('a run with no result weighs as a failure', () => {
    expect(['met', 'missed'].map((key) => outcomeOf(key).evaluation.status)).toEqual(['passed', 'failed'])
  })

  test('undefined from an evaluator is an error that names {}', () => {
    const { evaluation, printed } = outcomeOf('undefined')

    expect([evaluation.status, evaluation.summary.errored]).toEqual(['failed', 99])
    expect(printed).toContain('return {}')
  })

  test('the share of assertions and the pass rate each say what they count', () => {
    expect(outcomeOf('shares').printed).toMatch(
      /90\.0% ✔[^]*9 of 10 assertions[^]*4 of 5 cases passed \(80\.0%\)/,
    )
  })
})

test('an evaluator with no result on any case is exit 2, unless a filter left cases out', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(2, `evaluators: [evals.equalsExpected(), evals.toolCorrectness()]`),
    'own.eval.ts': numbersEval(
      0,
      `dataset: dataset('d', { cases: [{ input: 1, expected: 1 }, { input: 2, expected: 2, evaluators: [evals.toolCorrectness()] }] })`,
    ),
    'shifted.eval.ts': numbersEval(
      0,
      `evaluators: [({ input }) => input === 1 || {}], dataset: dataset('d', { cases: [{ input: 1 }, { input: 2, evaluators: [() => true] }] })`,
    ),
  })

  const { exitCode, stdout, report } = await project.run()

  expect(exitCode).toBe(2)
  expect(report.evaluations.map(({ status }) => status)).toEqual(['error', 'error', 'passed'])
  expect(stdout).toContain('No result on any case from: ToolCorrectness')
  expect((await project.run(['-t', 'n1'])).exitCode).toBe(0)
})

test('scores that nothing gates are exit 2 in CI, until they have a threshold or a baseline', async () => {
  const score = 'evaluators: [function quality() { return 0.5 }]'
  await using project = await createProject({
    'a.eval.ts': numbersEval(2, score),
    'b.eval.ts': numbersEval(2, `${score}, threshold: { scores: { quality: 0.5 } }`),
  })
  const env = { CI: 'true' }

  const inCI = await project.run([], { env })
  expect([inCI.exitCode, inCI.report.evaluations.map(({ status }) => status)]).toEqual([
    2,
    ['error', 'passed'],
  ])
  expect(inCI.evaluation.problems[0].message).toContain('threshold: { scores: { "quality": leastMean } }')

  expect((await project.run(['-u'], { env })).exitCode).toBe(0)
  expect((await project.run([], { env })).exitCode).toBe(0)
})

test('a response with an error status is an error, and is retried as one', async () => {
  const statuses = [429, 200, 500, 500]
  await using server = await createTestServer((_, response) =>
    response.writeHead(statuses.shift(), { 'retry-after': '0' }).end('text'),
  )
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      3,
      `concurrency: 1, evaluators: [() => true], task: (n) => n < 3 ? fetch(process.env.URL) : new Promise((resolve) => get(process.env.URL, resolve))`,
      `import { get } from 'node:http'`,
    ),
  })

  const { runs } = await project.run(['-u', '--repeat=1'], { env: { URL: server.url } })

  expect(runs).toMatchObject([
    { status: 'passed', output: 'text', retries: [{ name: 'HttpError' }] },
    { status: 'errored', errors: [{ message: expect.stringContaining('status 500') }] },
    { status: 'errored', errors: [{ message: expect.stringContaining('status 500') }] },
  ])
  expect(project.exists('evals.baseline.json')).toBe(false)
})
