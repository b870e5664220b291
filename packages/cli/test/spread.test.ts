import { expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'
import { blockFor } from './support/shared-run'

const THREAD = `import { threadId } from 'node:worker_threads'`
const HOOKS = `beforeAll: () => note('open ' + threadId), afterAll: () => note('close ' + threadId)`
const threadsOf = (notes: string[], word: string) =>
  notes.flatMap((line) => (line.startsWith(word) ? line.split(' ')[1] : [])).sort()

test('a large file runs in several workers, with its hooks once in each and its report evaluators once', async () => {
  const options = `${HOOKS}, task: (n) => (note('task ' + threadId), n),
    reportEvaluators: [({ cases }) => (note('report ' + cases.length), [])]`
  await using project = await createProject({
    'large.eval.ts': numbersEval(30, options, THREAD),
    'small.eval.ts': numbersEval(2, `beforeAll: () => note('small')`),
  })

  const { exitCode, evaluation } = await project.run(['--max-workers=3'])

  const notes = project.notes()
  const threads = [...new Set(threadsOf(notes, 'task'))]
  expect([exitCode, evaluation.summary.passed, threads.length]).toEqual([0, 30, 3])
  expect([threadsOf(notes, 'open'), threadsOf(notes, 'close')]).toEqual([threads, threads])
  expect(notes.filter((line) => /^(?:report|small)/.test(line)).sort()).toEqual(['report 30', 'small'])
})

test('a worker that dies costs only the case that killed it', async () => {
  const task = `timeout: 3000, task: (n) => { while (n === 2) ${blockFor(50)}; return n }`
  await using project = await createProject({ 'a.eval.ts': numbersEval(12, task) })

  const { exitCode, evaluation } = await project.run(['--max-workers=2'])

  expect([exitCode, evaluation.summary]).toMatchObject([1, { passed: 11, errored: 1 }])
})

test('re-runs come before any afterAll', async () => {
  const file = (task: string) => ({
    'a.eval.ts': numbersEval(8, `${HOOKS}, task: (n) => (note('task'), ${task})`, THREAD),
  })
  await using project = await createProject(file('n'))
  await project.cli(['run', '-u'])
  project.write(file('n === 3 ? 0 : n'))
  project.remove('notes.log')

  const { exitCode, evaluation } = await project.run(['--max-workers=2'])

  expect([exitCode, evaluation.cases[2].reruns.length > 0]).toEqual([1, true])
  expect(
    project
      .notes()
      .slice(-3)
      .map((line) => line.split(' ')[0]),
  ).toEqual(['task', 'close', 'close'])
})

test('a dataset that differs in each worker stays in one', async () => {
  const cases = `dataset: dataset('d', { cases: [1, 2, 3, 4, 5, 6].map((n) => ({ name: 'n' + n, input: threadId, expected: threadId })) })`
  await using project = await createProject({ 'a.eval.ts': numbersEval(0, cases, THREAD) })

  const { exitCode, evaluation } = await project.run(['--max-workers=2'])

  expect(exitCode).toBe(0)
  expect(evaluation.cases.map(({ runs }) => runs[0].output)).toEqual(
    evaluation.cases.map(({ input }) => input),
  )
})
