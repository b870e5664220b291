import { appendFileSync, rmSync, utimesSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { filesAfter } from './support/files-after'
import { createProject, numbersEval, until, type Files } from './support/project'

const withoutTimes = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (/^(total)?duration|^outputsFrom$/i.test(key) ? undefined : each)),
  )

describe('--resume after kill -9', () => {
  const files = {
    'a.eval.ts': numbersEval(
      30,
      `repeat: 2, concurrency: 3, task: async (n, { trial }) => {
        note(n + '.' + trial)
        if (existsSync('kill-at-' + ++started)) process.kill(process.pid, 'SIGKILL')
        await sleep(20 + (n * 7) % 20)
        return n % 4 ? n : 0
      }`,
      `import { existsSync } from 'node:fs'; let started = 0`,
    ),
  }
  let undisturbed
  beforeAll(async () => {
    await using project = await createProject(files)
    undisturbed = withoutTimes((await project.run()).report.evaluations)
  }, 120_000)

  test.each([1, 43])(
    'at run %i gives the whole report, and repeats only what was in flight',
    async (moment) => {
      await using project = await createProject({ ...files, [`kill-at-${moment}`]: '' })
      await project.cli(['run'])
      project.remove(`kill-at-${moment}`)
      const saved = project.read(project.journals()[0]).match(/"type":"result"/g)?.length ?? 0
      appendFileSync(project.at(project.journals()[0]), '{"type":"result","evalu')
      const before = project.notes().length
      const resumed = await project.run(['--resume'])

      expect(withoutTimes(resumed.report.evaluations)).toEqual(undisturbed)
      expect(project.notes().length - before).toBe(60 - saved)
      expect(before - saved).toBeLessThanOrEqual(3)
    },
  )
})

describe('--resume', () => {
  test('an interrupted -u prints the command that finishes it, filter and all', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        3,
        `concurrency: 1, task: async (n) => { const slow = existsSync('slow'); note(n); if (n === 2 && slow) await sleep(1e6); return n }`,
        `import { existsSync } from 'node:fs'`,
      ),
      slow: '',
    })
    const { child, done } = project.start(['-u', '-t', 'n[12]'])
    await until(() => project.notes().includes('2'))
    child.kill('SIGINT')
    rmSync(project.at('slow'))
    const [, command] = /npx evals (run --resume \S+)/.exec((await done).stdout)!

    expect((await project.cli(command.split(' '))).stdout).toContain('Wrote evals.baseline.json: 2 cases')
    expect(project.notes().join('')).toBe('11111222222')
  })

  const FILES = {
    '.env': 'MODEL=a\nOPENAI_API_KEY=expired-key',
    'helper.ts': 'export const one = 1',
    'prompt.md': 'Be brief.',
    'a.eval.ts': numbersEval(
      2,
      `task: (n) => { note(n); readFileSync('prompt.md'); readFileSync('notes.log'); if (n === 2 && process.env.OPENAI_API_KEY !== 'renewed-key') throw new Error('401'); return n * one }`,
      `import { readFileSync } from 'node:fs'; import { one } from './helper'`,
    ),
  }

  let afterAnError: Files
  beforeAll(async () => {
    afterAnError = await filesAfter(['run'], FILES, { exitCode: 1 })
  }, 120_000)

  test('runs the errored cases once the key is renewed', async () => {
    await using project = await createProject(afterAnError)
    project.write({ '.env': 'MODEL=a\nOPENAI_API_KEY=renewed-key', 'unrelated.md': '' })

    expect((await project.run(['--resume'])).evaluation.summary).toMatchObject({ runs: 2, passed: 2 })
    expect(project.notes()).toEqual(['1', '2', '2'])
  })

  test('refuses after a change in an import, a file that was read, an env file or the eval file', async () => {
    await using project = await createProject(afterAnError)
    for (const [file, text] of Object.entries(FILES)) project.write({ [file]: `${text}\nMORE = 1` })
    const { exitCode, stderr } = await project.cli(['--resume'])

    expect([exitCode, project.notes().length]).toEqual([2, 2])
    expect(/: ([^:]*) changed/.exec(stderr)?.[1].split(', ').sort()).toEqual(Object.keys(FILES).sort())
  })

  test('still refuses after a resume and a rescore have carried the results on', async () => {
    await using project = await createProject({
      '1.md': '1',
      'a.eval.ts': numbersEval(
        2,
        `task: (n) => Number(readFileSync(n + '.md', 'utf8'))`,
        `import { readFileSync } from 'node:fs'`,
      ),
    })
    for (const command of ['run', '--resume', 'rescore']) await project.cli([command])
    expect(project.journals()).toHaveLength(3)
    project.write({ '1.md': 'broken' })

    expect((await project.cli(['--resume'])).stderr).toContain('1.md changed')
  })

  test('refuses cases that changed with no file behind them', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        0,
        `dataset: dataset('numbers', { cases: [{ input: Math.random(), expected: 1 }] })`,
      ),
    })
    await project.cli(['run'])
    expect((await project.cli(['--resume'])).stderr).toContain('the cases of "numbers" changed')
  })
})

