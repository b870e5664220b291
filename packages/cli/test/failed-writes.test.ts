import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { goldenClient } from '../src/public/goldens'
import { readSummary } from '../src/store/summary'
import { createConfidentServer } from './support/confident-server'
import { ASK, createModelServer } from './support/model-server'
import { BIN, createProject, NODE, numbersEval, start } from './support/project'

const KILLER = new URL('support/die-in-write.js', import.meta.url).href
const times = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('')
const GOLDENS = `formatVersion: 1\nmultiTurn: false\n${times(60, (n) => `---\nid: g${n}\ninput: Question ${n}\n`)}`
const IMAGE = { input: '[DEEPEVAL:IMAGE:a]', imagesMapping: { a: { url: 'cat.png', local: true } } }
const REPORTERS = ['table', 'json', 'junit', 'markdown', 'html']

interface Writer {
  /** Arguments of the CLI, or a script. */
  command: string
  /** Matches the path of the file being written. */
  file: string
  /** The size limit, in the shell's blocks of 512 or 1024 bytes. It must let the run's journal through. */
  blocks?: number
  /** Set for the first writer of each kind of file, and for those that write more than one. */
  isKilled?: true
}

const WRITERS: Writer[] = [
  { command: 'goldens create new', file: 'goldens.yaml', blocks: 0, isKilled: true },
  { command: 'goldens add faq --input more', file: 'goldens.yaml' },
  { command: `goldens add faq --data ${JSON.stringify(IMAGE)}`, file: 'media/', isKilled: true },
  { command: 'goldens update faq g1 --expected yes', file: 'goldens.yaml' },
  { command: 'goldens import faq cases.csv', file: 'goldens.yaml' },
  { command: 'goldens export faq old.json --force', file: 'old.json' },
  { command: 'goldens version faq', file: 'goldens.yaml', isKilled: true },
  { command: 'goldens version dated', file: '00.00.02.yaml', isKilled: true },
  { command: 'goldens pull faq --remote long --force', file: 'goldens.yaml', isKilled: true },
  { command: 'goldens push dated', file: 'confident.json', isKilled: true },
  { command: 'dataset convert cases.csv old.jsonl', file: 'old.jsonl', isKilled: true },
  { command: 'dataset convert cases.csv old.yaml', file: 'old_schema.json', isKilled: true },
  { command: 'save.js', file: 'old.jsonl' },
  { command: 'init', file: 'example.eval.ts', blocks: 0, isKilled: true },
  { command: 'run small -u', file: 'evals.baseline.json', blocks: 24, isKilled: true },
  { command: 'merge shard.json -u --baseline old.baseline.json', file: 'old.baseline.json' },
  {
    command: 'merge shard.json --baseline last.json --reporter json=last.json',
    file: 'last.json',
    isKilled: true,
  },
  {
    command: 'run asking --config recording.js --cache --no-baseline',
    file: 'recordings/',
    blocks: 24,
    isKilled: true,
  },
]

let project: Awaited<ReturnType<typeof createProject>>
let confident: Awaited<ReturnType<typeof createConfidentServer>>
let model: Awaited<ReturnType<typeof createModelServer>>
let env: Record<string, string>

beforeAll(async () => {
  confident = await createConfidentServer()
  model = await createModelServer(() => 'long '.repeat(8000))
  env = { ...confident.env, URL: model.url }
  project = await createProject({
    'datasets/faq/goldens.yaml': GOLDENS,
    'datasets/dated/00.00.01.yaml': GOLDENS,
    'datasets/dated/confident.json': '{ "formatVersion": 1, "datasets": {} }',
    'cases.csv': `input\n${times(100, (n) => `Case ${n}\n`)}`,
    'cat.png': 'pixels'.repeat(500),
    'old.json': '[{ "input": "old" }]',
    'old.jsonl': '{ "input": "old" }',
    'old.yaml': '- input: old',
    'old.baseline.json': '{ "formatVersion": 1, "evaluations": [] }',
    'save.js': `import { loadDataset, saveDataset } from 'evals-runner'
      await saveDataset(await loadDataset('cases.csv'), 'old.jsonl').catch(({ message }) => { console.error(message); process.exit(2) })`,
    // Under its usual name, every command would start a worker to read it.
    'recording.js': `export default { cacheDir: 'recordings' }`,
    'large.eval.ts': numbersEval(300),
  })
  await project.cli(['run', '-u', '--repeat=1', '--reporter=json=last.json'])
  await project.cli(['run', '--no-baseline', '--shard=1/1', '--reporter=json=shard.json'])
  project.write({
    'small.eval.ts': numbersEval(2),
    'asking.eval.ts': numbersEval(1, 'task: async (n) => (await ask(n)) && n', ASK),
  })
  const { datasets } = goldenClient(confident.options)
  await datasets.create({ id: 'long' })
  await datasets.createGolden('long', { input: 'long '.repeat(500) })
  await datasets.createVersion('long')
})

