import { toPageRun } from '@evals/reporters'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { failuresOf, fromStored } from '../src/run/request'
import { readRun } from '../src/store/runs'
import { createProject, numbersEval, until } from './support/project'

// A run that the gate fails, so that its journal has every kind of line.
const EVAL = numbersEval(
  3,
  `task: (n) => { console.log('on', n); evals.incrementMetric('steps', 1); if (process.env.WORSE && n === 3) throw new Error('down'); return process.env.WORSE && n === 2 ? 0 : n },
   evaluators: [evals.equalsExpected(), function size({ output }) { return output }, function kind() { return 'small' }],
   reportEvaluators: [function total() { return { type: 'scalar', title: 'Total', value: 3 } }]`,
)
const ID = '99990101-000000000-0000'
const FILE = `.evals/runs/${ID}.jsonl`

let project: Awaited<ReturnType<typeof createProject>>
let healthy: object[]

beforeAll(async () => {
  project = await createProject({ 'a.eval.ts': EVAL })
  await project.cli(['run', '-u'])
  await project.cli(['run'], { env: { WORSE: '1' } })
  healthy = project
    .read(project.journals().at(-1)!)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  healthy.splice(-1, 0, { type: 'error', evaluation: 0, error: { phase: 'afterAll', message: 'late' } })
}, 120_000)
afterAll(() => project[Symbol.asyncDispose]())

function store(edit: (lines) => unknown) {
  const lines = structuredClone(healthy)
  edit(lines)
  project.write({ [FILE]: lines.map((line) => `${JSON.stringify(line ?? null)}\n`).join('') })
}

const pathsIn = (value): string[][] =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((rest) => [key, ...rest]),
  ])

test('a journal with any value missing or of another type is refused by line, or is still usable and no pass', async () => {
  expect(healthy.map(({ type }) => type)).toEqual(
    expect.arrayContaining(
      'started request source planned result rerun analysed compared finished'.split(' '),
    ),
  )
  const outcomes = { refused: 0, read: 0 }
  const values = fc.constantFrom(undefined, null, true, -1, 0.5, '', 'x', [], [null], {}, { a: null })
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...pathsIn(healthy)), values, async (path, value) => {
      store((lines) => (path.slice(0, -1).reduce((parent, key) => parent[key], lines)[path.at(-1)!] = value))
      const stored = await readRun(project.root, ID).catch((error) => {
        expect(error.message).toMatch(/\.jsonl (is damaged at line \d+: |ends before its run began)/)
      })
      outcomes[stored ? 'read' : 'refused']++
      if (!stored) return
      expect(stored.report.status).not.toBe('passed')
      toPageRun(stored.report)
      failuresOf(stored.report)
      fromStored(stored.request, project.root)
    }),
    { seed: 13, numRuns: 800 },
  )
  expect(Math.min(outcomes.refused, outcomes.read)).toBeGreaterThan(50)
})

test.each([
  ['evaluation', (line) => (line.evaluation = 1)],
  ['case', (line) => (line.caseId = 'other')],
  ['trial', (line) => (line.run.trial = 1)],
])('a result whose %s was never planned is not dropped in silence', async (what, edit) => {
  store((lines) => edit(lines.find(({ type }) => type === 'result')))
  await expect(readRun(project.root, ID)).rejects.toThrow(`its ${what} was never planned`)
})

test('unknown keys and kinds of line change nothing', async () => {
  const summary = async () => (await readRun(project.root, ID)).report.evaluations[0].summary
  store(() => {})
  const before = await summary()
  store((lines) => {
    for (const line of lines) Object.assign(line.run ?? line, { later: [1] })
    lines.splice(1, 0, { type: 'later' })
  })
  expect(await summary()).toEqual(before)
})

test('odd values that a healthy run can store are not damage', async () => {
  const odd = { metrics: { steps: null }, toolCalls: [{ name: 'open', inputParameters: 'file:///a' }] }
  store((lines) => Object.assign(lines.find(({ type }) => type === 'result').run, odd))
  expect((await readRun(project.root, ID)).report.evaluations[0].cases[0].runs[0]).toMatchObject(odd)
})

test('each command names the damaged line, and the other runs work', async () => {
  const at = healthy.findIndex(({ type }) => type === 'result')
  store((lines) => delete lines[at].run.errors)
  const message = `${FILE} is damaged at line ${at + 1}: run.errors`

  for (const command of ['run --resume', 'run --failed', 'rescore', 'goldens add faq --from-run']) {
    const { exitCode, stderr } = await project.cli(command.split(' '))
    expect([exitCode, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(message)]])
  }

  const { seen } = project.start(['view', '--port', '0'])
  const url = await until(() => /http:\S+/.exec(seen.stdout)?.[0])
  const ask = (route: string) => fetch(`${url}api/${route}`)
  const { runs } = await until(async () => {
    const list = await (await ask('runs')).json()
    return list.unread === 0 && list
  })
  expect(runs[0]).toMatchObject({ id: ID, status: 'damaged' })
  expect(await (await ask(`overview?run=${ID}`)).text()).toContain(message)
  expect((await ask(`overview?run=${runs[1].id}`)).status).toBe(200)

  const listed = JSON.parse((await project.cli(['runs', '--json'])).stdout)
  expect(listed.map(({ status }) => status)).toEqual(['damaged', 'failed', 'passed'])
  expect((await project.cli(['runs', 'prune', '--keep', '0'])).stdout).toContain('Deleted 3 runs; 0 left')
})
