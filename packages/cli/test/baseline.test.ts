import { describe, expect, test } from 'vitest'
import { readBaseline, readForUpdate } from '../src/baseline/baseline-file'
import { createProject, numbersEval, until, rows } from './support/project'

describe('recording', () => {
  const BASELINE = 'evals.baseline.json'

  test('is a line per case, with no outputs, and the same bytes whatever the order', async () => {
    const cases = [
      { name: 'b', input: 'private', expected: 'private' },
      { name: 'a', input: 1, expected: 2 },
    ]
    await using project = await createProject({ 'a.eval.ts': rows(cases) })
    const { exitCode, stdout } = await project.cli(['run', '-u'])
    const first = project.read(BASELINE)
    project.write({ 'a.eval.ts': rows(cases.toReversed()) })
    await project.cli(['run', '-u'])

    expect(exitCode).toBe(0)
    expect(stdout).toContain('Wrote evals.baseline.json: 2 cases')
    expect(project.read(BASELINE)).toBe(first)
    expect(first).toMatch(/^ +\{"id":"a".*\[0,0,0,0,0\]\}\},\n +\{"id":"b".*\[1,1,1,1,1\]\}\}$/m)
    expect(first).not.toContain('private')
    expect((await project.cli(['--no-baseline'])).exitCode).toBe(1)
  })

  test('with a filter replaces only what ran', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(2), 'b.eval.ts': numbersEval(1) })
    await project.cli(['-u', '--repeat=1'])
    project.write({ 'a.eval.ts': numbersEval(2, 'task: () => 0') })
    await project.cli(['a.eval', '-t', 'n2', '-u', '--repeat=1'])

    expect(project.read(BASELINE).match(/\[\d\]/g)).toEqual(['[1]', '[0]', '[1]'])
  })

  test('a sync runs only new and edited cases, and drops removed ones', async () => {
    const file = (cases) => rows(cases).replace('task: (n) => n', 'task: (n) => (note(n), n)')
    const [kept, edited, removed, added] = [1, 2, 3, 4].map((input) => ({
      name: `c${input}`,
      input,
      expected: input,
    }))
    await using project = await createProject({
      'a.eval.ts': file([kept, edited, removed]),
      'b.eval.ts': numbersEval(1),
    })
    await project.cli(['-u'])
    for (const name of ['notes.log', 'b.eval.ts']) project.remove(name)
    project.write({ 'a.eval.ts': file([kept, { ...edited, metadata: { level: 2 } }, added]) })

    expect((await project.cli(['--sync-baseline'])).exitCode).toBe(0)
    expect(project.notes().sort().join('')).toBe('2222244444')
    expect(JSON.parse(project.read(BASELINE)).evaluations).toMatchObject([
      { cases: [{ id: 'c1' }, { id: 'c2' }, { id: 'c4' }] },
    ])
    expect((await project.cli([])).exitCode).toBe(0)
  })

  test.each([
    ['a missed threshold', 'task: () => 0, threshold: 0.5', true],
    ['an error', `task: () => { throw new Error('down') }`, false],
  ])('after %s exits 1', async (_, options, isWritten) => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(1, options) })
    const { exitCode, stdout } = await project.cli(['-u'])
    expect([exitCode, project.exists(BASELINE), stdout.includes('was not written')]).toEqual([
      1,
      isWritten,
      !isWritten,
    ])
  })

  test('after an interruption writes nothing', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(1, 'task: (n) => (note(n), sleep(1e6))'),
    })
    const { child, done } = project.start(['-u'])
    await until(() => project.notes().length > 0)
    child.kill('SIGINT')
    expect([(await done).exitCode, project.exists(BASELINE)]).toEqual([130, false])
  })

  const GOOD = '{\n"formatVersion": 1,\n"evaluations": [{ "file": "a", "name": "b", "cases": [] }]\n}'
  test.each([
    [GOOD.replace('"evaluations"', '<<<<<<< HEAD\n"evaluations"'), 'merge-conflict markers at line 3', true],
    [GOOD.slice(0, 40), 'is cut short', true],
    ['', 'is cut short', true],
    [GOOD.replace('"cases": []', '"cases": [{ "id": 1 }]'), 'damaged at evaluations.0.cases.0.id', true],
    [GOOD.replace('1', '2'), 'Upgrade evals-runner', false],
    ['{ "name": "not ours at all" }', 'neither a baseline nor a JSON report', false],
  ])(
    'a bad baseline is refused, and replaced only if it is damaged: %#',
    async (text, message, isReplaceable) => {
      await using project = await createProject({ [BASELINE]: text })
      const location = { file: project.at(BASELINE), label: BASELINE }

      expect(() => readBaseline(location)).toThrow(`${BASELINE} `)
      expect(() => readBaseline(location)).toThrow(message)
      if (isReplaceable) expect(() => readForUpdate(location, true)).not.toThrow()
      else expect(() => readForUpdate(location, true)).toThrow(message)
    },
  )

  test('a bad baseline is exit 2 before any task runs, and -u replaces it', async () => {
    await using project = await createProject({
      'a.eval.ts': numbersEval(1, 'task: note'),
      [BASELINE]: GOOD.slice(0, 40),
    })
    const { exitCode, stderr } = await project.cli([])

    expect([exitCode, project.notes()]).toEqual([2, []])
    expect(stderr).toContain(`${BASELINE} is cut short`)
    expect((await project.cli(['-u'])).exitCode).toBe(0)
  })

  test('a named baseline must exist, and may be a report, which -u never overwrites', async () => {
    await using project = await createProject({ 'a.eval.ts': numbersEval(2, 'task: () => 1') })
    await project.cli(['--reporter=json=old.json'])
    const exitCodes = []
    for (const args of [['gone.json'], ['old.json'], ['old.json', '-u']])
      exitCodes.push((await project.cli(['--baseline', ...args])).exitCode)
    expect(exitCodes).toEqual([2, 0, 2])
  })
})
