import { appendFileSync, existsSync, rmSync, utimesSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { BIN, createProject, NODE, numbersEval, start, until } from './support/project'

const withoutTimes = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (/^(total)?duration|^outputsFrom$/i.test(key) ? undefined : each)),
  )

describe('--resume', () => {
  test.each([1, 17, 43])(
    'after kill -9 at run %i gives the whole report, and repeats only what was in flight',
    async (moment) => {
      await using project = await createProject({
        'a.eval.ts': numbersEval(
          30,
          `repeat: 2, concurrency: 3, task: async (n, { trial }) => {
          note(n + '.' + trial)
          if (existsSync('kill') && ++started === ${moment}) process.kill(process.pid, 'SIGKILL')
          await sleep(20 + (n * 7) % 20)
          return n % 4 ? n : 0
        }`,
          `import { existsSync } from 'node:fs'; let started = 0`,
        ),
        kill: '',
      })
      await project.cli(['run'])
      rmSync(project.at('kill'))
      const saved = project.read(project.journals()[0]).match(/"type":"result"/g)?.length ?? 0
      appendFileSync(project.at(project.journals()[0]), '{"type":"result","evalu')
      const before = project.notes().length
      const resumed = await project.run(['--resume'])
      const after = project.notes().length
      const undisturbed = await project.run()

      expect(withoutTimes(resumed.report.evaluations)).toEqual(withoutTimes(undisturbed.report.evaluations))
      expect(after - before).toBe(60 - saved)
      expect(before - saved).toBeLessThanOrEqual(3)
    },
  )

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

  test('runs the errored cases once the key is renewed', async () => {
    await using project = await createProject(FILES)
    await project.cli(['run'])
    project.write({ '.env': 'MODEL=a\nOPENAI_API_KEY=renewed-key', 'unrelated.md': '' })

    expect((await project.run(['--resume'])).evaluation.summary).toMatchObject({ runs: 2, passed: 2 })
    expect(project.notes()).toEqual(['1', '2', '2'])
  })

  test.each(['helper.ts', 'prompt.md', '.env', 'a.eval.ts'] as const)(
    'refuses after %s has changed',
    async (file) => {
      await using project = await createProject(FILES)
      await project.cli(['run'])
      project.write({ [file]: `${FILES[file]}\nMORE = 1` })
      const { exitCode, stderr } = await project.cli(['--resume'])

      expect([exitCode, project.notes().length]).toEqual([2, 2])
      expect(stderr).toContain(`${file} changed`)
    },
  )

  test.each(['--resume', 'rescore'])('still refuses after %s has carried the results on', async (command) => {
    await using project = await createProject({
      '1.md': '1',
      'a.eval.ts': numbersEval(
        2,
        `task: (n) => Number(readFileSync(n + '.md', 'utf8'))`,
        `import { readFileSync } from 'node:fs'`,
      ),
    })
    await project.cli(['run'])
    await project.cli([command])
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

  test('keeps task errors, and says which cases it has no output for', async () => {
    const task = `task: (n) => { if (n === 1) throw new Error('down'); return n }`
    await using project = await createProject({ 'a.eval.ts': numbersEval(2, task) })
    await project.cli(['run'])
    project.write({ 'a.eval.ts': numbersEval(3) })
    const { exitCode, stdout, stderr } = await project.cli(['rescore'])

    expect(exitCode).toBe(2)
    expect(stdout).toContain('1 of 2 runs errored')
    expect(stderr).toMatch(/no stored output for today's input: 1 case of "numbers"/)
  })
})

test("--failed runs the last run's failures", async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(4, 'task: (n) => n % 3'),
    'b.eval.ts': numbersEval(1),
  })
  await project.cli(['run'])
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

test.runIf(existsSync('/dev/full'))('a full disk is a clear error', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(2000) })
  const report = await project.cli(['--reporter=json=/dev/full'])
  // A limit on file size makes the journal's writes fail part of the way through.
  const journal = await start('sh', ['-c', `trap '' XFSZ; ulimit -f 600; exec "$0" "$1"`, NODE, BIN], {
    cwd: project.root,
  }).done

  expect([report.exitCode, journal.exitCode]).toEqual([2, 2])
  expect(report.stderr).toContain('the disk is full')
  expect(journal.stderr).toMatch(/Could not write \.evals\/runs\/\S+ the disk is full/)
})

test('a rescore errors on what a stored instance has lost, and does not read it as undefined', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `task: () => new Reply(), evaluators: [function polite({ output }) { return !output.text?.includes('idiot') }]`,
      `class Reply { words = ['you', 'idiot']; get text() { return this.words.join(' ') } }`,
    ),
  })
  await project.run()

  const { exitCode, stdout } = await project.cli(['rescore'])

  expect(exitCode).toBe(1)
  expect(stdout).toContain('A stored output has only its fields, and not "text"')
})

test.each(['module', 'commonjs'])(
  'in a %s project, --resume minds only the variables that the code read',
  async (type) => {
    await using project = await createProject({
      'package.json': JSON.stringify({ type }),
      'a.eval.ts': numbersEval(
        2,
        `task(n) { if (n === 2 && process.env.API_KEY === 'old') throw new Error('401'); return model && n }`,
        `const { MODEL: model, DATABASE_URL } = process.env // ${crypto.randomUUID()}`,
      ),
    })
    const env = { MODEL: 'a', API_KEY: 'old', DATABASE_URL: 'pg://me:first-value@db/a', UNREAD: '1' }
    await project.run([], { env })
    const resume = (changes) => project.run(['--resume'], { env: { ...env, ...changes } })

    expect((await resume({ MODEL: 'b' })).stderr).toContain('the variable MODEL changed')
    expect((await resume({ DATABASE_URL: 'pg://me:first-value@db/b' })).stderr).toContain(
      'DATABASE_URL changed',
    )
    const renewed = { API_KEY: 'sk-renewed-key', DATABASE_URL: 'pg://me:second-value@db/a', UNREAD: '2' }
    expect((await resume(renewed)).exitCode).toBe(0)
  },
)
