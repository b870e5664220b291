import { describe, expect, test } from 'vitest'
import { createProject, numbersEval, PRELUDE } from './support/project'

// Neither an edit, a filter nor a partial run may get a regression past the gate.

const BASELINE = 'evals.baseline.json'
const AVERAGE = '--gate=average'

const evaluation = (name, cases, evaluators = 'evals.equalsExpected()') => `
evaluate('${name}', { dataset: dataset('${name}', { cases: ${JSON.stringify(cases)} }), task: (n) => n, evaluators: [${evaluators}] })`
const file = (...evaluations) => PRELUDE + evaluations.join('\n')
const good = (name, more = {}) => ({ name, input: 1, expected: 1, ...more })
const bad = (name, more = {}) => good(name, { expected: 0, ...more })

async function recorded(files, args = []) {
  const project = await createProject(files)
  expect((await project.cli(['run', '-u', ...args])).exitCode).toBe(0)
  const exitCode = async (...args) => (await project.cli(args)).exitCode
  async function shards(...args) {
    for (const index of [1, 2]) await exitCode(...args, `--shard=${index}/2`, `--reporter=json=${index}.json`)
    return ['merge', '1.json', '2.json']
  }
  return Object.assign(project, { exitCode, shards })
}

describe('an edited case', () => {
  test('is compared on its scores, and only -u accepts a fall', async () => {
    const scored = (score, metadata, ...more) =>
      file(evaluation('a', [good('x', { metadata }), ...more], `function Quality() { return ${score} }`))
    await using project = await recorded({ 'a.eval.ts': scored(0.95, { v: 1 }) })
    project.write({ 'a.eval.ts': scored(0.05, { v: 2 }, good('added')) })

    const { exitCode, stdout } = await project.cli([])
    expect(exitCode).toBe(1)
    expect(stdout).toMatch(/x \(edited\): 0.950 → 0.0500[^]*accept it with: npx evals run -u\n/)

    const [before] = JSON.parse(project.read(BASELINE)).evaluations[0].cases
    const sync = await project.cli(['--sync-baseline'])
    expect(sync.exitCode).toBe(1)
    expect(sync.stdout).toContain('x: Quality 0.950 → 0.0500')
    expect(JSON.parse(project.read(BASELINE)).evaluations[0].cases).toMatchObject([{ id: 'added' }, before])
    expect([await project.exitCode('-u'), await project.exitCode()]).toEqual([0, 0])
  })

  test('that always failed stays a known failure', async () => {
    await using project = await recorded({ 'a.eval.ts': file(evaluation('a', [bad('x')])) })
    project.write({ 'a.eval.ts': file(evaluation('a', [bad('x', { metadata: { v: 2 } })])) })
    expect([await project.exitCode(), await project.exitCode('--sync-baseline')]).toEqual([0, 0])
  })
})

describe('--gate average', () => {
  const flaky = numbersEval(30, 'task: (n, { trial }) => (n > 25 && trial % 2 ? 0 : n)')

  test('is red when a small evaluation falls to nothing, with or without re-runs', async () => {
    await using project = await recorded({
      'large.eval.ts': flaky,
      'small.eval.ts': file(evaluation('small', [good('x')])),
    })
    expect(project.read(BASELINE)).toContain('[1,0,1,0,1]')
    project.write({ 'small.eval.ts': file(evaluation('small', [bad('x')])) })

    await project.run(['--no-baseline'])
    const commands = [[], ['rescore'], ['diff', BASELINE, 'report.json'], await project.shards(AVERAGE)]
    for (const command of commands) {
      const { exitCode, stdout } = await project.cli([...command, AVERAGE])
      expect([command, exitCode]).toEqual([command, 1])
      expect(stdout).toContain('got worse on average')
    }
  })

  test('lets one case get worse while another gets better', async () => {
    await using project = await recorded({ 'a.eval.ts': file(evaluation('a', [good('x'), bad('y')])) })
    project.write({ 'a.eval.ts': file(evaluation('a', [bad('x'), good('y')])) })
    expect(await project.exitCode(AVERAGE)).toBe(0)
    expect(await project.exitCode(...(await project.shards(AVERAGE)))).toBe(0)
  })
})

