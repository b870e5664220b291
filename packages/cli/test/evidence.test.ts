import { beforeAll, describe, expect, test } from 'vitest'
import { diffOf } from './support/diff-of'
import { createProject, numbersEval, PRELUDE, type Files } from './support/project'
import { createRecorder } from './support/recorder'

// Neither an edit, a filter nor a partial run may get a regression past the gate.

const BASELINE = 'evals.baseline.json'
const AVERAGE = '--gate=average'

const evaluation = (name, cases, evaluators = 'evals.equalsExpected()') => `
evaluate('${name}', { dataset: dataset('${name}', { cases: ${JSON.stringify(cases)} }), task: (n) => n, evaluators: [${evaluators}] })`
const file = (...evaluations) => PRELUDE + evaluations.join('\n')
const good = (name, more = {}) => ({ name, input: 1, expected: 1, ...more })
const bad = (name, more = {}) => good(name, { expected: 0, ...more })

const statusesIn = ({ report }) => report.evaluations.map(({ status }) => status)

async function open(files: Files) {
  const project = await createProject(files)
  const exitCode = async (...args) => (await project.cli(args)).exitCode
  /** Runs the shards, and gives the command that merges them. */
  async function shards(count: number, ...args) {
    const reports = Array.from({ length: count }, (_, index) => `${index + 1}.json`)
    for (const [index, report] of reports.entries())
      await exitCode(...args, `--shard=${index + 1}/${count}`, `--reporter=json=${report}`)
    return ['merge', ...reports]
  }
  return Object.assign(project, { exitCode, shards })
}
const willRecord = createRecorder()

const scored = (score, metadata, ...more) =>
  file(
    evaluation('a', [good('x', { metadata }), ...more], `function Quality() { return ${score} }`),
    evaluation('always failed', [bad('x', { metadata })]),
  )
const highScore = willRecord({ 'a.eval.ts': scored(0.95, { v: 1 }) })

test('an edited case is compared on its scores, and only -u accepts a fall; a known failure stays one', async () => {
  await using project = await open(await highScore())
  project.write({ 'a.eval.ts': scored(0.05, { v: 2 }, good('added')) })

  const run = await project.run()
  expect([run.exitCode, statusesIn(run)]).toEqual([1, ['failed', 'passed']])
  expect(run.stdout).toMatch(/x \(edited\): 0.950 → 0.0500[^]*accept it with: npx evals run -u\n/)

  const [before] = JSON.parse(project.read(BASELINE)).evaluations[0].cases
  const sync = await project.run(['--sync-baseline'])
  expect([sync.exitCode, statusesIn(sync)]).toEqual([1, ['failed', 'passed']])
  expect(sync.stdout).toContain('x: Quality 0.950 → 0.0500')
  expect(JSON.parse(project.read(BASELINE)).evaluations[0].cases).toMatchObject([{ id: 'added' }, before])
  expect([await project.exitCode('-u'), await project.exitCode()]).toEqual([0, 0])
})

const threeSizes = willRecord({
  'large.eval.ts': numbersEval(30, 'task: (n, { trial }) => (n > 25 && trial % 2 ? 0 : n)'),
  'small.eval.ts': file(evaluation('small', [good('x')])),
  'traded.eval.ts': numbersEval(2, 'task: () => 1'),
})

test('--gate average lets cases trade places, but not a small evaluation fall to nothing, re-run or not', async () => {
  await using project = await open(await threeSizes())
  expect(project.read(BASELINE)).toContain('[1,0,1,0,1]')
  project.write({
    'small.eval.ts': file(evaluation('small', [bad('x')])),
    'traded.eval.ts': numbersEval(2, 'task: () => 2'),
  })

  for (const command of [
    ['run', AVERAGE],
    ['rescore', AVERAGE, '--reporter=json=without-reruns.json'],
    ['diff', BASELINE, 'without-reruns.json', AVERAGE],
    // It takes the gate from the shards.
    await project.shards(2, AVERAGE),
  ]) {
    const { exitCode, stdout } = await project.cli([...command, '--reporter=diff=diff.json'])
    const [large, small, traded] = JSON.parse(project.read('diff.json')).evaluations

    expect([command, exitCode]).toEqual([command, 1])
    expect(stdout).toContain('got worse on average')
    expect([large.problems, small.problems, traded.problems]).toMatchObject([
      [],
      [{ code: 'average-fell' }],
      [],
    ])
    expect(traded.cases.worse.map(({ id, suspicion }) => [id, suspicion])).toEqual([['n1', undefined]])
  }
})

