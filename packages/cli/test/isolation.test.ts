import { describe, expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'
import { blockFor, evaluationIn, runsIn, shared } from './support/shared-run'

const statuses = (runs) => runs.map(({ status }) => status)
const ONLY_THIRD = ['passed', 'passed', 'errored', 'passed', 'passed']

type Fault = [name: string, code: string, message: string]
/** Each list shares a run, and a worker. */
const FAULTS: Fault[][] = [
  [
    ['throws', `throw new Error('boom')`, 'boom'],
    ['never settles', 'await new Promise(() => {})', 'Timed out after 1s'],
    ['calls process.exit(0)', 'process.exit(0)', 'process.exit(0)'],
    ['catches its own process.exit', 'try { process.exit(0) } catch {}', 'process.exit(0)'],
    ['throws from a timer', `await new Promise(() => setTimeout(() => { throw new Error('late') }))`, 'late'],
  ],
  [
    ['loops for ever', 'while (true);', 'without yielding'],
    ['loops through promises', `while (true) await ${blockFor(5)}`, 'without yielding'],
  ],
  [['kills its worker', 'process.reallyExit(7)', 'The worker died (exit code 7)']],
]
const thirdCaseDoes = (code: string) =>
  numbersEval(
    5,
    `timeout: '1s', task: async (n) => {
      await sleep(10)
      if (n === 3) { console.log('last words'); ${code} }
      await sleep(30); await sleep(30)
      return n
    }`,
  )
/** The command has to end all the same. */
const LEAVES_HANDLES_OPEN = numbersEval(
  2,
  `task: (n) => { setInterval(() => {}, 100); createServer().listen(0, '127.0.0.1'); return sleep(50).then(() => n) }`,
  `import { createServer } from 'node:net'`,
)

describe.each(['threads', 'forks'])('in %s', (pool) => {
  test('outputs of every size, up to megabytes of multi-byte text, arrive whole beside an endless loop', async () => {
    const outputOf = (n) => `${n}é漢😀`.repeat(n ** 5)
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        13,
        `timeout: '2s', evaluators: [() => true], task: (n) => { while (n === 13) ${blockFor(50)}; return (${outputOf})(n) }`,
      ),
    })
    const { runs } = await project.run(['--pool', pool])

    expect(runs.map(({ output }, index) => output === outputOf(index + 1))).toEqual([
      ...Array(12).fill(true),
      false,
    ])
  })

  for (const faults of FAULTS) {
    const run = shared(async () => {
      await using project = await createProject({
        ...Object.fromEntries(faults.map(([name, code]) => [`${name}.eval.ts`, thirdCaseDoes(code)])),
        'untidy.eval.ts': LEAVES_HANDLES_OPEN,
      })
      return await project.run(['--pool', pool, '--maxWorkers=1', '--concurrency=30'])
    })

    test.each(faults)('a case that %s is the only one to error', async (name, _, message) => {
      const result = await run()
      const runs = runsIn(result, name)

      expect(statuses(runs)).toEqual(ONLY_THIRD)
      expect(runs[2].errors).toEqual([
        expect.objectContaining({ phase: 'task', message: expect.stringContaining(message) }),
      ])
      expect(runs[2].logs).toEqual([{ stream: 'stdout', text: 'last words\n' }])
      expect(evaluationIn(result, name)).toMatchObject({ status: 'failed', summary: { retries: 0 } })
      expect(evaluationIn(result, 'untidy').status).toBe('passed')
      expect([result.exitCode, result.report.errors]).toEqual([1, []])
    })
  }
})

test('time that one case holds the thread does not count against the others', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      5,
      `timeout: '1s', task: async (n) => {
        note(n); await sleep(10)
        if (n === 3) ${blockFor(1200)}
        await sleep(30); await sleep(30)
        return n
      }`,
    ),
  })
  expect(statuses((await project.run()).runs)).toEqual(ONLY_THIRD)
})

test('a process killed by a signal errors only the case that did it', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      5,
      `task: async (n) => { await sleep(n * 20); if (n === 3) process.kill(process.pid, 'SIGKILL'); return n }`,
    ),
  })
  expect(statuses((await project.run(['--pool=forks'])).runs)).toEqual(ONLY_THIRD)
})

test('a death that no case repeats still fails the run', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      3,
      `task: async (n) => { await sleep(50); if (!existsSync('notes.log')) { note('died'); process.reallyExit(1) } return n }`,
      `import { existsSync } from 'node:fs'`,
    ),
  })
  const { exitCode, evaluation, stderr } = await project.run()

  expect(evaluation.summary.passed).toBe(3)
  expect(stderr).toContain('The worker died')
  expect(exitCode).toBe(1)
})

test('files that loop, never finish loading or exit are the only ones not to load', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(1),
    'exits.eval.ts': 'process.exit(0)',
    'hangs.eval.ts': 'await new Promise(() => {})',
    'loops.eval.ts': `while (true) ${blockFor(50)}`,
    'z.eval.ts': numbersEval(1),
  })
  const { exitCode, report } = await project.run(['--hookTimeout', '3s', '--maxWorkers=1'])

  expect(exitCode).toBe(2)
  expect(report).toMatchObject({
    errors: [{ file: 'exits.eval.ts' }, { file: 'hangs.eval.ts' }, { file: 'loops.eval.ts' }],
    evaluations: [{ status: 'passed' }, { status: 'passed' }],
  })
})

test("a frozen clock does not turn off the time limit, and an evaluator's retry does not see what it did to its context", async () => {
  await using project = await createProject({
    'frozen.eval.ts': numbersEval(
      1,
      `timeout: 300, task: () => new Promise(() => {})`,
      'performance.now = () => 0',
    ),
    'retried.eval.ts': numbersEval(
      1,
      `retries: 1, task: () => 0, evaluators: [(context) => { context.output += 0.5; if (!attempts++) throw new Error('busy'); return context.output === 1 }]`,
      'let attempts = 0',
    ),
  })
  const result = await project.run()

  expect(runsIn(result, 'frozen')[0].errors[0].message).toContain('Timed out after 300ms')
  expect(statuses(runsIn(result, 'retried'))).toEqual(['failed'])
})
