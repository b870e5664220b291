import { linkSync, readdirSync, symlinkSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { chooseReporters } from '../src/output/choose-reporters'
import { projectInputs } from '../src/output/inputs'
import { Outputs } from '../src/output/outputs'
import { createProject, numbersEval, until } from './support/project'

const BASELINE = 'evals.baseline.json'
const IN_PLACE = ['--baseline=last.json', '--reporter=json=last.json']
const REPORTS = { json: 'last.json', junit: 'r.xml', markdown: 'r.md', html: 'r.html' }
const EVERY_REPORT = Object.entries(REPORTS).map(([name, file]) => `--reporter=${name}=${file}`)
const BROKEN = numbersEval(2, 'task: () => 1')

/** The reports of a run that passed, and of the one shard of a run of `BROKEN`. */
let greenReports: Record<string, string>, green: string, shard: string
beforeAll(async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(2) })
  expect((await project.cli(EVERY_REPORT)).exitCode).toBe(0)
  greenReports = Object.fromEntries(Object.values(REPORTS).map((file) => [file, project.read(file)]))
  green = project.read('last.json')
  project.write({ 'a.eval.ts': BROKEN })
  await project.cli(['--shard=1/1', '--reporter=json=shard.json'])
  shard = project.read('shard.json')
}, 120_000)

test('two recordings at once keep both', async () => {
  // Each waits for the other to start, so both have read the baseline before either writes it.
  const waiting = (own, other) =>
    numbersEval(
      1,
      `task: async (n) => { writeFileSync('${own}', ''); while (!existsSync('${other}')) await sleep(10); return n }`,
      `import { existsSync, writeFileSync } from 'node:fs'`,
    )
  await using project = await createProject({
    'a.eval.ts': waiting('a', 'b'),
    'b.eval.ts': waiting('b', 'a'),
  })
  await Promise.all([project.cli(['-u', 'a.eval']), project.cli(['--sync-baseline', 'b.eval'])])

  expect(JSON.parse(project.read(BASELINE)).evaluations).toMatchObject([
    { file: 'a.eval.ts' },
    { file: 'b.eval.ts' },
  ])
})

test('a report that serves as the baseline is compared, then replaced', async () => {
  await using project = await createProject({ 'a.eval.ts': BROKEN, 'shard.json': shard })

  for (const args of [
    ['run', ...IN_PLACE, '--reporter=json=report.json'],
    ['rescore', ...IN_PLACE],
    ['merge', 'shard.json', ...IN_PLACE],
    ['diff', 'last.json', 'report.json', '--reporter=json=last.json'],
  ]) {
    project.write({ 'last.json': green })
    expect([args, (await project.cli(args)).exitCode]).toEqual([args, 1])
    expect(JSON.parse(project.read('last.json'))).toMatchObject({ gate: { verdict: 'regressed' } })
  }
})

test('that report stays if the run errors, is filtered or is interrupted', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(2), 'last.json': green })

  expect((await project.cli(['-t', 'n1', ...IN_PLACE])).stdout).toContain('last.json was not replaced')
  project.write({ 'a.eval.ts': numbersEval(2, 'task: () => { throw 1 }') })
  await project.cli(IN_PLACE)
  project.write({ 'a.eval.ts': numbersEval(2, 'task: (n) => (note(n), sleep(1e6))') })
  const { child, done } = project.start(IN_PLACE)
  await until(() => project.notes().length > 0)
  child.kill('SIGINT')
  await done

  expect(project.read('last.json')).toBe(green)
})

test('a reporter never overwrites an input', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      0,
      `dataset: dataset('d', { file: './cases.jsonl' }), task`,
      `import { task } from './task'`,
    ),
    'b.eval.ts': numbersEval(1),
    'task.ts': `import { appendFileSync } from 'node:fs'
      export const task = (n) => (appendFileSync('notes.log', 'ran\\n'), n)`,
    'cases.jsonl': '{"input":1,"expected":1}\n',
    'last.json': green,
    'report.json': green,
    'shard.json': shard,
  })
  linkSync(project.at('cases.jsonl'), project.at('hard.json'))

  for (const [file, ...command] of [
    ...['hard.json', 'b.eval.ts', 'task.ts'].map((name) => [name, 'a.eval']),
    ['report.json', 'diff', 'last.json', 'report.json'],
    ['shard.json', 'merge', 'shard.json'],
  ]) {
    const before = project.read(file)
    const { exitCode, stderr } = await project.cli([...command, `--reporter=json=${file}`])
    expect([exitCode, project.read(file), project.notes()]).toEqual([2, before, []])
    expect(stderr).toContain(`would overwrite ${file}`)
  }
  expect(readdirSync(project.root).filter((name) => name.endsWith('tmp'))).toEqual([])
})

test.each(['soft.json', 'evals.config.ts'])('nor the config, or the baseline by a link: %s', async (file) => {
  await using project = await createProject({ [BASELINE]: 'kept', 'evals.config.ts': 'kept' })
  symlinkSync(project.at(BASELINE), project.at('soft.json'))
  const { root } = project
  const reporters = await chooseReporters({ reporters: [`json=${file}`] }, { root, cwd: root, flags: {} })
  const inputs = projectInputs({ root, cwd: root, flags: [], configFile: project.at('evals.config.ts') }, {})

  expect(() => new Outputs(reporters, root, inputs)).toThrow(`would overwrite ${file}`)
  expect(project.read(file)).toBe('kept')
})

test('nor a file that only the task reads', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `task: () => readFileSync('prompt.md', 'utf8').length`,
      `import { readFileSync } from 'node:fs'`,
    ),
    'prompt.md': '?',
  })
  const { exitCode } = await project.cli(['--reporter=markdown=prompt.md'])
  expect([exitCode, project.read('prompt.md')]).toEqual([2, '?'])
})

test('no green report outlives a crash, even one while loading', async () => {
  await using project = await createProject({
    ...greenReports,
    'a.eval.ts': numbersEval(1, '', `note('loading'); await sleep(1e6)`),
  })
  const { child, done } = project.start(EVERY_REPORT)
  await until(() => project.notes().length > 0)
  child.kill('SIGKILL')
  await done

  expect(Object.values(REPORTS).map(project.read)).toEqual(['', '', '', ''])
})
