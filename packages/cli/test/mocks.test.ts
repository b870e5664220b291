import { describe, expect, test } from 'vitest'
import { createProject } from './support/project'
import { evaluationIn, runsIn, shared } from './support/shared-run'

const MOCK = `import { mock } from 'evals-runner'`
const giving = (task: string) =>
  `evaluate('e', { dataset: dataset('d', { cases: [{ input: 1 }] }), task: ${task}, evaluators: [() => true] })`
const outputs = ({ evaluations }) =>
  Object.fromEntries(
    evaluations.map(({ file, cases }) => [file, cases[0].runs[0].errors?.[0] ?? cases[0].runs[0].output]),
  )
const errors = ({ errors }) => Object.fromEntries(errors.map((error) => [error.file, error]))

const APP = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'src/db.ts': `export const query = () => 'real'; export const table = 'users'`,
  'src/barrel.ts': `export * from './db'`,
  'src/app.ts': `import { query } from '@/barrel'; export const ask = () => query()`,
  'node_modules/driver/index.js': `exports.connect = () => 'real'; exports.version = 1`,
  'node_modules/orm/index.js': `exports.open = () => require('driver').connect()`,
}

const EVERY_KIND = {
  'src/explodes.ts': `throw new Error('connected'); export default 1`,
  'src/counter.ts': `export let count = 0; export const add = () => void count++`,
  'src/uses.ts': `
        import os, { hostname, EOL } from 'os'
        import { connect, version } from 'driver'
        import { open } from 'orm'
        import Client from './explodes'
        export const uses = () => [os.hostname(), hostname(), EOL.at(-1), connect(), version, open(), new Client().name]`,
  'closure.eval.ts': `
        import { ask } from './src/app'
        import { add, count } from './src/counter'
        import { basename } from 'node:path'
        ${MOCK}
        const calls: string[] = []
        ${giving('() => (ask(), add(), { calls, count })')}
        mock('./src/db.js', () => {
          const name = basename('/a/fake')
          return { query: () => calls.push(name) }
        })`,
  'original.eval.ts': `
        import * as evals from 'evals-runner'
        import * as db from './src/db'
        import { ask } from './src/app'
        evals.mock('@/db', async (original) => {
          const real = await original<typeof db>()
          return { ...real, query: () => 'not ' + real.query() }
        })
        ${giving('() => [ask(), db.table]')}`,
  'packages.eval.ts': `${MOCK}
        import { uses } from './src/uses'
        mock('node:os', async (original) => ({ ...(await original()), hostname: () => 'fake' }))
        mock('driver', async (original) => ({ ...(await original()), connect: () => 'fake' }))
        mock('./src/explodes', () => ({ default: class { name = 'client' } }))
        ${giving('uses')}`,
  'plain.eval.cjs': `
        const { mock } = require('evals-runner')
        const { ask } = require('./src/app.ts')
        const Driver = require('driver')
        mock('./src/db.ts', async () => ({ query: () => 'plain' }))
        mock('driver', () => class { kind = 'whole' })
        ${giving('() => [ask(), new Driver().kind]')}`,
  'unmocked.eval.ts': `
        import { ask } from './src/app'
        import { connect } from 'driver'
        import os from 'node:os'
        ${giving(`() => [ask(), connect(), os.hostname() === 'fake']`)}`,
}

const loadingLate = (name?: string) => `${MOCK}
  import { late } from './src/late'
  ${name ? `mock('./src/db', () => ({ query: () => '${name}' }))` : ''}
  ${giving('late')}`
const LOADED_LATE = {
  'src/old.cjs': `exports.required = () => require('./app.ts').ask(); exports.imported = async () => (await import('./db.ts')).query()`,
  'src/late.ts': `
        import { required, imported } from './old.cjs'
        export const late = async () =>
          [(await import('./app')).ask(), (await import('@/db')).query(), required(), await imported()].join()`,
  'late-a.eval.ts': loadingLate('a'),
  'late-b.eval.ts': loadingLate(),
  'late-c.eval.ts': loadingLate('c'),
}

const THROWS_AT_LINE_4 = [
  `import { ask } from './src/app'`,
  MOCK,
  `mock('./src/db', () => ({`,
  `  query() { throw new Error('boom') },`,
  `}))`,
  `function task() { return ask() }`,
  giving('task'),
].join('\n')

