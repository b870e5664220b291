import { describe, expect, test } from 'vitest'
import { createProject, numbersEval, PRELUDE, until } from './support/project'
import { parseJUnit } from './support/xml'

/** Records a baseline from one version of a file, then runs another. */
async function change(before: string, after: string, args: string[] = []) {
  await using project = await createProject({ 'a.eval.ts': before })
  expect((await project.cli(['-u'])).exitCode).toBe(0)
  project.write({ 'a.eval.ts': after })
  const result = await project.run(['--reporter=junit=junit.xml', '--reporter=diff=diff.json', ...args])
  const junit = parseJUnit(project.read('junit.xml'))
  const diff = JSON.parse(project.read('diff.json'))
  // Whatever the change, every reporter agrees with the exit code.
  expect(junit.outcomes.some((outcome) => outcome === 'failure' || outcome === 'error')).toBe(
    result.exitCode !== 0,
  )
  expect(diff.verdict === 'regressed').toBe(result.exitCode !== 0)
  return { ...result, junit, diff, notes: project.notes() }
}

const scored = (count: number, score: string, traits = '') =>
  numbersEval(
    count,
    `task: (n, { trial }) => ({ n, noise: ((n * 7 + trial * 3) % 5) / 25 }),
    evaluators: [evals.defineEvaluator({ name: 'quality', ${traits} evaluate: ({ output: { n, noise } }) => ${score} })]`,
  )
const rows = (cases: object[]) => numbersEval(0, `dataset: dataset('d', { cases: ${JSON.stringify(cases)} })`)

describe('red', () => {
  test.each([5, 1000])('one case broken out of %i is named', async (count) => {
    const { exitCode, stdout, diff, evaluation, junit } = await change(
      numbersEval(count),
      numbersEval(count, 'task: (n) => (n === 4 ? 0 : n)'),
    )

    expect(exitCode).toBe(1)
    expect(stdout).toContain('1 case got worse')
    expect(stdout).toContain('n4: 100.0% → 0.0%, confirmed by 5 runs')
    expect(stdout).toContain('accept it with: npx evals run -u')
    expect(stdout.includes('│ n1 ')).toBe(count === 5)
    expect(diff.evaluations[0].cases.worse).toMatchObject([
      { id: 'n4', check: 'EqualsExpected', before: 1, after: 0, confirmed: true },
    ])
    expect(evaluation.summary.runs).toBe(count)
    expect(evaluation.cases[3].reruns.map(({ trial }) => trial)).toEqual([5, 6, 7, 8])
    expect(junit.tests.filter(({ outcome }) => outcome !== 'passed')).toMatchObject([
      { name: 'n4', outcome: 'failure' },
    ])
  })

  test.each([
    [
      'a steady score from 0.9 to 0.8 on three cases',
      scored(3, '0.9'),
      scored(3, '0.8'),
      'quality 0.900 → 0.800',
    ],
    [
      'a noisy score that collapses on one case',
      scored(20, '0.7 + noise'),
      scored(20, '(n === 9 ? 0.1 : 0.7) + noise'),
      'n9: 0.780 →',
    ],
    [
      'a lower-is-better score that rises',
      scored(2, '1', `direction: 'lower',`),
      scored(2, '2', `direction: 'lower',`),
      '2 cases got worse',
    ],
    ['a small fall on every case', scored(30, '0.9'), scored(30, '0.89'), 'got worse on average'],
    [
      'a dataset cut from 200 rows to 3',
      numbersEval(200),
      numbersEval(3),
      '197 cases of the baseline did not run',
    ],
    [
      'a new case that fails',
      numbersEval(2),
      numbersEval(3, 'task: (n) => n % 3'),
      '1 new or edited case fails',
    ],
    [
      'an edited case that fails',
      rows([{ input: 1, expected: 1 }]),
      rows([{ input: 1, expected: 2 }]),
      '--sync-baseline',
    ],
    [
      'a new assertion that fails',
      numbersEval(1),
      numbersEval(1, 'evaluators: [evals.equalsExpected(), evals.equals(0)]'),
      'that the baseline does not have',
    ],
    [
      'a removed evaluator',
      numbersEval(1),
      numbersEval(1, 'evaluators: [() => true]'),
      'EqualsExpected is in the baseline, but gave no result',
    ],
    [
      'a new evaluator version',
      scored(1, '1', 'version: 1,'),
      scored(1, '1', 'version: 2,'),
      'changed from version 1 to 2',
    ],
    [
      'a renamed evaluation',
      numbersEval(1),
      numbersEval(1).replace(`evaluate('numbers'`, `evaluate('other'`),
      'the baseline has "numbers"',
    ],
    [
      'a missed threshold',
      numbersEval(2, 'task: () => 1'),
      numbersEval(2, 'task: () => 1, threshold: 0.9'),
      'below the threshold',
    ],
    [
      'an error in a re-run',
      numbersEval(1),
      numbersEval(1, `task: (n, { trial }) => { if (trial) throw new Error('late'); return 0 }`),
      '1 re-run errored',
    ],
  ])('%s', async (_, before, after, text) => {
    const { exitCode, stdout } = await change(before, after)
    expect(stdout).toContain(text)
    expect(exitCode).toBe(1)
  })

  test('once red, it spends at most 50 more re-runs', async () => {
    const { stdout, evaluation } = await change(numbersEval(100), numbersEval(100, 'task: () => 0'))
    expect(evaluation.cases.flatMap(({ reruns = [] }) => reruns)).toHaveLength(48)
    expect(
      evaluation.comparison.cases.worse.filter(({ suspicion }) => suspicion === 'unconfirmed'),
    ).toHaveLength(88)
    expect(stdout.split('\n').length).toBeLessThan(80)
  })
})

