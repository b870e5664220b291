import { Scheduler } from '@evals/core'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'

/** Each task waits until `width` are in flight, so a limit that is not filled times out. */
function meetingEval(cases: number, width: number, options = '') {
  return numbersEval(
    cases,
    `${options} timeout: '20s', task: async (n) => {
      const room = (globalThis.room ??= { inside: 0, met: false })
      note(++room.inside)
      room.met ||= room.inside >= ${width}
      while (!room.met) await sleep(5)
      await sleep(20)
      room.inside--
      return n
    }`,
  )
}

test.each([
  ['ten by default', undefined, undefined, 10],
  ["an evaluation's own limit holds under a larger one for the run", 20, 2, 2],
  ["the run's limit holds over a larger one of an evaluation", 3, 25, 3],
])('concurrency: %s', async (_, limit, concurrency, width) => {
  let [inside, most] = [0, 0]
  await new Scheduler({ limit }).run({
    owner: { settings: { concurrency } },
    trials: Array.from({ length: 30 }, (_, trial) => ({ caseId: 'a', trial })),
    async runBatch({ length }) {
      most = Math.max(most, ++inside)
      await nextTurn()
      inside--
      return { done: length, sliceUsed: false }
    },
  })

  expect(most).toBe(width)
})

test("an evaluation's own limit may exceed the default", async () => {
  await using project = await createProject({ 'a.eval.ts': meetingEval(30, 25, 'concurrency: 25,') })

  expect((await project.cli(['run'])).exitCode).toBe(0)
  expect(Math.max(...project.notes().map(Number))).toBe(25)
})

test('the limit is filled across files', async () => {
  const files = Array.from({ length: 15 }, (_, index) => [`f${index}.eval.ts`, meetingEval(4, 50)])
  await using project = await createProject(Object.fromEntries(files))

  expect((await project.cli(['run', '--concurrency=50', '--maxWorkers=1'])).exitCode).toBe(0)
  expect(Math.max(...project.notes().map(Number))).toBe(50)
})

test('slow cases after many quick ones still fill the limit', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      2000,
      'task: async (n) => { if (n > 1900) { note(++inside); await sleep(100); inside-- } return n }',
      'let inside = 0',
    ),
  })
  const { evaluation } = await project.run()

  expect(evaluation.summary.passed).toBe(2000)
  expect(Math.max(...project.notes().map(Number))).toBe(10)
})

test('workers are reused, and each file has its own copy of project modules', async () => {
  const file = numbersEval(
    1,
    'task: (n) => (note([threadId, ++state.count, ++legacy.count]), n)',
    `import { threadId } from 'node:worker_threads'; import { state } from './state'; import legacy from './legacy.cjs'`,
  )
  await using project = await createProject({
    'state.ts': 'export const state = { count: 0 }',
    'legacy.cjs': 'module.exports = { count: 0 }',
    'a.eval.ts': file,
    'b.eval.ts': file,
    'c.eval.ts': file,
  })
  await project.cli(['run', '--maxWorkers=1'])
  const shared = project.notes()
  project.remove('notes.log')
  await project.cli(['run', '--maxWorkers=2'])

  expect(shared).toEqual(Array(3).fill(expect.stringMatching(/,1,1$/)))
  expect(new Set(shared).size).toBe(1)
  expect(new Set(project.notes()).size).toBe(2)
})

test("one evaluation's afterAll comes before the next one's beforeAll when they take turns", async () => {
  const file = (name) =>
    numbersEval(
      2,
      `beforeAll: () => note('open ${name}'), afterAll: () => sleep(20).then(() => note('close ${name}'))`,
    )
  await using project = await createProject({ 'a.eval.ts': file('a'), 'b.eval.ts': file('b') })
  await project.cli(['run', '--concurrency=1'])

  expect(project.notes()).toEqual(['open a', 'close a', 'open b', 'close b'])
})

test('reports keep path and dataset order, whatever finishes first', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(3, 'task: (n) => sleep(150 - n * 50).then(() => n)'),
    'b/c.eval.ts': numbersEval(1),
  })
  const { report, evaluation } = await project.run()

  expect(report.evaluations.map(({ file }) => file)).toEqual(['a.eval.ts', 'b/c.eval.ts'])
  expect(evaluation.cases.map(({ id }) => id)).toEqual(['n1', 'n2', 'n3'])
})

test('large datasets arrive whole, though one between them fails at its last case', async () => {
  await using project = await createProject({
    'a.eval.ts': `
      for (const [name, length] of [['a', 501], ['broken', 600], ['c', 1000]]) {
        const cases = Array.from({ length }, (_, n) => ({ name: name + (name === 'broken' ? n % 599 : n), input: n }))
        evaluate(name, { dataset: dataset(name, { cases }), task: (n) => n, evaluators: [() => true] })
      }`,
  })
  const { report } = await project.run()
  const ids = (name, length) => Array.from({ length }, (_, n) => name + n)

  expect(report.errors).toMatchObject([{ message: expect.stringContaining('both named "broken0"') }])
  expect(report.evaluations.map(({ cases }) => cases.map(({ id }) => id))).toEqual([
    ids('a', 501),
    ids('c', 1000),
  ])
})
