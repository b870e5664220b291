import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, numbersEval, rows, type Files } from './support/project'
import { createRecorder } from './support/recorder'
import { parseJUnit } from './support/xml'

const isRed = ({ outcome }) => outcome === 'failure' || outcome === 'error'

async function runGated(files: Files, args: string[] = []) {
  await using project = await createProject(files)
  const result = await project.run(['--reporter=junit=junit.xml', '--reporter=diff=diff.json', ...args])
  const junit = parseJUnit(project.read('junit.xml'))
  const diff = JSON.parse(project.read('diff.json'))
  // Whatever the change, every reporter agrees with the exit code.
  expect(junit.tests.some(isRed)).toBe(result.exitCode !== 0)
  expect(diff.verdict === 'regressed').toBe(result.exitCode !== 0)
  return { ...result, junit, diff, notes: project.notes() }
}

const willRecord = createRecorder()

/** Has a baseline recorded from one version of a file. Gives a function that runs another version against it. */
function changeFrom(before: string) {
  const recorded = willRecord({ 'a.eval.ts': before })
  return async (after: string, args?: string[]) =>
    runGated({ ...(await recorded()), 'a.eval.ts': after }, args)
}

type Change = [name: string, before: string, after: string, expected: string]

/** As `changeFrom`, in one project with a file for each. */
function changeAll(changes: Change[]) {
  const side = (index: 1 | 2) =>
    Object.fromEntries(changes.map((each) => [`${each[0]}.eval.ts`, each[index]]))
  const recorded = willRecord(side(1))
  return async () => {
    const result = await runGated({ ...(await recorded()), ...side(2) })
    const evaluationOf = (name) => result.report.evaluations.find(({ file }) => file === `${name}.eval.ts`)
    return { ...result, evaluationOf }
  }
}

const scored = (count: number, score: string, traits = '') =>
  numbersEval(
    count,
    `task: (n, { trial }) => ({ n, noise: ((n * 7 + trial * 3) % 5) / 25 }),
    evaluators: [evals.defineEvaluator({ name: 'quality', ${traits} evaluate: ({ output: { n, noise } }) => ${score} })]`,
  )

const fromFive = changeFrom(numbersEval(5))
const breaksOne = (count: number) => numbersEval(count, 'task: (n) => (n === 4 ? 0 : n)')

describe('red', () => {
  test.each([
    [5, fromFive],
    [1000, changeFrom(numbersEval(1000))],
  ])('one case broken out of %i is named', async (count, run) => {
    const { exitCode, stdout, diff, evaluation, junit } = await run(breaksOne(count))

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

  const fromNoisy = changeFrom(scored(20, '0.7 + noise'))
  test('a noisy score that collapses on one case', async () => {
    const { exitCode, stdout } = await fromNoisy(scored(20, '(n === 9 ? 0.1 : 0.7) + noise'))
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('n9: 0.780 →')])
  })

  test('an evaluation replaced by one with other cases', async () => {
    const other = rows([{ input: 9, expected: 9 }]).replace(`evaluate('numbers'`, `evaluate('other'`)
    const { exitCode, stdout } = await fromFive(other)
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('the baseline has "numbers"')])
  })

  const fromHalf = changeFrom(numbersEval(2, 'task: () => 1'))
  test('a missed threshold, though nothing got worse', async () => {
    const { exitCode, stdout } = await fromHalf(numbersEval(2, 'task: () => 1, threshold: 0.9'))
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('below the threshold')])
  })

  const fromHundred = changeFrom(numbersEval(100))
  test('once red, it spends at most 50 more re-runs', async () => {
    const { stdout, evaluation } = await fromHundred(numbersEval(100, 'task: () => 0'))
    expect(evaluation.cases.flatMap(({ reruns = [] }) => reruns)).toHaveLength(48)
    expect(
      evaluation.comparison.cases.worse.filter(({ suspicion }) => suspicion === 'unconfirmed'),
    ).toHaveLength(88)
    expect(stdout.split('\n').length).toBeLessThan(80)
  })
})

describe('red, each for its own cause', () => {
  // Together they must need no more than the 50 re-runs of a red run.
  const changes: Change[] = [
    [
      'a steady score from 0.9 to 0.8 on three cases',
      scored(3, '0.9'),
      scored(3, '0.8'),
      'quality 0.900 → 0.800',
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
      'Case 1 (edited): 100.0% → 0.0%, confirmed',
    ],
    [
      'a new assertion that fails',
      numbersEval(1),
      numbersEval(1, 'evaluators: [evals.equalsExpected(), evals.equals(0)]'),
      'that the baseline does not have',
    ],
    [
      'an assertion that turns into a label on one case',
      numbersEval(9, 'evaluators: [function sane() { return true }]'),
      numbersEval(9, `evaluators: [function sane({ input }) { return (input === 4 ? '' : 'a') && true }]`),
      'n4: 100.0% → 0.0%, confirmed',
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
      'an error in a re-run',
      numbersEval(1),
      numbersEval(1, `task: (n, { trial }) => { if (trial) throw new Error('late'); return 0 }`),
      '1 re-run errored',
    ],
  ]
  const run = changeAll(changes)
  let result: Awaited<ReturnType<typeof run>>
  beforeAll(async () => {
    result = await run()
  }, 120_000)

  test.each(changes)('%s', (name, _before, _after, text) => {
    const { status, problems } = result.evaluationOf(name)

    expect([result.exitCode, status]).toEqual([1, 'failed'])
    expect(JSON.stringify(problems)).toContain(text)
    expect(result.stdout).toContain(text)
    expect(result.junit.tests.filter(isRed).some(({ classname }) => classname.includes(name))).toBe(true)
  })
})

describe('green', () => {
  const file = (task) =>
    numbersEval(3, `task: (n, { trial }) => { ${task} }, afterAll: () => note('afterAll')`)
  const fromFlaky = changeFrom(file('return n === 1 && trial % 2 ? 0 : n'))
  test('one unlucky run is cleared, and afterAll waits for the re-runs', async () => {
    const { exitCode, stdout, notes } = await fromFlaky(
      file(`if (trial) note('re-run'); return n < 3 && !trial ? 0 : n`),
    )
    expect(exitCode).toBe(0)
    expect(stdout).toContain('within noise')
    // One clears the suspect, and three are a second look.
    expect(notes).toEqual([...Array(4).fill('re-run'), 'afterAll'])
  })

  test.each([[['--gate=average']], [['-t', 'n[12]']]])('one broken case under %j', async (args) => {
    const { exitCode, evaluation, diff } = await fromFive(breaksOne(5), args)
    expect([exitCode, diff.verdict]).toEqual([0, 'unchanged'])
    expect(evaluation.cases.filter(({ reruns }) => reruns)).toEqual([])
  })
})

describe('green, all together', () => {
  const cases = [
    { input: 1, expected: 1 },
    { input: 1, expected: 2 },
    { input: 3, expected: 3 },
  ]
  const changes: Change[] = [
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
  ]
  const run = changeAll(changes)
  let result: Awaited<ReturnType<typeof run>>
  beforeAll(async () => {
    result = await run()
  }, 120_000)

  test.each(changes)('%s', (name, _before, _after, verdict) => {
    expect(result.evaluationOf(name)).toMatchObject({ status: 'passed', comparison: { verdict } })
  })

  test('the run passes, and names its baseline', () => {
    expect([result.exitCode, result.diff.verdict]).toEqual([0, 'improved'])
    expect(result.stdout).toContain('Baseline     evals.baseline.json')
  })
})