describe('green', () => {
  const cases = [
    { input: 1, expected: 1 },
    { input: 1, expected: 2 },
    { input: 3, expected: 3 },
  ]
  test.each([
    ['shuffled rows, with a known failure', rows(cases), rows(cases.toReversed()), 'unchanged'],
    ['an inserted passing row', rows(cases), rows([{ input: 9, expected: 9 }, ...cases]), 'unchanged'],
    [
      'a skipped row',
      rows(cases),
      rows(cases.map((each) => ({ ...each, skip: each.input === 3 }))),
      'unchanged',
    ],
    ['an improvement', numbersEval(5, 'task: () => 1'), numbersEval(5), 'improved'],
    [
      'a fall within the tolerance',
      scored(30, '0.9', 'tolerance: 0.2,'),
      scored(30, '0.8', 'tolerance: 0.2,'),
      'unchanged',
    ],
  ])('%s', async (_, before, after, verdict) => {
    const { exitCode, diff, stdout } = await change(before, after)
    expect([exitCode, diff.verdict]).toEqual([0, verdict])
    expect(stdout).toContain('Baseline     evals.baseline.json')
  })

  test('one unlucky run is cleared, and afterAll waits for the re-runs', async () => {
    const file = (task) =>
      numbersEval(3, `task: (n, { trial }) => { ${task} }, afterAll: () => note('afterAll')`)
    const { exitCode, stdout, notes } = await change(
      file('return n === 1 && trial % 2 ? 0 : n'),
      file(`if (trial) note('re-run'); return n < 3 && !trial ? 0 : n`),
    )
    expect(exitCode).toBe(0)
    expect(stdout).toContain('within noise')
    expect(notes).toEqual(['afterAll', 're-run', 'afterAll'])
  })

  test.each([[['--gate=average']], [['-t', 'n[12]']]])('one broken case under %j', async (args) => {
    const { exitCode, evaluation } = await change(
      numbersEval(5),
      numbersEval(5, 'task: (n) => (n === 4 ? 0 : n)'),
      args,
    )
    expect(exitCode).toBe(0)
    expect(evaluation.cases.filter(({ reruns }) => reruns)).toEqual([])
  })
})

