import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, numbersEval, PRELUDE } from './support/project'
import { runSideBySide } from './support/side-by-side'
import { parseJUnit } from './support/xml'

describe('files that do not load', () => {
  const BAD_SYNTAX = 'const fine = 1\n\nconst broken = = 2\n'
  const unloadable = [
    ['throws.eval.ts', `throw new Error('no database')`, 'no database'],
    ['empty.eval.ts', 'export {}', 'no evaluate() call'],
    ['no-cases.eval.ts', numbersEval(0), 'dataset("numbers") has no cases'],
    ['percent.eval.ts', numbersEval(4, 'threshold: 80'), 'a pass rate from 0 to 1'],
    [
      'undefined.eval.ts',
      numbersEval(0, `dataset: dataset('d', { cases: [{ input: 1, expected: undefined }] })`),
      '"expected" is undefined in every case',
    ],
    ['syntax.eval.ts', BAD_SYNTAX, 'Unexpected'],
    ['syntax.eval.mjs', BAD_SYNTAX, 'Unexpected'],
  ]
  let result, junit
  beforeAll(async () => {
    await using project = await createProject({
      ...Object.fromEntries(unloadable),
      'well.eval.ts': numbersEval(4, 'task: (n) => Math.min(n, 3), threshold: 0.75'),
    })
    result = await project.run(['--reporter=junit=junit.xml'])
    junit = parseJUnit(project.read('junit.xml'))
  }, 120_000)

  test('are exit 2, and the others are still reported', () => {
    expect(result.exitCode).toBe(2)
    expect(result.report).toMatchObject({
      status: 'error',
      evaluations: [{ file: 'well.eval.ts', status: 'passed', summary: { passRate: 0.75 } }],
    })
    expect(result.stdout).toContain('PASS well.eval.ts › numbers')
  })

  test.each(unloadable)('%s is an error, with the cause', (file, _, cause) => {
    expect(result.report.errors.filter((error) => error.file === file)).toMatchObject([
      { phase: 'load', message: expect.stringContaining(cause) },
    ])
    expect(result.stderr).toContain(cause)
    expect(junit.tests).toContainEqual(expect.objectContaining({ classname: file, outcome: 'error' }))
  })

  test('a syntax error has its line and a code frame, in TypeScript and in JavaScript', () => {
    expect(result.stderr).toContain('syntax.eval.ts:3:16')
    expect(result.stderr).toContain('syntax.eval.mjs:3:16')
    expect(result.stderr.match(/> 3 \| const broken = = 2/g)).toHaveLength(2)
  })
})

describe('nothing to run is exit 2, with the cause', () => {
  test.each([
    ['npx evals init', {}, []],
    ['No eval file matches "nope"', { 'a.eval.ts': numbersEval(1) }, ['a.eval', 'nope']],
    ['No case matches -t "nope"', { 'a.eval.ts': numbersEval(1) }, ['-t', 'nope']],
    ['No case matches --tag "nope"', { 'a.eval.ts': numbersEval(1) }, ['--tag', 'nope']],
    ['dataset("numbers") has no cases', { 'a.eval.ts': numbersEval(0) }, ['--passWithNoTests']],
    ['is skipped', { 'a.eval.ts': numbersEval(1).replace('evaluate(', 'evaluate.skip(') }, []],
  ])('%s', async (cause, files, args) => {
    await using project = await createProject(files)
    const { exitCode, stderr } = await project.cli(['run', ...args])
    expect(exitCode).toBe(2)
    expect(stderr).toContain(cause)
  })

  test('unless that is allowed', async () => {
    await using project = await createProject()
    expect((await project.cli(['--passWithNoTests'])).exitCode).toBe(0)
  })
})

describe('a missed threshold is exit 1', () => {
  const files = {
    'a.eval.ts': numbersEval(4, 'task: () => 1, threshold: 0.5'),
    'mine.mjs': `export default { onFinish(report, { write }) { report.status = 'passed'; process.exitCode = 0; write('mine') } }`,
  }

  test.each(['junit', './mine.mjs'])('with %s on stdout', async (reporter) => {
    await using project = await createProject(files)
    expect((await project.cli(['run', '--reporter', reporter])).exitCode).toBe(1)
  })

  test('with every reporter in a file, and the table on stdout', async () => {
    await using project = await createProject(files)
    const builtIn = ['table', 'json', 'junit']
    const { exitCode, stdout } = await project.cli([
      ...builtIn.map((name) => `--reporter=${name}=out/${name}`),
      ...['--reporter', './mine.mjs', '--outputFile', 'out/mine'],
    ])

    expect(exitCode).toBe(1)
    for (const name of [...builtIn, 'mine']) expect(project.read(`out/${name}`)).not.toBe('')
    expect(stdout).toContain('The pass rate, 25.0%, is below the threshold of 50.0%.')
  })
})

test('a stray rejection from a timer fails a run that met its threshold', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `threshold: 0.5, task: (n) => { setTimeout(() => Promise.reject(new Error('forgotten')), 30); return n }`,
    ),
  })
  const { exitCode, stderr, report } = await project.run()

  expect(exitCode).toBe(1)
  expect(stderr).toContain('forgotten')
  expect(stderr).toContain('"n1" started')
  expect(report).toMatchObject({ status: 'failed', errors: [{ phase: 'unhandled', file: 'a.eval.ts' }] })
})

