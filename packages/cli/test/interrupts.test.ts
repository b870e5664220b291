import { expect, test } from 'vitest'
import { createProject, numbersEval, until } from './support/project'
import { blockFor } from './support/shared-run'

test.each([
  ['SIGINT', 'threads', 130],
  ['SIGTERM', 'forks', 143],
] as const)(
  '%s in %s after 3 of 20 cases starts no more, tears down and reports',
  async (signal, pool, code) => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        20,
        `concurrency: 1,
        task: async (n) => { note('start ' + n); if (n > 3) await sleep(1e6); return n },
        teardown: ({ input }) => note('teardown ' + input),
        afterAll: () => note('afterAll')`,
      ),
    })
    const { child, done } = project.start([
      '--pool',
      pool,
      '--reporter=json=r.json',
      '--reporter=junit=r.xml',
    ])
    await until(() => project.notes().includes('start 4'))
    child.kill(signal)
    const { exitCode, stdout } = await done

    expect(exitCode).toBe(code)
    expect(project.notes().slice(-3)).toEqual(['start 4', 'teardown 4', 'afterAll'])
    expect(JSON.parse(project.read('r.json'))).toMatchObject({
      status: 'interrupted',
      evaluations: [{ status: 'interrupted', notRun: 17, summary: { runs: 3, passed: 3 } }],
    })
    expect(project.read('r.xml')).toContain('interrupted')
    expect(stdout).toContain('INTERRUPTED')
  },
)

test('a second Ctrl-C does not wait for a teardown', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `timeout: '1h', task: () => (note('start'), sleep(1e6)), teardown: () => sleep(1e6)`,
    ),
  })
  const { child, done } = project.start(['run'])
  await until(() => project.notes().length > 0)
  const pressing = setInterval(() => child.kill('SIGINT'), 300)

  expect((await done.finally(() => clearInterval(pressing))).exitCode).toBe(130)
})

test('results are in the journal while an endless loop runs, and Ctrl-C does not wait for it to time out', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      4,
      `timeout: '1h', task: (n) => { note(n); while (n === 4) ${blockFor(50)}; return n }`,
    ),
  })
  const { child, done } = project.start(['--reporter=json'])
  const lines = () => project.journals().flatMap((file) => project.read(file).split('\n').slice(0, -1))
  const events = () =>
    lines()
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type !== 'source' && type !== 'variable')
  await until(() => project.notes().includes('4') && events().length === 6)

  expect(events()).toMatchObject([
    { type: 'started', formatVersion: 2 },
    { type: 'request' },
    { type: 'planned' },
    ...['n1', 'n2', 'n3'].map((caseId) => ({ type: 'result', caseId })),
  ])
  expect(project.read('.evals/.gitignore')).toBe('*\n')

  child.kill('SIGINT')
  const { exitCode, stdout } = await done
  expect(exitCode).toBe(130)
  expect(JSON.parse(stdout).evaluations[0].summary).toMatchObject({ runs: 3, passed: 3 })
})