describe('recording', () => {
  const BASELINE = 'evals.baseline.json'

  test('is a line per case, with no outputs, and the same bytes whatever the order', async () => {
    const cases = [
      { name: 'b', input: 'private', expected: 'private' },
      { name: 'a', input: 1, expected: 2 },
    ]
    await using project = await createProject({ 'a.eval.ts': rows(cases) })
    const { exitCode, stdout } = await project.cli(['run', '-u'])
    const first = project.read(BASELINE)
    project.write({ 'a.eval.ts': rows(cases.toReversed()) })
    await project.cli(['run', '-u'])

    expect(exitCode).toBe(0)
    expect(stdout).toContain('Wrote evals.baseline.json: 2 cases')
    expect(project.read(BASELINE)).toBe(first)
    expect(first).toMatch(/^ +\{"id":"a".*\[0,0,0,0,0\]\}\},\n +\{"id":"b".*\[1,1,1,1,1\]\}\}$/m)
    expect(first).not.toContain('private')
    expect((await project.cli(['--no-baseline'])).exitCode).toBe(1)
  })

  test('with a filter replaces only what ran', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(2), 'b.eval.ts': numbersEval(1) })
    await project.cli(['-u', '--repeat=1'])
    project.write({ 'a.eval.ts': numbersEval(2, 'task: () => 0') })
    await project.cli(['a.eval', '-t', 'n2', '-u', '--repeat=1'])

    expect(project.read(BASELINE).match(/\[\d\]/g)).toEqual(['[1]', '[0]', '[1]'])
  })

  test('a sync runs only new and edited cases, and drops removed ones', async () => {
    const file = (cases) => rows(cases).replace('task: (n) => n', 'task: (n) => (note(n), n)')
    const [kept, edited, removed, added] = [1, 2, 3, 4].map((input) => ({
      name: `c${input}`,
      input,
      expected: input,
    }))
    await using project = await createProject({
      'a.eval.ts': file([kept, edited, removed]),
      'b.eval.ts': numbersEval(1),
    })
    await project.cli(['-u'])
    for (const name of ['notes.log', 'b.eval.ts']) project.remove(name)
    project.write({ 'a.eval.ts': file([kept, { ...edited, expected: 0 }, added]) })

    expect((await project.cli(['--sync-baseline'])).exitCode).toBe(0)
    expect(project.notes().sort().join('')).toBe('2222244444')
    expect(JSON.parse(project.read(BASELINE)).evaluations).toMatchObject([
      { cases: [{ id: 'c1' }, { id: 'c2' }, { id: 'c4' }] },
    ])
    expect((await project.cli([])).exitCode).toBe(0)
  })

  test.each([
    ['a missed threshold', 'task: () => 0, threshold: 0.5', true],
    ['an error', `task: () => { throw new Error('down') }`, false],
  ])('after %s exits 1', async (_, options, isWritten) => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(1, options) })
    const { exitCode, stdout } = await project.cli(['-u'])
    expect([exitCode, project.exists(BASELINE), stdout.includes('was not written')]).toEqual([
      1,
      isWritten,
      !isWritten,
    ])
  })

  test('after an interruption writes nothing', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(1, 'task: (n) => (note(n), sleep(1e6))'),
    })
    const { child, done } = project.start(['-u'])
    await until(() => project.notes().length > 0)
    child.kill('SIGINT')
    expect([(await done).exitCode, project.exists(BASELINE)]).toEqual([130, false])
  })

  const GOOD = '{\n"formatVersion": 1,\n"evaluations": [{ "file": "a", "name": "b", "cases": [] }]\n}'
  test.each([
    [GOOD.replace('"evaluations"', '<<<<<<< HEAD\n"evaluations"'), 'merge-conflict markers at line 3', true],
    [GOOD.slice(0, 40), 'is cut short', true],
    ['', 'is cut short', true],
    [GOOD.replace('"cases": []', '"cases": [{ "id": 1 }]'), 'damaged at evaluations.0.cases.0.id', true],
    [GOOD.replace('1', '2'), 'Upgrade evals-runner', false],
    ['{ "name": "not ours at all" }', 'neither a baseline nor a JSON report', false],
  ])('a bad baseline is exit 2 before any task runs: %#', async (text, message, isReplaceable) => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(1, 'task: note'), [BASELINE]: text })
    const { exitCode, stderr } = await project.cli([])

    expect([exitCode, project.notes()]).toEqual([2, []])
    expect(stderr).toContain(`${BASELINE} `)
    expect(stderr).toContain(message)
    expect((await project.cli(['-u'])).exitCode).toBe(isReplaceable ? 0 : 2)
  })

  test('a named baseline must exist, and may be a report, which -u never overwrites', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(2, 'task: () => 1') })
    await project.cli(['--reporter=json=old.json'])
    const exitCodes = []
    for (const args of [['gone.json'], ['old.json'], ['old.json', '-u']])
      exitCodes.push((await project.cli(['--baseline', ...args])).exitCode)
    expect(exitCodes).toEqual([2, 0, 2])
  })
})