describe('a filter', () => {
  const [quick, slow] = [good('x', { tags: ['quick'] }), good('y')]
  const one = (name, cases = [quick, slow]) => file(evaluation(name, cases))

  const recorded = willRecord({
    'evals/a.eval.ts': one('a'),
    'evals/b.eval.ts': one('b'),
    'other/c.eval.ts': one('c'),
  })
  let files: Files
  beforeAll(async () => {
    files = await recorded()
  })

  test('does not hide a file that was renamed out of the glob, unless it leaves that file out', async () => {
    await using project = await open(files)
    project.remove('evals/b.eval.ts')

    const { exitCode, stdout } = await project.cli(['run', 'evals/'])
    expect(exitCode).toBe(1)
    expect(stdout).toContain('the baseline has "b" in evals/b.eval.ts')
    expect(await project.exitCode(...(await project.shards(1, 'run', 'evals/')))).toBe(1)
    const other = await project.cli(['run', 'other'])
    expect(other.exitCode).toBe(0)
    expect(other.stdout).toContain('only part of the suite ran')

    await project.cli(['run', 'evals/', '--sync-baseline'])
    expect(JSON.parse(project.read(BASELINE)).evaluations.map(({ name }) => name)).toEqual(['a', 'c'])
  })

  test('does not hide that a renamed evaluation got worse, and -u with it accepts that', async () => {
    await using project = await open({
      ...files,
      'evals/a.eval.ts': one('new').replace('task: (n) => n', 'task: () => 0'),
    })
    for (const filter of ['a.eval', '--tag=quick'])
      expect([filter, await project.exitCode(filter, AVERAGE)]).toEqual([filter, 1])

    await project.cli(['--tag=quick', '-u'])
    expect(JSON.parse(project.read(BASELINE)).evaluations).toMatchObject(
      ['new', 'b', 'c'].map((name) => ({ name, cases: [{ id: 'x' }, { id: 'y' }] })),
    )
  })

  test('does not hide a removed case, even of an evaluation that it leaves out', async () => {
    await using project = await open({
      ...files,
      'evals/a.eval.ts': one('a', [quick]),
      'evals/b.eval.ts': one('b', [slow]),
    })
    const run = await project.run(['--tag=quick'])

    expect([run.exitCode, statusesIn(run), run.report.gate.missing.length]).toEqual([
      1,
      ['failed', 'passed'],
      1,
    ])
    expect(run.stdout).toContain('"b" in evals/b.eval.ts has lost 1 case')
  })

  test('that selects only new cases does not say "unchanged"', async () => {
    await using project = await open({ ...files, 'd.eval.ts': one('d') })
    expect((await project.cli(['d.eval'])).stdout).toContain('evals.baseline.json, nothing compared')
  })
})

describe('a partial run', () => {
  test('is no pass of a rescore, and is not recorded', async () => {
    const showing = (url) => `evaluate('picture', {
      dataset: dataset('d', { goldens: [{ input: '[DEEPEVAL:IMAGE:a]', imagesMapping: { a: { url: '${url}', local: false } } }] }),
      task: () => 'a cat',
      evaluators: [() => true],
    })`
    await using project = await open({
      'a.eval.ts': numbersEval(1),
      'b.eval.ts': showing('https://example.com/cat.png'),
    })
    await project.cli(['-u'])
    const baseline = project.read(BASELINE)
    project.write({ 'a.eval.ts': numbersEval(20), 'b.eval.ts': showing('https://example.com/dog.png') })

    const { exitCode, stderr } = await project.cli(['rescore', '-u'])
    expect([exitCode, project.read(BASELINE)]).toEqual([2, baseline])
    expect(stderr).toMatch(/19 cases of "numbers", 1 case of\s+"picture"/)
    expect(await project.exitCode('--resume')).toBe(2)
  })

  test('cannot be compared with the whole, on either side', async () => {
    await using project = await open({ 'a.eval.ts': numbersEval(20), 'b.eval.ts': numbersEval(1) })
    await project.cli(['--reporter=json=whole.json'])
    await project.cli(['-t', 'n1$', '--reporter=json=filtered.json'])
    expect((await project.cli(['--baseline=filtered.json'])).stderr).toContain('It lacks 19 cases')
    expect(
      await project.exitCode('-t', 'n1$', '--baseline=filtered.json', '--reporter=json=alike.json'),
    ).toBe(0)
    project.write({ 'a.eval.ts': numbersEval(20, 'task: () => 0') })
    await project.cli(['--bail=1', '--concurrency=1', '--reporter=json=bailed.json'])
    project.write({ 'a.eval.ts': `throw new Error('no')` })
    await project.cli(['--reporter=json=broken.json'])

    for (const part of ['filtered.json', 'bailed.json', 'broken.json'])
      await expect(diffOf(project, part, 'whole.json'), part).rejects.toThrow('It lacks')
    await expect(diffOf(project, 'whole.json', 'filtered.json')).rejects.toThrow('It lacks')
    expect((await diffOf(project, 'whole.json', 'bailed.json')).status).toBe('failed')
    expect((await diffOf(project, 'whole.json', 'broken.json')).status).toBe('error')
    expect((await diffOf(project, 'filtered.json', 'alike.json')).status).toBe('passed')
  })

  test('is made whole by --resume, after a file did not load', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(1), 'b.eval.ts': 'not code' })
    await project.cli([])
    project.write({ 'b.eval.ts': numbersEval(1, 'task: () => 0') })
    expect((await project.cli(['--resume'])).exitCode).toBe(1)
  })

  test('is no pass of a merge, if a shard stopped early', async () => {
    await using project = await open({ 'a.eval.ts': numbersEval(20, 'task: () => { throw 1 }') })
    const merge = await project.shards(1, '--bail=1', '--concurrency=1')
    const { exitCode, stdout } = await project.cli([...merge, '-u'])
    expect([exitCode, project.exists(BASELINE)]).toEqual([1, false])
    expect(stdout).toContain('Stopped early')
  })
})