afterAll(() => Promise.all([project, confident, model].map((each) => each[Symbol.asyncDispose]())))

function pathsIn(folder = ''): string[] {
  return readdirSync(project.at(folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name)
    return entry.isDirectory() && name !== '.evals' ? [name, ...pathsIn(name)] : [name]
  })
}
const litter = () => pathsIn().filter((name) => /\.(?:evals-tmp|lock)$/.test(name))

/** A pull saves its links first, and they are of use only once the goldens follow. */
const isData = (name: string) =>
  statSync(project.at(name)).isFile() &&
  !name.endsWith('.evals-tmp') &&
  name !== 'datasets/faq/confident.json'
const data = () =>
  new Map(
    pathsIn()
      .filter(isData)
      .map((name) => [name, readFileSync(project.at(name), 'latin1')]),
  )

const argsOf = (command: string) => (command.endsWith('.js') ? [command] : [BIN, ...command.split(' ')])
const limited = (command: string, blocks: number, redirect = '') =>
  start('sh', ['-c', `ulimit -f ${blocks}; exec "$@" ${redirect}`, 'sh', NODE, ...argsOf(command)], {
    cwd: project.root,
    env,
  }).done

async function kill(command: string, file: string, more = {}) {
  const { child, done } = project.node(argsOf(command), {
    env: { ...env, ...more, DIE_IN: file, NODE_OPTIONS: `--import ${KILLER}` },
  })
  const { output } = await done
  expect(child.signalCode, output).toBe('SIGKILL')
}

async function expectToFail(command: string, blocks: number, files: string[]) {
  const before = data()
  const { exitCode, output } = await limited(command, blocks)
  for (const file of files)
    expect(output).toMatch(new RegExp(`Could not write .*${file.replace('/', '')}.*disk is\\s+full`))
  expect(exitCode).toBe(2)
  expect(data()).toEqual(before)
  expect(litter()).toEqual([])
}

describe('under a size limit, it fails and changes no file', () => {
  test.each(WRITERS)('$command', ({ command, file, blocks = 1 }) => expectToFail(command, blocks, [file]))

  test('every reporter', async () => {
    const reporters = REPORTERS.map((name) => `--reporter=${name}=new.${name}`).join(' ')
    await expectToFail(
      `merge shard.json ${reporters}`,
      0,
      REPORTERS.map((name) => `new.${name}`),
    )
  })
})

describe('killed in mid-write, it changes no file', () => {
  const newReport = { command: 'merge shard.json --reporter json=new.json', file: 'new.json' }

  test.each([...WRITERS.filter(({ isKilled }) => isKilled), newReport])(
    '$command',
    async ({ command, file }) => {
      const before = data()
      await kill(command, file)
      expect(data()).toEqual(before)
      for (const name of litter()) rmSync(project.at(name), { recursive: true })
    },
  )
})

test('the next writer clears up after one that was killed', async () => {
  const before = data()
  await kill('goldens add faq --input lost', 'goldens.yaml')
  expect(data()).toEqual(before)
  expect(litter()).toHaveLength(2)
  // As if the lock had had time to go stale.
  utimesSync(project.at('datasets/.faq.lock'), 1, 1)
  await project.cli(['goldens', 'add', 'faq', '--input', 'kept'])
  expect(project.read('datasets/faq/goldens.yaml').slice(GOLDENS.length)).toMatch(
    /^---\nid: \w+\ninput: kept\n$/,
  )
  expect(litter()).toEqual([])
})

test('a journal that was cut short is an unfinished run, which can be resumed', async () => {
  const command = 'run large --no-baseline'
  for (const cutShort of [
    async () =>
      expect(await limited(command, 64)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(/Could not write \.evals\/runs\/\S+ the disk is full/),
      }),
    () => kill(command, 'runs/.*jsonl', { DIE_AFTER: '1' }),
  ]) {
    await cutShort()
    const id = path.basename(project.journals().at(-1)!, '.jsonl')
    expect((await readSummary(project.root, id)).status).toBe('interrupted')
    expect((await project.cli(['run', '--resume'])).exitCode).toBe(0)
  }
})

test.runIf(existsSync('/dev/full'))('a report to a full device is a clear error', async () => {
  const { exitCode, stderr } = await project.cli([
    'run',
    'large',
    '--no-baseline',
    '--reporter=json=/dev/full',
  ])
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('the disk is full')])
})

test('.evals/.gitignore is never left empty', async () => {
  project.remove('.evals')
  expect((await limited('run small', 0)).exitCode).toBe(2)
  await kill('run small', 'gitignore')
  expect(project.exists('.evals/.gitignore')).toBe(false)
})

test.each(['goldens list faq', 'goldens list faq --json', 'dataset schema'])(
  '%s fails if its output does not fit in the file',
  async (command) => {
    const { exitCode, stderr } = await limited(command, 1, '> out.txt')
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('the disk is full')])
  },
)
