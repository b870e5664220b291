import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addNewGoldens,
  exportGoldens,
  goldenFromCall,
  importGoldens,
  LocalStore,
} from '../../core/src/files/goldens'
import { loadFile } from '../../core/src/files/datasets/load'
import { loadGoldens } from '../../core/src/files/goldens/load'
import { mediaOf } from '../../core/src/model/media'
import { columnsOf } from '../src/commands/dataset'
import { createConfidentServer } from './support/confident-server'
import { createProject, PRELUDE } from './support/project'

const casesIn = async (dir: string, goldens: string) =>
  (await loadGoldens('test', { goldens, store: { dir } })).cases

test('a failing case gives the task its structure back, after a trip through Confident AI', async () => {
  await using server = await createConfidentServer()
  const evalOf = (source: string) => `${PRELUDE}
    evaluate('e', {
      dataset: dataset('d', ${source}),
      task: ({ messages, at }) => ({ last: messages.at(-1).content, year: at.getUTCFullYear() }),
      evaluators: [evals.equalsExpected()],
    })`
  await using project = await createProject({
    'a.eval.ts': evalOf(
      `{ cases: [{ input: { messages: [{ role: 'user', content: 'hi' }], at: new Date(0) }, expected: 'no' }] }`,
    ),
    'b.eval.ts': `${evalOf(`{ goldens: 'back' }`)}
      evaluate('stored', { dataset: dataset('d', { goldens: 'back' }), evaluators: [evals.equalsExpected()] })`,
  })
  const goldens = async (...args: string[]) =>
    JSON.parse((await project.cli(['goldens', ...args, '--json'], { env: server.env })).stdout)
  await project.cli(['run', 'a.eval'])
  await goldens('add', 'review', '--from-run')
  const [{ id }] = (await new LocalStore(project.at('datasets')).read('review')).goldens
  await goldens('update', 'review', id, '--finalized', '--expected', '{"last":"hi","year":1970}')
  await goldens('push', 'review')
  await goldens('pull', 'back', '--remote', 'review')
  const { exitCode, output, report } = await project.run(['b.eval'])

  expect(exitCode, output).toBe(0)
  expect(report.evaluations.map(({ cases }) => cases[0].runs[0].output)).toEqual(
    Array(2).fill({ last: 'hi', year: 1970 }),
  )
})

test.each(['json', 'csv'])(
  'any value comes back from the store, and from an export as %s',
  async (ending) => {
    await using project = await createProject({})
    const store = new LocalStore(project.at('datasets'))
    const values = [
      ...fc.sample(fc.jsonValue({ maxDepth: 3 }), { seed: 22, numRuns: 40 }),
      ...['{"a":1}', '3', 3, null, [], { $type: 'Date' }, new Map([[1, 2n]])],
    ].map((value) => (value instanceof Map ? value : JSON.parse(JSON.stringify(value))))
    const made = values.map((value, at) =>
      goldenFromCall({ input: [at, value], expected: value, output: value }),
    )
    await addNewGoldens(
      store,
      'a',
      made.filter(({ actualOutput }) => actualOutput).map((golden) => ({ ...golden, finalized: true })),
    )
    await exportGoldens((await store.read('a')).goldens, project.at(`out.${ending}`), {})
    await importGoldens(store, 'b', project.at(`out.${ending}`), {})

    const cases = await casesIn(store.dir, 'b')
    expect(cases.map(({ input, expected }) => [input, expected])).toEqual(
      values.flatMap((value, at) => (value === '' ? [] : [[[at, value], value]])),
    )
  },
)

test('a store holds an object as itself, leaves text that looks like JSON alone, and refuses broken JSON', async () => {
  const header = 'formatVersion: 1\nmultiTurn: false\n---\n'
  await using project = await createProject({
    'datasets/a/goldens.yaml': `${header}input: { id: 7 }\n---\ninput: '{"id":7}'\n`,
    'datasets/b/goldens.yaml': `${header}input: '{"id":'\njsonFields: [input]\n`,
  })
  const dir = project.at('datasets')

  expect((await casesIn(dir, 'a')).map(({ input }) => input)).toEqual([{ id: 7 }, '{"id":7}'])
  await expect(casesIn(dir, 'b')).rejects.toThrow(/goldens\.yaml:4: "input" is listed in "jsonFields"/)
})

test('a placeholder that a stranger typed stands for nothing, and a real one keeps its image', () => {
  const media = { '[DEEPEVAL:IMAGE:a]': { mediaType: 'image/png', data: 'data:image/png;base64,AAAA' } }
  const input = { text: '[DEEPEVAL:IMAGE:a] [DEEPEVAL:IMAGE:https://example.com/x] [DEEPEVAL:PDF:b]' }

  expect(mediaOf(goldenFromCall({ input, media }), 'test')).toEqual(media)
})

test("a nested name reaches into a cell's JSON, and a row that lacks it is an error", async () => {
  const table = 'request,expected\n"{""body"":{""id"":7}}",yes\n'
  await using project = await createProject({ 'good.csv': table, 'bad.csv': `${table}{},no\n` })
  const load = (file: string) => loadFile(project.at(file), { columns: { input: 'request.body' } })

  expect((await load('good.csv')).cases).toMatchObject([{ input: { id: 7 }, expected: 'yes' }])
  await expect(load('bad.csv')).rejects.toThrow(/bad\.csv:3: This record has no "request\.body"/)
})

test('--column maps any field, nested ones too', async () => {
  const row = {
    request: { messages: [{ content: 'hi' }], user: 'u1' },
    response: { body: { ok: true } },
    docs: [{ text: 'a|b' }, { text: 'c' }],
    notes: ['old', 'new'],
  }
  await using project = await createProject({ 'log.jsonl': JSON.stringify(row) })
  const columns = [
    'input=request.messages',
    'output=response.body',
    'retrieval_context=docs[*].text',
    'comments=notes[-1]',
  ]
  const good = await project.cli([
    'goldens',
    'import',
    'a',
    'log.jsonl',
    ...columns.flatMap((each) => ['--column', each]),
  ])
  const load = async (...column: string[]) =>
    await importGoldens(new LocalStore(project.at('datasets')), 'a', project.at('log.jsonl'), {
      columns: columnsOf({ column }),
    })

  expect(good.exitCode, good.stderr).toBe(0)
  const [{ input, metadata, golden }] = await casesIn(project.at('datasets'), 'a')
  expect(input).toEqual([{ content: 'hi' }])
  expect(metadata).toEqual({ request: { user: 'u1' }, docs: row.docs, notes: row.notes })
  expect(golden).toMatchObject({
    actualOutput: '{"ok":true}',
    retrievalContext: ['a|b', 'c'],
    comments: 'new',
  })
  await expect(load('input=request', 'context=docs[*].body')).rejects.toThrow(
    'There is no column "docs[*].body"',
  )
  await expect(load('contxt=docs')).rejects.toThrow(/no field "contxt".*context/)
})