const SLIPS: Record<string, [source: string, message: string, line?: number]> = {
  unresolved: [`mock('./src/bd', () => ({}))`, `mock('./src/bd') in unresolved.eval.ts: Cannot find`, 2],
  package: [`mock('absent', () => ({}))`, 'Cannot find that module', 2],
  nested: [`function later() {\nmock('./src/db', () => ({})) }`, 'at the top level', 3],
  conditional: [`if (process.env.FAKE) mock('./src/db', () => ({}))`, 'at the top level', 2],
  computed: [`mock(process.cwd() + '/src/db', () => ({}))`, 'quoted specifier', 2],
  helper: [`import './mocking'`, 'top level of the eval file'],
  variable: [`var rows = [1]\nmock('./src/db', () => ({ rows }))`, 'runs before "rows" exists', 3],
  imported: [
    `import { ask } from './src/app'\nmock('driver', () => ({ ask }))`,
    'runs before "ask" exists',
    3,
  ],
  indirect: [
    `const rows = [1]\nfunction make() { return { rows } }\nmock('./src/db', make)`,
    'is hoisted',
    3,
  ],
  missing: [
    `import { table } from './src/db'\nmock('./src/db', () => ({}))\nconsole.log(table)`,
    'gives no "table"',
  ],
  barrel: [
    `import { table } from './src/barrel'\nmock('./src/db', () => ({}))\nconsole.log(table)`,
    'it from the factory',
  ],
  default: [
    `import driver from 'driver'\nmock('driver', () => ({}))\nconsole.log(driver)`,
    'gives no "default"',
  ],
  factory: [`mock('./src/db')`, 'needs a factory', 2],
  nothing: [`mock('./src/db', () => {})`, 'gave undefined', 2],
  throws: [`mock('./src/db', () => {\n  throw new Error('boom') })`, 'boom', 3],
  order: [
    `mock('./src/app', (original) => original())\nmock('./src/db', (original) => original())`,
    'before that factory has finished',
  ],
  vi: [`import { vi } from 'vitest'\nvi.mock('./src/db')`, 'Use mock(specifier, factory)', 3],
  jest: [`jest.mock('./src/db')`, 'jest.mock() has no effect here', 2],
}
const SLIP_FILES = {
  'mocking.ts': `${MOCK}; mock('./src/db', () => ({}))`,
  ...Object.fromEntries(
    Object.entries(SLIPS).map(([name, [source]]) => [
      `${name}.eval.ts`,
      `${MOCK}\n${source}\n${giving('() => 1')}`,
    ]),
  ),
}

describe.each([
  ['ESM', '{ "type": "module" }', ''],
  ['CommonJS', '{}', ''],
  ['CommonJS with top-level await', '{}', 'await 0'],
])('in %s', (_, manifest, extra) => {
  const create = (files: Record<string, string>) =>
    createProject({
      'package.json': manifest,
      ...APP,
      ...Object.fromEntries(
        Object.entries(files).map(([name, text]) => [
          name,
          name.endsWith('.eval.ts') ? `${text}\n${extra}` : text,
        ]),
      ),
    })

  const run = shared(async () => {
    await using project = await create({
      ...EVERY_KIND,
      ...LOADED_LATE,
      ...SLIP_FILES,
      'lines.eval.ts': THROWS_AT_LINE_4,
    })
    return await project.run(['--maxWorkers=1'])
  })

  test('a mock is hoisted, and stands in for modules, packages and built-ins', async () => {
    const { report, stderr } = await run()

    expect(stderr).not.toMatch(/warning/i)
    expect(Object.keys(errors(report)).filter((file) => !(file in SLIP_FILES))).toEqual([])
    expect(outputs(report)).toMatchObject({
      'closure.eval.ts': { calls: ['fake'], count: 1 },
      'original.eval.ts': ['not real', 'users'],
      'packages.eval.ts': ['fake', 'fake', '\n', 'fake', 1, 'real', 'client'],
      'plain.eval.cjs': ['plain', 'whole'],
      'unmocked.eval.ts': ['real', 'real', false],
    })
  })

  test('what a task loads late gets the mocks of its own file', async () => {
    expect(outputs((await run()).report)).toMatchObject({
      'late-a.eval.ts': 'a,a,a,a',
      'late-b.eval.ts': 'real,real,real,real',
      'late-c.eval.ts': 'c,c,c,c',
    })
  })

  test('lines and columns stay true', async () => {
    const result = await run()

    expect(evaluationIn(result, 'lines').line).toBe(7)
    expect(runsIn(result, 'lines')[0].errors[0].stack).toMatch(
      /lines\.eval\.ts:4:19\)\n.*src\/app\.ts:1:.*\n.*lines\.eval\.ts:6:2\d/,
    )
  })

  test("a setup file's mock holds for every file, unless that has its own", async () => {
    const file = (mocking = '') => `${MOCK}; import { ask } from './src/app'; ${mocking}; ${giving('ask')}`
    await using project = await create({
      'evals.config.ts': `export default { setupFiles: ['setup.ts'] }`,
      'src/boot.ts': `import { connect } from 'driver'; connect()`,
      'setup.ts': `${MOCK}; import './src/boot'; let calls = 0; mock('@/db', () => ({ query: () => 'call ' + ++calls }))`,
      'a.eval.ts': file(),
      'b.eval.ts': file(`mock('./src/db', () => ({ query: () => 'own' }))`),
      'c.eval.ts': file(),
      'late.eval.ts': file(`mock('driver', () => ({}))`),
    })
    const { report, stderr } = await project.run(['--maxWorkers=1'])

    expect(Object.values(outputs(report))).toEqual(['call 1', 'own', 'call 1'])
    expect(stderr).toContain('comes too late: a setup file has loaded src/boot.ts')
  })

  test('a mock that cannot take effect is an error that says why and where', async () => {
    const { report, exitCode } = await run()

    expect(exitCode).toBe(2)
    for (const [name, [, message, line]] of Object.entries(SLIPS)) {
      const error = errors(report)[`${name}.eval.ts`]
      expect.soft(error?.message, name).toContain(message)
      if (line) expect.soft(error?.stack, name).toContain(`${name}.eval.ts:${line}:`)
    }
  })
})

test('outside the CLI, mock throws', async () => {
  await using project = await createProject({ 'a.js': `${MOCK}; mock('node:os', () => ({}))` })
  const { exitCode, stderr } = await project.node(['a.js']).done

  expect(exitCode).toBe(1)
  expect(stderr).toContain('npx evals run')
})