describe('rescore', () => {
  const file = (version: number, least: number) =>
    numbersEval(
      3,
      `task: (n) => { note(n); evals.incrementMetric('tokens', n); return { seen: new Map([['n', BigInt(n)]]) } },
      evaluators: [evals.defineEvaluator({ name: 'big', version: ${version}, evaluate: ({ output, metrics }) => output.seen.get('n') + BigInt(metrics.tokens) >= ${least * 2}n })]`,
    )

  test('judges stored outputs without the task, and with -u accepts a changed evaluator', async () => {
    await using project = await createProject({ 'a.eval.ts': file(1, 1) })
    await project.cli(['-u'])
    project.write({ 'a.eval.ts': file(2, 3) })
    const unaccepted = await project.cli(['rescore'])
    const accepted = await project.cli(['rescore', '-u'])

    expect([unaccepted.exitCode, accepted.exitCode]).toEqual([1, 0])
    expect(unaccepted.stdout).toContain('5 of 15 runs passed')
    expect([project.notes().length, project.journals().length]).toEqual([15, 3])
    expect((await project.cli(['run'])).exitCode).toBe(0)
  })

  test('keeps task errors, says which cases it has no output for, and errors on what an instance has lost', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(2, `task: (n) => { if (n === 1) throw new Error('down'); return n }`),
      'instance.eval.ts': numbersEval(
        1,
        `task: () => new Reply(), evaluators: [function polite({ output }) { return !output.text?.includes('idiot') }]`,
        `class Reply { words = ['you', 'idiot']; get text() { return this.words.join(' ') } }`,
      ),
    })
    await project.cli(['run'])
    project.write({ 'a.eval.ts': numbersEval(3) })
    const { exitCode, stdout, stderr } = await project.cli(['rescore'])

    expect(exitCode).toBe(2)
    expect(stdout).toContain('1 of 2 runs errored')
    expect(stderr).toMatch(/no stored output for today's input: 1 case of "numbers"/)
    expect(stdout).toMatch(/FAIL instance\.eval\.ts.*\n +1 of 1 run errored/)
    expect(stdout).toContain('A stored output has only its fields, and not "text"')
  })
})

test('--failed runs the last failures, which a run that left them out does not clear', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(4, 'task: (n) => n % 3'),
    'b.eval.ts': numbersEval(1),
  })
  await project.cli(['-t', 'n1'])
  expect((await project.cli(['--failed'])).exitCode).toBe(2)

  await project.cli(['run'])
  await project.cli(['-t', 'n1'])
  project.write({ 'a.eval.ts': numbersEval(4) })
  const { report } = await project.run(['--failed'])

  expect(report.evaluations).toMatchObject([{ cases: [{ id: 'n3' }, { id: 'n4' }] }])
  expect(await project.cli(['--failed'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Nothing failed'),
  })
})

test('runs at once do not disturb each other, and are deleted only when asked', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(20, 'task: (n) => sleep(process.env.WAIT ?? 10).then(() => n)'),
  })
  await Promise.all([1, 2, 3].map(() => project.cli(['run'])))
  const listed = JSON.parse((await project.cli(['runs', '--json'])).stdout)
  expect(listed).toMatchObject(Array(3).fill({ status: 'passed', runs: 20 }))

  utimesSync(project.at(project.journals()[0]), 0, 0)
  const prune = async (...args) => [
    (await project.cli(['runs', 'prune', ...args])).exitCode,
    project.journals().length,
  ]
  expect([await prune(), await prune('--older-than', '30'), await prune('--older-than', '30d')]).toEqual([
    [2, 3],
    [2, 3],
    [0, 2],
  ])

  project.start(['run'], { env: { WAIT: '1e6' } })
  await until(
    () => project.journals().length === 3 && project.read(project.journals()[2]).includes('planned'),
  )
  expect(await prune('--keep', '0')).toEqual([0, 1])
})

test('--resume minds only the variables that the code read, in an ES module and in CommonJS', async () => {
  // The comment keeps each file out of the compiler's cache.
  const reads = (variable: string) =>
    numbersEval(
      2,
      `task(n) { if (n === 2 && process.env.API_KEY === 'old') throw new Error('401'); return model && n }`,
      `const { ${variable}_MODEL: model, ${variable}_DATABASE_URL } = process.env // ${crypto.randomUUID()}`,
    )
  await using project = await createProject({
    'a.eval.ts': reads('ESM'),
    'commonjs/package.json': '{ "type": "commonjs" }',
    'commonjs/b.eval.ts': reads('CJS'),
  })
  const variables = (model: string, database: string) => ({
    ...{ ESM_MODEL: model, ESM_DATABASE_URL: database },
    ...{ CJS_MODEL: model, CJS_DATABASE_URL: database },
  })
  const env = { ...variables('a', 'pg://me:first-value@db/a'), API_KEY: 'old', UNREAD: '1' }
  await project.run([], { env })
  const resume = (changes) => project.run(['--resume'], { env: { ...env, ...changes } })

  const changed = variables('b', 'pg://me:first-value@db/b')
  const { stderr } = await resume(changed)
  for (const name of Object.keys(changed)) expect(stderr).toContain(`the variable ${name}`)

  const renewed = { ...variables('a', 'pg://me:second-value@db/a'), API_KEY: 'sk-renewed-key', UNREAD: '2' }
  expect((await resume(renewed)).exitCode).toBe(0)
})