describe('a filter', () => {
  const cases = [good('x', { tags: ['quick'] }), good('y')]
  const one = (name, own = cases) => file(evaluation(name, own))

  test('does not hide a file that was renamed out of the glob, unless it leaves that file out', async () => {
    await using project = await recorded({
      'evals/a.eval.ts': one('a'),
      'evals/b.eval.ts': one('b'),
      'other/c.eval.ts': one('c'),
    })
    project.remove('evals/b.eval.ts')

    const { exitCode, stdout } = await project.cli(['run', 'evals/'])
    expect(exitCode).toBe(1)
    expect(stdout).toContain('the baseline has "b" in evals/b.eval.ts')
    expect(await project.exitCode(...(await project.shards('run', 'evals/')))).toBe(1)
    const other = await project.cli(['run', 'other'])
    expect(other.exitCode).toBe(0)
    expect(other.stdout).toContain('only part of the suite ran')

    await project.cli(['run', 'evals/', '--sync-baseline'])
    expect(JSON.parse(project.read(BASELINE)).evaluations.map(({ name }) => name)).toEqual(['a', 'c'])
  })

  test('does not hide that a renamed evaluation got worse, and -u with it accepts that', async () => {
    await using project = await recorded({ 'a.eval.ts': one('old'), 'b.eval.ts': one('b') })
    project.write({ 'a.eval.ts': one('new').replace('task: (n) => n', 'task: () => 0') })
    for (const args of [
      ['a.eval', AVERAGE],
      ['-t', 'x'],
      ['--tag=quick', AVERAGE],
    ])
      expect([args, await project.exitCode(...args)]).toEqual([args, 1])

    await project.cli(['--tag=quick', '-u'])
    expect(JSON.parse(project.read(BASELINE)).evaluations).toMatchObject([
      { name: 'new', cases: [{ id: 'x' }, { id: 'y' }] },
      { name: 'b', cases: [{ id: 'x' }, { id: 'y' }] },
    ])
  })

  test('does not hide a removed case, even of an evaluation that it leaves out', async () => {
    await using project = await recorded({ 'a.eval.ts': one('first'), 'b.eval.ts': one('second') })
    project.write({ 'b.eval.ts': one('second', [cases[0]]) })
    expect((await project.cli(['-t', 'first'])).stdout).toContain('"second" in b.eval.ts has lost 1 case')
    expect(await project.exitCode('--tag=quick')).toBe(1)
  })

  test('that selects only new cases does not say "unchanged"', async () => {
    await using project = await recorded({ 'a.eval.ts': one('a') })
    project.write({ 'b.eval.ts': one('b') })
    expect((await project.cli(['b.eval'])).stdout).toContain('evals.baseline.json, nothing compared')
  })
})

