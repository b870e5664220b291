import { beforeAll, describe, expect, test } from 'vitest'
import { readChanges } from '../src/changed/git'
import { requestOf } from '../src/commands/read-flags'
import { commitAll, git } from './support/git'
import { createProject, type Files } from './support/project'

const evalOf = (name: string, dataset = `{ cases: [{ input: 1 }, { input: 2 }] }`) => `
  import { answer } from './src/${name}'
  evaluate('${name}', { dataset: dataset('d', ${dataset}), task: answer, evaluators: [({ output }) => output !== 'bad'] })`

const FILES = {
  '.gitignore': 'node_modules\n',
  'README.md': 'An app.',
  'a.eval.ts': evalOf('a', `{ file: 'a' + '.jsonl' }`),
  'a.jsonl': '{"input":1}\n{"input":2}\n',
  'b.eval.ts': evalOf('b'),
  'src/a.ts': `export const answer = () => 'good'`,
  'src/b.ts': `export const answer = () => 'good'`,
}
const EDIT_A = { 'src/a.ts': `export const answer = () => 'fine'` }

async function committed(files: Files = {}, packages: string[] = []) {
  const project = await createProject({ ...FILES, ...files }, { packages })
  commitAll(project.root)
  return project
}
const namesIn = ({ report }) => report.evaluations.map(({ name }) => name)

test('a change to one feature skips the others, and every report says what and why', async () => {
  await using project = await committed(
    { 'src/b.ts': `import 'openai'; import 'zod'; ${FILES['src/b.ts']}` },
    ['openai', 'zod'],
  )
  project.write(EDIT_A)

  const result = await project.run(['--changed', '--reporter=markdown=out.md', '--reporter=junit=out.xml'])

  expect(result.exitCode).toBe(0)
  expect(namesIn(result)).toEqual(['a'])
  expect(result.report).toMatchObject({
    filtered: true,
    changed: {
      affected: [{ file: 'a.eval.ts', reason: 'src/a.ts changed' }],
      skipped: [{ file: 'b.eval.ts', name: 'b' }],
    },
  })
  for (const text of [result.stdout, project.read('out.md'), project.read('out.xml')])
    expect(text).toMatch(/b\.eval\.ts[^]*no changed file can affect it/)
})

test('with nothing affected it passes and says so, but a filter that matches nothing is still an error', async () => {
  await using project = await committed()
  project.write({ 'README.md': 'A better app.' })

  const result = await project.run(['--changed'])

  expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Nothing is affected') })
  expect(result.report.changed.skipped).toHaveLength(2)
  expect((await project.run(['-t', 'nope', '--changed'])).exitCode).toBe(2)
})

test('what is read while a file loads counts for that file: datasets and goldens', async () => {
  const faq = (input: string) => ({
    'datasets/faq/goldens.yaml': `formatVersion: 1\nmultiTurn: false\n---\ninput: ${input}\n`,
  })
  await using project = await committed({ 'b.eval.ts': evalOf('b', `{ goldens: 'faq' }`), ...faq('one') })
  const listed = async () =>
    JSON.parse((await project.cli(['list', '--json', '--changed'])).stdout).map(({ name }) => name)

  project.write({ 'a.jsonl': '{"input":3}\n' })
  expect(await listed()).toEqual(['a'])

  commitAll(project.root)
  project.write(faq('two'))
  expect(await listed()).toEqual(['b'])
})

test('a ref counts from the merge base, and a resumed run keeps that commit', async () => {
  await using project = await committed()
  git(project.root, 'branch', 'feature')
  project.write({ 'src/b.ts': `export const answer = () => 'newer'` })
  commitAll(project.root)
  git(project.root, 'switch', '--quiet', 'feature')
  project.write({ 'src/a.ts': `export const answer = () => 'bad'` })
  commitAll(project.root)

  const first = await project.run(['--changed', 'main'])
  git(project.root, 'branch', '--force', 'main', 'HEAD')
  const resumed = await project.run(['--resume'])

  expect([first.exitCode, namesIn(first)]).toEqual([1, ['a']])
  expect([resumed.exitCode, namesIn(resumed)]).toEqual([1, ['a']])
})

test('no repository, no git, an unknown ref and a shallow clone are errors with a fix', async () => {
  await using project = await createProject(FILES)
  const refusal = async (args: string[], options = {}) => {
    const { exitCode, stderr } = await project.cli(['run', '--changed', ...args], options)
    expect(exitCode).toBe(2)
    return stderr
  }
  expect(await refusal([])).toContain('Run it in a clone')

  commitAll(project.root)
  git(project.root, 'branch', 'old')
  commitAll(project.root)
  git(project.root, 'clone', '--quiet', '--depth=1', '--no-single-branch', '--no-local', '.', 'clone')

  expect(await refusal([], { env: { PATH: project.at('src') } })).toContain('git is not on the PATH')
  expect(() => requestOf([], { changed: '' })).toThrow('empty ref')
  await expect(readChanges(project.root, { ref: 'nope' })).rejects.toThrow('git has no commit "nope"')
  expect(await refusal(['origin/old'], { cwd: 'clone' })).toContain('fetch-depth: 0')
})

describe('with a baseline', () => {
  let recorded: string
  beforeAll(async () => {
    await using project = await committed()
    await project.cli(['run', '-u', '--repeat=1'])
    recorded = project.read('evals.baseline.json')
  }, 120_000)

  test('what is skipped keeps its record and what is gone is red', async () => {
    await using project = await committed({ 'evals.baseline.json': recorded })

    project.write(EDIT_A)
    expect(await project.run(['--changed'])).toMatchObject({ exitCode: 0, report: { gate: { missing: [] } } })
    expect(namesIn(await project.run(['--changed', '-u', '--repeat=1']))).toEqual(['a'])
    expect(project.read('evals.baseline.json')).toBe(recorded)

    commitAll(project.root)
    git(project.root, 'mv', 'b.eval.ts', 'c.eval.ts')
    const missing = { exitCode: 1, report: { gate: { missing: [{ file: 'b.eval.ts' }] } } }
    const moved = await project.run(['--changed'])
    expect([moved.exitCode, moved.evaluation.comparison.notes[0].kind]).toEqual([0, 'renamed'])
    project.remove('c.eval.ts')
    expect(await project.run(['--changed'])).toMatchObject(missing)
  })

  test("shards agree though one sees the other's report, and the merge keeps the account", async () => {
    await using project = await committed({ 'evals.baseline.json': recorded })
    project.write(EDIT_A)

    for (const shard of [1, 2])
      await project.cli(['run', '--changed', `--shard=${shard}/2`, `--reporter=json=shards/${shard}.json`])
    const merged = await project.cli(['merge', 'shards/*.json', '--reporter=json'])

    expect(merged.exitCode).toBe(0)
    expect(JSON.parse(merged.stdout)).toMatchObject({
      evaluations: [{ name: 'a', summary: { cases: 2 } }],
      changed: { skipped: [{ name: 'b' }] },
    })
  })
})
