import { beforeAll, describe, expect, test } from 'vitest'
import { filesAfter } from './support/files-after'
import { createProject, numbersEval, rows, type Files } from './support/project'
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

/** Records a baseline from one version of a file, then runs another. */
async function change(before: string, after: string) {
  return runGated({ ...(await filesAfter(['-u'], { 'a.eval.ts': before })), 'a.eval.ts': after })
}

type Change = [name: string, before: string, after: string, expected: string]

/** As `change`, in one project with a file for each. */
async function changeAll(changes: Change[]) {
  const side = (index: 1 | 2) =>
    Object.fromEntries(changes.map((each) => [`${each[0]}.eval.ts`, each[index]]))
  const result = await runGated({ ...(await filesAfter(['-u'], side(1))), ...side(2) })
  const evaluationOf = (name) => result.report.evaluations.find(({ file }) => file === `${name}.eval.ts`)
  return { ...result, evaluationOf }
}

const scored = (count: number, score: string, traits = '') =>
  numbersEval(
    count,
    `task: (n, { trial }) => ({ n, noise: ((n * 7 + trial * 3) % 5) / 25 }),
    evaluators: [evals.defineEvaluator({ name: 'quality', ${traits} evaluate: ({ output: { n, noise } }) => ${score} })]`,
  )

let fiveCases: Files
beforeAll(async () => {
  fiveCases = await filesAfter(['-u'], { 'a.eval.ts': numbersEval(5) })
}, 120_000)
const breaksOne = (count: number) => numbersEval(count, 'task: (n) => (n === 4 ? 0 : n)')

describe('red', () => {
  test.each([
    [5, () => runGated({ ...fiveCases, 'a.eval.ts': breaksOne(5) })],
    [1000, () => change(numbersEval(1000), breaksOne(1000))],
  ])('one case broken out of %i is named', async (count, run) => {
    const { exitCode, stdout, diff, evaluation, junit } = await run()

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

  test('a noisy score that collapses on one case', async () => {
    const { exitCode, stdout } = await change(
      scored(20, '0.7 + noise'),
      scored(20, '(n === 9 ? 0.1 : 0.7) + noise'),
    )
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('n9: 0.780 →')])
  })

  test('an evaluation replaced by one with other cases', async () => {
    const other = rows([{ input: 9, expected: 9 }]).replace(`evaluate('numbers'`, `evaluate('other'`)
    const { exitCode, stdout } = await runGated({ ...fiveCases, 'a.eval.ts': other })
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('the baseline has "numbers"')])
  })

  test('a missed threshold, though nothing got worse', async () => {
    const { exitCode, stdout } = await change(
      numbersEval(2, 'task: () => 1'),
      numbersEval(2, 'task: () => 1, threshold: 0.9'),
    )
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('below the threshold')])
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
  let result: Awaited<ReturnType<typeof changeAll>>
  beforeAll(async () => {
    result = await changeAll(changes)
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
  test('one unlucky run is cleared, and afterAll waits for the re-runs', async () => {
    const file = (task) =>
      numbersEval(3, `task: (n, { trial }) => { ${task} }, afterAll: () => note('afterAll')`)
    const { exitCode, stdout, notes } = await change(
      file('return n === 1 && trial % 2 ? 0 : n'),
      file(`if (trial) note('re-run'); return n < 3 && !trial ? 0 : n`),
    )
    expect(exitCode).toBe(0)
    expect(stdout).toContain('within noise')
    // One clears the suspect, and three are a second look.
    expect(notes).toEqual(['afterAll', ...Array(4).fill('re-run'), 'afterAll'])
  })

  test.each([[['--gate=average']], [['-t', 'n[12]']]])('one broken case under %j', async (args) => {
    const { exitCode, evaluation, diff } = await runGated({ ...fiveCases, 'a.eval.ts': breaksOne(5) }, args)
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
  let result: Awaited<ReturnType<typeof changeAll>>
  beforeAll(async () => {
    result = await changeAll(changes)
  }, 120_000)

  test.each(changes)('%s', (name, _before, _after, verdict) => {
    expect(result.evaluationOf(name)).toMatchObject({ status: 'passed', comparison: { verdict } })
  })

  test('the run passes, and names its baseline', () => {
    expect([result.exitCode, result.diff.verdict]).toEqual([0, 'improved'])
    expect(result.stdout).toContain('Baseline     evals.baseline.json')
  })
})