describe('evals diff', () => {
  const file = `${PRELUDE}evaluate('e', { dataset: numbers(20), task: (n, { trial }) => (eval(process.env.FAILS) ? 0 : n), evaluators: [evals.equalsExpected()] })`
  async function diff(before: string, after: string, ...args: string[]) {
    await using project = await createProject({ 'a.eval.ts': file })
    for (const [name, FAILS] of Object.entries({ before, after }))
      await project.cli([`--reporter=json=${name}.json`, ...args], { env: { FAILS } })
    const json = await project.cli(['diff', 'before.json', 'after.json', '--json'])
    return {
      ...(await project.cli(['diff', 'before.json', 'after.json'])),
      ...JSON.parse(json.stdout).evaluations[0],
    }
  }

  test('on one run each counts every suspect, and says what it cannot tell', async () => {
    const { exitCode, stdout, checks, cases } = await diff('n > 17', 'n <= 10')
    expect([exitCode, cases.worse.length, cases.better.length]).toEqual([1, 10, 3])
    expect(checks[0].pValue).toBeCloseTo(0.04614, 5)
    expect(stdout).toContain('cannot tell noise from change')
  })

  test('leaves it to the average when repeats show noise', async () => {
    const { exitCode, stdout } = await diff('n === 1 && trial', 'n === 1 && trial || n === 2', '--repeat=2')
    expect(exitCode).toBe(0)
    expect(stdout).toContain('1 unconfirmed suspect: n2')
  })

  test('compares two baselines', async () => {
    await using project = await createProject({ 'a.eval.ts': file })
    await project.cli(['-u', '--baseline=old.json'], { env: { FAILS: '0' } })
    await project.cli(['-u', '--baseline=new.json'], { env: { FAILS: 'n === 7' } })
    const { exitCode, stdout } = await project.cli(['diff', 'old.json', 'new.json', '--reporter=markdown'])
    expect(exitCode).toBe(1)
    expect(stdout).toContain('n7: 100.0% → 0.0%')
  })
})

test('under GitHub Actions the summary and annotations are written', async () => {
  await using project = await createProject({
    'app/package.json': '{}',
    'app/a,b.eval.ts': `\n\nevaluate('x', { dataset: dataset('d', { cases: [{ input: 1 }] }), task: (n) => n, evaluators: [() => false] })`,
  })
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: project.at('summary.md'),
    GITHUB_WORKSPACE: project.root,
  }
  const { stdout } = await project.cli(['--reporter=markdown'], { env, cwd: 'app' })

  expect(project.read('summary.md')).toContain('## ❌ Evals failed')
  expect(stdout).toMatch(/^::error file=app\/a%2Cb\.eval\.ts,line=3,title=x::1 of 1 run failed/m)
  expect(stdout).toContain('Evaluation Summary')

  project.remove('summary.md')
  await project.cli(['--reporter=junit=junit.xml'], { env, cwd: 'app' })
  expect(project.read('summary.md')).toContain('## ❌ Evals failed')
})