describe('an unchecked trial', () => {
  /** The task gives its trial, and the evaluator gives no result where `silent` holds. */
  const silentIf = (count, silent, result = 'true') =>
    numbersEval(
      count,
      `task: (n, { trial }) => trial, evaluators: [function Ok({ input: n, output: trial }) { return ${silent} ? {} : ${result} }]`,
    )

  const partlyChecked = willRecord({
    'a-new-case.eval.ts': silentIf(2, 'n > 1'),
    'by-a-label.eval.ts': silentIf(2, 'false', `'fine'`),
    'on-4-of-5-trials.eval.ts': silentIf(2, 'n === 2 && trial === 3'),
  })

  test('is a known failure if the baseline has it, and red on a case that is new or was checked', async () => {
    await using project = await open(await partlyChecked())
    expect(JSON.stringify(JSON.parse(project.read(BASELINE)).evaluations[0])).not.toContain('unchecked')
    expect(await project.exitCode()).toBe(0)
    project.write({
      'a-new-case.eval.ts': silentIf(3, 'n > 1'),
      'by-a-label.eval.ts': silentIf(2, 'n === 2', `'fine'`),
      'on-4-of-5-trials.eval.ts': silentIf(2, 'n === 2'),
    })

    const byCase = await project.run()
    expect([byCase.exitCode, statusesIn(byCase)]).toEqual([1, ['failed', 'failed', 'failed']])
    expect(byCase.stdout).toContain('n3: (checked by any evaluator), confirmed')
    const onAverage = await project.run(['by-a-label', 'on-4-of-5', AVERAGE])
    expect([onAverage.exitCode, statusesIn(onAverage)]).toEqual([1, ['failed', 'failed']])
  })

  test('counts for --bail and --failed', async () => {
    await using project = await createProject({ 'a.eval.ts': silentIf(5, 'n === 2') })
    expect((await project.run(['--bail=1', '--concurrency=1'])).evaluation.notRun).toBe(3)
    expect((await project.run(['--failed'])).evaluation.cases[0].id).toBe('n2')
  })
})

const checking = (body) => numbersEval(4, `evaluators: [evals.check('ok', () => ${body})]`)
const trueCheck = willRecord({ 'a.eval.ts': checking('true') })

test('a check that gave true in the baseline and now gives undefined is red', async () => {
  await using project = await open(await trueCheck())
  project.write({ 'a.eval.ts': checking('globalThis.unknown?.()') })

  expect((await project.run(['--no-baseline'])).exitCode).toBe(0)
  expect((await diffOf(project, BASELINE, 'report.json')).status).toBe('failed')
  expect((await project.cli(['-t', 'n1'])).stdout).toContain('confirmed by 5 runs')
  expect(await project.exitCode(...(await project.shards(1)))).toBe(1)
  expect([await project.exitCode('-u'), await project.exitCode()]).toEqual([0, 0])
})
