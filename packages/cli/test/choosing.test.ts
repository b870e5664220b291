import { beforeAll, describe, expect, test } from 'vitest'
import { requestOf } from '../src/commands/read-flags'
import { diffOf } from './support/diff-of'
import { filesAfter } from './support/files-after'
import { createProject, numbersEval, rows, type Files } from './support/project'

const namesOf = ({ cases }) => cases.map(({ name }) => name)

describe('--sample', () => {
  test('takes the same cases whatever their order, for each variant, and others with another seed', async () => {
    const cases = Array.from({ length: 30 }, (_, n) => ({ name: `n${n}`, input: n, expected: n }))
    await using project = await createProject({
      'a.eval.ts': rows(cases),
      'b.eval.ts': rows(cases.toReversed()),
      'c.eval.ts': rows([{ name: 'new', input: 1, expected: 1 }, ...cases]),
      'd.eval.ts': rows(cases).replace('dataset: dataset(', 'variants: { x: 1, y: 2 }, dataset: dataset('),
    })

    const { report } = await project.run(['--sample', '5'])
    const other = await project.run(['a.eval', '--sample', '5', '--seed', '1'])

    const [a, b, c, x, y] = report.evaluations.map(namesOf)
    expect(a).toHaveLength(5)
    expect([b.toReversed(), x, y]).toEqual([a, a, a])
    expect(c.filter((name) => a.includes(name)).length).toBeGreaterThanOrEqual(4)
    expect(namesOf(other.evaluation)).not.toEqual(a)
  })

  let afterAllFailed: Files
  beforeAll(async () => {
    const files = { 'a.eval.ts': numbersEval(8, 'task: (n) => (process.env.WRONG ? 0 : n)') }
    const options = { exitCode: 1, env: { WRONG: '1' } }
    afterAllFailed = await filesAfter(['run', '--reporter=json=whole.json'], files, options)
  }, 120_000)

  test('is called partial by the reports, and is never taken for the whole', async () => {
    await using project = await createProject(afterAllFailed)
    const reporters = ['markdown=r.md', 'junit=r.xml', 'html=r.html'].map((each) => `--reporter=${each}`)

    const sampled = await project.run(['--sample=2', ...reporters])

    expect(sampled).toMatchObject({ exitCode: 0, report: { filtered: true, sample: { size: 2, seed: 0 } } })
    for (const text of [sampled.stdout, project.read('r.md'), project.read('r.xml')])
      expect(text).toContain('This is a sample')
    expect(namesOf((await project.run(['--resume'])).evaluation)).toEqual(namesOf(sampled.evaluation))

    await project.cli(['run', '--sample=2', '--shard=1/1', '--reporter=json=shard.json'])
    for (const [args, words] of [
      ['run --sample=2 -u', 'cannot be recorded'],
      ['merge shard.json -u', 'cannot be recorded'],
      ['run --baseline report.json', 'lacks 6 cases'],
      ['run --sample=0', '--sample'],
    ] as const) {
      expect(await project.cli(args.split(' ')), args).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(words),
      })
    }
    await expect(diffOf(project, 'whole.json', 'report.json')).rejects.toThrow('lacks 6 cases')
    expect((await project.cli(['merge', 'shard.json'])).stdout).toContain('This is a sample')
    expect(project.exists('evals.baseline.json')).toBe(false)
  })

  test.each([
    [{ failed: true, sample: 2 }, 'Drop'],
    [{ seed: 1 }, 'Add --sample'],
  ])('the flags %j are refused', (flags, text) => {
    expect(() => requestOf([], flags)).toThrow(text)
  })

  test('a sample that passes does not clear an earlier failure', async () => {
    await using project = await createProject(afterAllFailed)
    expect((await project.run(['--sample=1'])).exitCode).toBe(0)

    expect(await project.run(['--failed'], { env: { WRONG: '1' } })).toMatchObject({
      exitCode: 1,
      evaluation: { summary: { failed: 7 } },
    })
  })
})