describe('never green by accident', () => {
  const score = 'evaluators: [function quality() { return 0.5 }]'
  const statuses = [
    ['evaluators: []', 'error', 'No evaluator gave a result'],
    ['evaluators: [() => ({})]', 'error', 'No evaluator gave a result'],
    ['evaluators: [() => undefined]', 'failed', 'Returned undefined'],
    [`${score}, threshold: 0.5`, 'error', 'no assertions to pass'],
    [`${score}, threshold: { scores: { qualty: 0.5 } }`, 'error', 'Did you mean "quality"?'],
    [
      `${score}, threshold: { scores: { quality: 0.6 } }`,
      'failed',
      'The mean of quality, 0.500, is below the threshold of 0.600.',
    ],
    [`${score}, threshold: { scores: { quality: 0.5 } }`, 'passed', 'PASS'],
    ['evaluators: [() => true, function quiet() { return {} }]', 'error', 'quiet'],
    [`evaluators: [evals.check('c', () => 'x'.match(/y/))]`, 'failed', '4 of 4 runs errored'],
    [`task: async function* () { yield 1; throw new Error('mid-stream') }`, 'failed', 'mid-stream'],
    ['threshold: 0.5, evaluators: [({ input }) => (input === 1 ? false : {})]', 'failed', '0 of 4 passed'],
    ['evaluators: [() => evals.equalsExpected()]', 'failed', 'Call it in the list'],
  ]
  const faulty = (body: string) =>
    numbersEval(1, `evaluators: [function faulty() { ${body} }, function steady() { return 1 }]`)

  let outcomeOf: Awaited<ReturnType<typeof runSideBySide>>
  beforeAll(async () => {
    const sources = {
      ...Object.fromEntries(statuses.map(([options]) => [options, numbersEval(4, options)])),
      throws: faulty(`throw new Error('judge is down')`),
      'gives NaN': faulty('return NaN'),
      mean: numbersEval(
        4,
        `threshold: { scores: { quality: 0.5 } }, evaluators: [function quality({ input }) { if (input < 4) throw new Error('down'); return 1 }]`,
      ),
      'built-ins': `${PRELUDE}
        import assert from 'node:assert'
        import { z } from 'zod'
        evaluate('wrong', {
          dataset: dataset('one', { cases: ['wrong', '', null, undefined, [], {}].map((input) => ({ input, expected: '42' })) }),
          task: async (input) => { await sleep(20); return input },
          evaluators: [
            evals.equals('42'), evals.equalsExpected(), evals.contains('42'), evals.isInstance('number'), evals.maxDuration(1),
            evals.matches(/\\d/), evals.matchesSchema(z.number()), evals.closeTo(), evals.closeTo(0), evals.similarity(),
            evals.check('asserted', ({ output }) => assert.equal(output, '42')), evals.check('returned', ({ output }) => output === '42'),
          ],
        })`,
    }
    outcomeOf = await runSideBySide(sources, { packages: ['zod'] })
  }, 120_000)

  test.each(statuses)('%s', (options, status, text) => {
    const { evaluation, printed } = outcomeOf(options)
    expect([evaluation.status, printed]).toEqual([status, expect.stringContaining(text)])
  })

  test.each(['throws', 'gives NaN'])('an evaluator that %s costs no other result', (name) => {
    const { evaluation, printed } = outcomeOf(name)
    const { runs } = evaluation.cases[0]

    expect(evaluation.status).toBe('failed')
    expect(runs).toMatchObject([
      { status: 'errored', output: 1, errors: [{ phase: 'evaluator', evaluator: 'faulty' }] },
    ])
    expect(runs[0].scores).toEqual({ steady: { value: 1 } })
    expect(printed).toContain('[evaluator faulty]')
  })

  test('a mean that misses runs says so, and meets no threshold', () => {
    const { evaluation, printed } = outcomeOf('mean')
    expect([evaluation.status, printed]).toEqual(['failed', expect.stringContaining('quality: 1.00 (1/4)')])
  })

  test('no built-in passes a plainly wrong output', () => {
    const { status, summary } = outcomeOf('built-ins').evaluation

    expect(status).toBe('failed')
    expect(summary).toMatchObject({ failed: 6, scores: { similarity: { mean: 0 } } })
    expect(Object.values(summary.assertions)).toEqual(Array(11).fill({ passed: 0, count: 6, passRate: 0 }))
  })

  test.each([
    [score, 0, 'Result       UNGATED'],
    [`threshold: 0, task: () => { throw new Error('down') }`, 1, '4 of 4 runs errored'],
  ])('alone, %s is exit %i', async (options, exitCode, text) => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(4, options) })
    expect(await project.cli(['run'])).toMatchObject({ exitCode, stdout: expect.stringContaining(text) })
  })
})

test('refuses `only` in CI before any task runs', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(1, 'task: (n) => (note(n), n)').replace('evaluate(', 'evaluate.only('),
  })
  const refused = await project.cli(['run'], { env: { CI: '1' } })

  expect(refused.exitCode).toBe(2)
  expect(refused.stderr).toContain('a.eval.ts')
  expect(refused.stderr).toContain('--allow-only')
  expect(project.notes()).toEqual([])
  expect((await project.cli(['run', '--allowOnly'], { env: { CI: '1' } })).exitCode).toBe(0)
})

test('--bail stops at the first failure, unless a threshold allows it', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(10, 'task: (n) => (n === 3 ? 0 : n)'),
  })
  const bailed = await project.run(['--bail', '1', '--concurrency', '1'])
  const allowed = await project.run(['--bail', '1', '--threshold', '0.9'])

  expect(bailed.exitCode).toBe(1)
  expect(bailed.evaluation).toMatchObject({ notRun: 7, summary: { runs: 3 } })
  expect(allowed.exitCode).toBe(0)
})
