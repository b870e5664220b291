import { appendFileSync, readFileSync, utimesSync } from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { RunReader } from '../src/store/run-reader'
import { readRun } from '../src/store/runs'
import { readSummary } from '../src/store/summary'
import { caseHistory } from '../src/view/case-history'
import { commitAll, git } from './support/git'
import { createProject, numbersEval } from './support/project'

// Cases of every size, past one chunk of the file, with all that could mislead a search for where one ends.
const EVAL = numbersEval(
  0,
  `dataset: dataset('odd', { cases: Array.from({ length: 40 }, (_, n) => ({
     name: 'n' + n,
     input: { cases: [{ id: 'n1' }, { id: 'n2' }], text: '"},{\\\\ é😀],'.repeat(n % 3 ? n : n * 400) + '\\\\' },
     expected: n,
   })) }),
   task: (input) => input,
   evaluators: [evals.check('even', ({ expected }) => (expected % 2 ? undefined : true))]`,
)
const COPY = '.evals/runs/copy.jsonl'
const plain = (value) => JSON.parse(JSON.stringify(value))

let project, report, journal: Buffer
beforeAll(async () => {
  project = await createProject({ 'a.eval.ts': EVAL })
  ;({ report } = await project.run())
  journal = readFileSync(project.at(project.journals()[0]))
}, 120_000)
afterAll(() => project[Symbol.asyncDispose]())

test('a journal that is followed as it grows, cut anywhere, gives the report of the run', async () => {
  expect(journal.length).toBeGreaterThan(2 ** 21)
  const newlines = [...journal.toString('latin1').matchAll(/\n/g)].map(({ index }) => index)
  const cut = fc.oneof(
    fc.integer({ min: newlines[1], max: journal.length }),
    fc.constantFrom(...newlines.slice(1)),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(cut, { minLength: 1, maxLength: 6 }), async (cuts) => {
      project.write({ [COPY]: '' })
      const reader = new RunReader(project.root, 'copy')
      let written = 0
      for (const end of [...cuts.sort((a, b) => a - b), journal.length]) {
        appendFileSync(project.at(COPY), journal.subarray(written, end))
        written = end
        const { status } = (await reader.read()).report
        expect(status).toBe(end < journal.length - 1 ? 'interrupted' : 'failed')
      }
      expect(plain((await reader.read()).report)).toEqual(report)
    }),
    { seed: 5, numRuns: 12 },
  )
})

test('large inputs and outputs stay in the journal, and one that is gone is an error', async () => {
  project.write({ [COPY]: journal })
  const { cases } = (await readRun(project.root, 'copy')).report.evaluations[0]
  project.remove(COPY)
  expect([cases[1].input, cases[36].runs[0].status]).toEqual([report.evaluations[0].cases[1].input, 'passed'])
  for (const read of [() => cases[36].input, () => cases[36].runs[0].output])
    expect(read).toThrow(`${COPY} was deleted or changed`)
})

test('one case is read alone, and its history has the status that the whole run gave it', async () => {
  const alone = await new RunReader(project.root, report.id, 'n2').read()
  expect(plain(alone.report.evaluations[0].cases)).toEqual([report.evaluations[0].cases[2]])

  const wanted = { run: report.id, evaluation: report.evaluations[0], id: 'n1', limit: 5 }
  const { stretches } = await caseHistory(project.root, [await readSummary(project.root, report.id)], wanted)
  expect(stretches.map(({ status }) => status)).toEqual(['failed'])
})

test('a kept summary spares the reading, unless it is lost, damaged, edited or stale', async () => {
  project.write({ [COPY]: journal })
  const kept = '.evals/summaries/copy.json'
  let readings = 0
  const status = async () =>
    (await readSummary(project.root, 'copy', () => (readings++, readRun(project.root, 'copy')))).status
  expect([await status(), await status(), readings]).toEqual(['failed', 'failed', 1])

  for (const text of ['', 'null', '{"summary":{}}', project.read(kept).replace('"failed"', '"passed"')]) {
    project.write({ [kept]: text })
    expect(await status()).toBe('failed')
  }
  project.write({ [COPY]: journal.subarray(0, -20) })
  expect(await status()).toBe('interrupted')
  project.remove('.evals/summaries')
  project.write({ '.evals/summaries': 'not a folder' })
  expect(await status()).toBe('interrupted')
})

test('an unfinished run is running only while its process lives and touches the journal', async () => {
  const text = journal.subarray(0, -20).toString()
  project.write({ [COPY]: text.replace(/"pid":\d+/, `"pid":${process.ppid}`) })
  const reader = new RunReader(project.root, 'copy')
  expect((await reader.read()).isRunning).toBe(true)
  utimesSync(project.at(COPY), 0, Date.now() / 1000 - 60)
  expect((await reader.read()).isRunning).toBe(false)
})

test('a run records its branch, its filters and the uncommitted files that can bear on it', async () => {
  await using repository = await createProject({
    '.gitignore': 'node_modules',
    'app/package.json': '{ "type": "module" }',
    'app/a.eval.ts': numbersEval(2),
    'app/report.json': '',
    'server.py': '',
  })
  commitAll(repository.root)
  git(repository.root, 'switch', '--quiet', '--create', 'try/shorter')
  repository.write({
    'server.py': '#',
    'app/new/b.eval.ts': numbersEval(1),
    'app/report.json': ' ',
    'app/todo.txt': '',
  })
  await repository.cli(['run', '-t', 'n1', '--reporter=json=report.json'], { cwd: 'app' })
  const { id, commit, origin } = JSON.parse(repository.read('app/report.json'))
  expect({ commit, ...origin }).toEqual({
    commit: git(repository.root, 'rev-parse', 'HEAD'),
    committedAt: git(repository.root, 'log', '-1', '--format=%cI'),
    subject: 'change',
    branch: 'try/shorter',
    uncommitted: { count: 2, files: ['../server.py', 'new/b.eval.ts'] },
    filters: ['-t n1'],
  })
  expect((await readRun(path.join(repository.root, 'app'), id)).report.origin).toEqual(origin)
})
