import { beforeAll, describe, expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval, type Files } from './support/project'
import { app, createRepository, EVAL } from './support/repository'

const recorded = (repository) => JSON.parse(repository.read('evals.baseline.json')).evaluations

test('a renamed case in a renamed evaluation in a moved file keeps its history', async () => {
  await using repository = await createRepository()
  await repository.run(['-u'], { WRONG: '2' })
  repository.remove('a.eval.ts')
  repository.write({
    'b.eval.ts': EVAL.replace("evaluate('numbers'", "evaluate('digits'").replace("'n' +", "'case ' +"),
  })

  const same = await repository.run([], { WRONG: '2' })
  expect([same.exitCode, same.evaluation.comparison.cases.added]).toEqual([0, []])
  expect(same.stdout).toContain('npx evals run --sync-baseline')
  const worse = await repository.run(['b.eval'], { WRONG: '2,4' })
  expect([worse.exitCode, worse.evaluation.comparison.blamed]).toEqual([1, ['case 4']])

  for (const index of [1, 2])
    await repository.run(['--shard', `${index}/2`, `--reporter=json=data/${index}.json`], { WRONG: '2' })
  expect((await repository.cli(['merge', 'data/*.json'])).exitCode).toBe(0)

  expect((await repository.run(['--sync-baseline'])).exitCode).toBe(0)
  expect(repository.trials().new).toEqual([])
  expect(recorded(repository)).toMatchObject([{ file: 'b.eval.ts', name: 'digits' }])
  expect(recorded(repository)[0].cases.find(({ id }) => id === 'case 2').assertions.EqualsExpected).toEqual([
    0, 0, 0, 0, 0,
  ])
})

test('two branches that each add a case: a sync resolves the conflict, in either style', async () => {
  const fromFiles = EVAL.replace('length: 10', 'length: 3')
    .replace(
      'evaluate(',
      `cases.push(...readdirSync('extra').filter(Number).map((n) => ({ name: 'n' + n, input: +n, expected: +n })))\nevaluate(`,
    )
    .replace('{ appendFileSync }', '{ appendFileSync, readdirSync }')
  await using repository = await createRepository({ 'a.eval.ts': fromFiles, 'extra/keep': '' })
  await repository.run(['-u'], { WRONG: '2,3' })
  repository.commit()
  for (const [branch, added, WRONG] of [
    ['ours', 4, '3'],
    ['theirs', 5, '2'],
  ] as const) {
    repository.git('checkout', '--quiet', '-b', branch, 'main')
    repository.write({ [`extra/${added}`]: '' })
    await repository.run(['-u'], { WRONG })
    repository.commit()
  }

  for (const style of ['merge', 'diff3']) {
    expect(() => repository.git('-c', `merge.conflictStyle=${style}`, 'merge', 'ours')).toThrow()
    const refused = await repository.run([])
    expect([refused.exitCode, refused.stderr], style).toEqual([
      2,
      expect.stringContaining('Resolve them with: npx evals run --sync-baseline'),
    ])

    // Each branch fixed one case. A merge that loses one of the fixes is not accepted.
    const lost = await repository.run(['--sync-baseline'], { WRONG: '3' })
    expect([lost.exitCode, new Set(repository.trials().new)], style).toEqual([1, new Set([2, 3])])
    expect(lost.evaluation.comparison.blamed).toEqual(['n3'])
    expect((await repository.run(['--sync-baseline'])).exitCode).toBe(0)
    expect(new Set(repository.trials().new)).toEqual(new Set([3]))
    expect(
      recorded(repository)[0].cases.map(({ id, assertions }) => [id, assertions.EqualsExpected.join('')]),
    ).toEqual([1, 2, 3, 4, 5].map((n) => [`n${n}`, '11111']))
    repository.git('reset', '--hard')
  }
})

describe('a fall that may be noise', () => {
  let baseline: Files, told: string
  beforeAll(async () => {
    await using repository = await createRepository({ 'app.ts': app('return n === 10 && trial % 2 ? 0 : n') })
    told = (await repository.run(['-u'])).output
    baseline = { 'evals.baseline.json': repository.read('evals.baseline.json') }
  }, 120_000)

  test('recording says how large a fall the gate can catch', () =>
    expect(told).toMatch(/Noise could hide a drop of up to \d+% in EqualsExpected \(\d+% with 20 cases/))

  test('is looked at again, and where that cannot be done it is said to be in doubt', async () => {
    await using repository = await createRepository({
      ...baseline,
      'evals.config.ts': `export default { gate: 'average' }`,
      'app.ts': app('return n <= 2 ? 0 : n'),
    })

    const { exitCode, stdout, evaluation } = await repository.run([])
    expect([exitCode, evaluation.summary.runs, repository.trials().new.length]).toEqual([1, 10, 40])
    expect(stdout).toContain('Running again, as EqualsExpected may have fallen in "numbers" (look 2)')
    const rescored = await repository.cli(['rescore'], { env: repository.envWith() })
    expect([rescored.exitCode, rescored.stdout]).toEqual([
      0,
      expect.stringMatching(/may have fallen[^]*, in doubt\n/),
    ])
  })

  test('a replay goes without a look that was not recorded', async () => {
    await using project = await createProject({
      ...baseline,
      'a.eval.ts': numbersEval(
        10,
        `async task(n, { trial }) { if (trial > 0 && n === 5) await ask(n); return n <= 2 ? 0 : n }`,
        ASK,
      ),
    })
    await using server = await createModelServer(() => 'live')
    const { exitCode, evaluation } = await project.run(['--replay', '--gate', 'average'], {
      env: { URL: server.url },
    })
    expect([exitCode, evaluation.comparison.checks[0].inDoubt]).toEqual([0, true])
    expect(evaluation.cases.filter(({ reruns }) => reruns)).toEqual([])
  })
})