describe('a partial run', () => {
  test('is no pass of a rescore, and is not recorded', async () => {
    await using project = await recorded({ 'a.eval.ts': numbersEval(1) })
    const baseline = project.read(BASELINE)
    project.write({ 'a.eval.ts': numbersEval(20) })

    const { exitCode, stderr } = await project.cli(['rescore', '-u'])
    expect([exitCode, project.read(BASELINE)]).toEqual([2, baseline])
    expect(stderr).toContain('19 cases of "numbers"')
    expect(await project.exitCode('rescore')).toBe(2)
    expect(await project.exitCode('--resume')).toBe(2)
  })

  test('cannot be compared with the whole, on either side', async () => {
    const broken = `throw new Error('no')`
    await using project = await createProject({ 'a.eval.ts': numbersEval(20), 'b.eval.ts': numbersEval(1) })
    const exitCode = async (...args) => (await project.cli(args)).exitCode
    await exitCode('--reporter=json=whole.json')
    await exitCode('-t', 'n1$', '--reporter=json=filtered.json')
    project.write({ 'a.eval.ts': numbersEval(20, 'task: () => 0') })
    await exitCode('--bail=1', '--concurrency=1', '--reporter=json=bailed.json')
    project.write({ 'a.eval.ts': broken })
    await exitCode('--reporter=json=broken.json')
    project.write({ 'a.eval.ts': numbersEval(20) })

    for (const part of ['filtered.json', 'bailed.json', 'broken.json']) {
      expect([part, await exitCode('diff', part, 'whole.json')]).toEqual([part, 2])
      expect(await exitCode('diff', 'whole.json', part)).not.toBe(0)
    }
    expect((await project.cli(['--baseline=filtered.json'])).stderr).toContain('It lacks 19 cases')
    expect(await exitCode('-t', 'n1$', '--baseline=filtered.json', '--reporter=json=alike.json')).toBe(0)
    expect(await exitCode('diff', 'filtered.json', 'alike.json')).toBe(0)
  })

  test('does not clear, for --failed, the failures that it left out', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(3, 'task: () => 1') })
    await project.cli(['-t', 'n1'])
    expect((await project.cli(['--failed'])).exitCode).toBe(2)

    await project.cli([])
    await project.cli(['-t', 'n1'])
    const { exitCode, evaluation } = await project.run(['--failed'])
    expect([exitCode, evaluation.cases.map(({ id }) => id)]).toEqual([1, ['n2', 'n3']])
  })

  test('is made whole by --resume, after a file did not load', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(1), 'b.eval.ts': 'not code' })
    await project.cli([])
    project.write({ 'b.eval.ts': numbersEval(1, 'task: () => 0') })
    expect((await project.cli(['--resume'])).exitCode).toBe(1)
  })

  test('is no pass of a merge, if a shard stopped early', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(20, 'task: () => { throw 1 }') })
    for (const index of [1, 2])
      await project.cli([
        `--shard=${index}/2`,
        '--bail=1',
        '--concurrency=1',
        `--reporter=json=${index}.json`,
      ])
    const { exitCode, stdout } = await project.cli(['merge', '1.json', '2.json', '-u'])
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

  test('is a known failure if the baseline has it, and red on a new case', async () => {
    await using project = await recorded({ 'a.eval.ts': silentIf(2, 'n > 1') })
    expect(project.read(BASELINE)).not.toContain('unchecked')
    expect(await project.exitCode()).toBe(0)
    project.write({ 'a.eval.ts': silentIf(3, 'n > 1') })
    const { exitCode, stdout } = await project.cli([])
    expect(exitCode).toBe(1)
    expect(stdout).toContain('n3: (checked by any evaluator), confirmed')
  })

  test.each([
    ['on 4 of 5 trials', 'n === 2 && trial === 3', 'true'],
    ['by a label alone', 'false', `'fine'`],
  ])('is red on a case that was checked %s', async (_, before, result) => {
    await using project = await recorded({ 'a.eval.ts': silentIf(2, before, result) })
    expect(await project.exitCode()).toBe(0)
    project.write({ 'a.eval.ts': silentIf(2, 'n === 2', result) })
    expect([await project.exitCode(), await project.exitCode(AVERAGE)]).toEqual([1, 1])
  })

  test('counts for --bail and --failed', async () => {
    await using project = await createProject({ 'a.eval.ts': silentIf(5, 'n === 2') })
    expect((await project.run(['--bail=1', '--concurrency=1'])).evaluation.notRun).toBe(3)
    expect((await project.run(['--failed'])).evaluation.cases[0].id).toBe('n2')
  })
})

test('a check that gave true in the baseline and now gives undefined is red', async () => {
  const checking = (body) => numbersEval(4, `evaluators: [evals.check('ok', () => ${body})]`)
  await using project = await recorded({ 'a.eval.ts': checking('true') })
  project.write({ 'a.eval.ts': checking('globalThis.unknown?.()') })

  expect((await project.run(['--no-baseline'])).exitCode).toBe(0)
  expect(await project.exitCode('diff', BASELINE, 'report.json')).toBe(1)
  expect((await project.cli(['-t', 'n1'])).stdout).toContain('confirmed by 5 runs')
  expect(await project.exitCode(...(await project.shards()))).toBe(1)
  expect([await project.exitCode('-u'), await project.exitCode()]).toEqual([0, 0])
})
