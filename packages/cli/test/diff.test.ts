import { describe, expect, test } from 'vitest'
import { createProject, PRELUDE } from './support/project'

describe('evals diff', () => {
  const file = `${PRELUDE}evaluate('e', { dataset: numbers(20), task: (n, { trial }) => (eval(process.env.FAILS) ? 0 : n), evaluators: [evals.equalsExpected()] })`
  async function diff(before: string, after: string, ...args: string[]) {
    await using project = await createProject({ 'a.eval.ts': file })
    for (const [name, FAILS] of Object.entries({ before, after }))
      await project.cli([`--reporter=json=${name}.json`, ...args], { env: { FAILS } })
    const result = await project.cli(['diff', 'before.json', 'after.json', '--reporter=json=diff.json'])
    return { ...result, ...JSON.parse(project.read('diff.json')).evaluations[0] }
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
