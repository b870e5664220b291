import { mergeShards } from '@evals/core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'

const SHARDS = ['1.json', '2.json']
const suite = (options: string) => ({
  'a.eval.ts': numbersEval(90, options),
  'b.eval.ts': numbersEval(1, 'threshold: 1'),
})
const runShards = (project, ...args: string[]) =>
  Promise.all(
    SHARDS.map((file, index) => project.cli([`--shard=${index + 1}/2`, `--reporter=json=${file}`, ...args])),
  )
const withoutTimes = (value) =>
  JSON.parse(JSON.stringify(value, (key, each) => (/^(total)?duration/i.test(key) ? undefined : each)))

async function merge(project, ...args: string[]) {
  const result = await project.cli(['merge', ...SHARDS.toReversed(), '--reporter=json=merged.json', ...args])
  return { ...result, report: JSON.parse(project.read('merged.json')) }
}

describe('the shards of a run that misses its threshold', () => {
  let project, shards
  beforeAll(async () => {
    project = await createProject(suite('task: (n) => (n % 3 ? n : 0), threshold: 0.7'))
    shards = await runShards(project)
  })
  afterAll(() => project[Symbol.asyncDispose]())

  test('share out the cases, leave thresholds to the merge, and add up to one run', async () => {
    const [merged, whole] = [await merge(project), await project.run()]

    expect(shards.map(({ exitCode }) => exitCode)).toEqual([0, 0])
    for (const file of SHARDS)
      expect(JSON.parse(project.read(file)).evaluations[0].cases.length).toBeGreaterThan(30)
    expect([merged.exitCode, whole.exitCode]).toEqual([1, 1])
    expect(withoutTimes(merged.report.evaluations)).toEqual(withoutTimes(whole.report.evaluations))
  })

  test('are not merged if one is missing, repeated or of another run', async () => {
    await project.cli(['--shard=2/2', '--repeat=2', '--reporter=json=other.json'])
    const [first, second, other] = [...SHARDS, 'other.json'].map((file) => ({
      file,
      report: JSON.parse(project.read(file)),
    }))
    const whole = { file: 'whole.json', report: { ...second.report, shard: undefined } }

    expect(await project.cli(['merge', '1.json'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Shard 2/2 is missing'),
    })
    expect(() => mergeShards([first, second, second])).toThrow('both shard 2/2')
    expect(() => mergeShards([first, other])).toThrow('not from the same run')
    expect(() => mergeShards([first, whole])).toThrow("not a shard's report")
  })
})

test('a merge records the same baseline as one run, and gates with the re-runs of the shards', async () => {
  await using project = await createProject(suite(''))
  await runShards(project, '-u')
  expect(project.exists('evals.baseline.json')).toBe(false)
  await merge(project, '-u')
  await project.cli(['-u', '--baseline=whole.json'])
  expect(project.read('evals.baseline.json')).toBe(project.read('whole.json'))

  project.write({ 'a.eval.ts': numbersEval(89, 'task: (n) => (n === 40 ? 0 : n)') })
  const shards = await runShards(project)
  const { exitCode, stdout } = await merge(project)

  expect(shards.map((shard) => shard.exitCode).sort()).toEqual([0, 1])
  expect(exitCode).toBe(1)
  expect(stdout).toContain('n40: 100.0% → 0.0%, confirmed by 5 runs')
  expect(stdout).toContain('1 case of the baseline did not run')

  project.remove('evals.baseline.json')
  expect((await project.cli(['merge', ...SHARDS])).exitCode).toBe(2)
})

test('a shard may be empty', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(1) })
  expect((await runShards(project)).map(({ exitCode }) => exitCode)).toEqual([0, 0])
  expect((await merge(project)).report).toMatchObject({
    status: 'passed',
    evaluations: [{ summary: { passed: 1 } }],
  })
})
