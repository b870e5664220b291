import { expect, test } from 'vitest'
import {
  ConfidentApi,
  ConfidentStore,
  importGoldens,
  LocalStore,
  pull,
  push,
} from '../../core/src/files/goldens'
import { goldenClient } from '../src/public/goldens'
import { createConfidentServer } from './support/confident-server'
import { createProject, numbersEval, PRELUDE } from './support/project'

const goldensOf =
  (project, env?) =>
  async (...args) => {
    const { stdout, stderr, exitCode } = await project.cli(['goldens', ...args, '--json'], { env })
    return exitCode === 0 ? JSON.parse(stdout) : stderr
  }

const storeOf = (project) => new LocalStore(project.at('datasets'))
const clientOf = (project) => goldenClient({ dir: project.at('datasets') })
const importInto = (project, dataset: string, file: string) =>
  importGoldens(storeOf(project), dataset, project.at(file), {})

const STORED = [
  {
    input: 'See [DEEPEVAL:IMAGE:a]!',
    actual_output: 'cat',
    expected_output: 'cat',
    retrieval_context: ['a|b'],
    input_token_count: 7,
    tags: ['pets'],
    images_mapping: { a: { url: 'cat.png', local: true } },
  },
  { input: 'wrong', actual_output: 'x', expected_output: 'y', additional_metadata: { my_key: 1 } },
  { input: 'draft', finalized: false },
]

test('finalized goldens run with their media, and with no task their stored outputs are judged', async () => {
  await using project = await createProject({
    'in.json': JSON.stringify(STORED),
    'cat.png': 'pixels',
    'a.eval.ts': `${PRELUDE}
      const faq = dataset('faq', { goldens: 'faq' })
      evaluate('stored', { dataset: faq, evaluators: [evals.equalsExpected(), function chunks({ golden }) { return golden.retrievalContext?.length ?? {} }] })
      evaluate('live', { dataset: faq, task: (_, { parts }) => parts, evaluators: [() => true] })`,
  })
  await importInto(project, 'faq', 'in.json')
  await clientOf(project).dataset('faq').createVersion()
  const { report, evaluation, runs, stdout } = await project.run()

  expect(evaluation).toMatchObject({
    datasetVersion: '00.00.01',
    unfinalized: 1,
    summary: { passed: 1, failed: 1 },
  })
  expect(runs[0]).toMatchObject({
    output: 'cat',
    metrics: { input_tokens: 7 },
    scores: { chunks: { value: 1 } },
  })
  expect(stdout).toContain('Left out 1 golden that is not finalized')
  expect(report.evaluations[1].cases[0].runs[0].output).toMatchObject([
    { text: 'See ' },
    { mediaType: 'image/png', data: `data:image/png;base64,${btoa('pixels')}` },
    { text: '!' },
  ])
  expect((await project.run(['--tag', 'pets'])).exitCode).toBe(0)

  await goldensOf(project)('add', 'faq', '--input', 'no output')
  expect((await project.run()).stderr).toContain('has no "actualOutput"')
})

test('export and import lose nothing, add nothing twice, and replace only when told', async () => {
  await using project = await createProject({ 'in.json': JSON.stringify(STORED), 'cat.png': 'pixels' })
  const goldens = goldensOf(project)
  const list = (dataset: string) => clientOf(project).dataset(dataset).listGoldens()
  await importInto(project, 'faq', 'in.json')
  await goldens('export', 'faq', 'out.csv')
  await importInto(project, 'copy', 'out.csv')

  expect(await list('copy')).toEqual(await list('faq'))
  expect(await importInto(project, 'faq', 'in.json')).toMatchObject({ added: [], unchanged: 3 })
  project.write({ 'out.csv': project.read('out.csv').replace('wrong', 'right') })
  await expect(importInto(project, 'faq', 'out.csv')).rejects.toThrow('would replace 1 golden')
  expect(await goldens('import', 'faq', 'out.csv', '--force')).toMatchObject({ added: 0, updated: 1 })
})

test("a run's failures become goldens that await review", async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(3, 'task: (n) => n % 3') })
  const goldens = goldensOf(project)
  await project.cli(['run'])
  await goldens('add', 'review', '--from-run')
  const again = await goldens('add', 'review', '--from-run')
  const [golden, ...others] = await goldens('list', 'review')

  expect([again.added, others]).toEqual([0, []])
  expect(golden).toMatchObject({
    name: 'n3',
    input: '3',
    expectedOutput: '3',
    actualOutput: '0',
    jsonFields: ['input', 'actualOutput', 'expectedOutput'],
    finalized: false,
  })
  await goldens('update', 'review', golden.id, '--finalized')
  expect(await goldens('get', 'review', golden.id)).toEqual({ ...golden, finalized: true })
  expect(await goldens('delete', 'review')).toContain('--force')
})

test('push adds and updates without duplicates, and pull overwrites only by force', async () => {
  await using server = await createConfidentServer()
  await using project = await createProject({ 'in.json': JSON.stringify(STORED), 'cat.png': 'pixels' })
  const goldens = goldensOf(project, server.env)
  const [local, remote] = [clientOf(project).dataset('faq'), goldenClient(server.options).dataset('faq')]
  const sides = {
    local: storeOf(project),
    localId: 'faq',
    remote: new ConfidentStore(new ConfidentApi({}, server.env)),
    remoteId: 'faq',
  }
  const inputs = async (side) => (await side.listGoldens()).map(({ input }) => input.slice(0, 5)).sort()
  await importInto(project, 'faq', 'in.json')

  expect(await goldens('push', 'faq', '--dry-run')).toMatchObject({ added: 3 })
  expect(server.requests.map(({ method }) => method)).toEqual(['GET'])
  await push(sides)
  const [, second, third] = await local.listGoldens()
  await local.updateGolden({ ...second, input: 'right' })
  await local.deleteGolden(third.id)
  expect(await push(sides)).toMatchObject({ added: [], updated: [{ input: 'right' }], unchanged: 1 })

  await remote.createVersion()
  await remote.createVersion()
  await local.updateGolden({ ...second, input: 'right?', expectedOutput: 'z' })
  expect(await push(sides)).toMatchObject({ added: [], updated: [{ input: 'right?' }] })
  expect(await inputs(remote)).toEqual(['See [', 'draft', 'right'])

  await local.createGolden({ input: 'mine' })
  expect(await goldens('pull', 'faq')).toContain('would change or remove 1 golden')
  expect(await pull({ ...sides, dryRun: true })).toMatchObject({
    added: [{ input: 'draft' }],
    removed: [{ input: 'mine' }],
  })
  expect(await inputs(local)).toContain('mine')
  await goldens('pull', 'faq', '--force')
  expect(await inputs(local)).toEqual(await inputs(remote))
  expect(await local.getGolden(second.id)).toMatchObject({ expectedOutput: 'z' })
  expect(await local.listVersions()).toMatchObject([{ version: '00.00.02' }])

  await remote.createVersion()
  await local.createGolden({ input: 'unpushed' })
  await expect(pull(sides)).rejects.toThrow('would change or remove 1 golden')
})
