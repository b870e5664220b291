import { readFileSync } from 'node:fs'
import glob from 'fast-glob'
import { describe, expect, test } from 'vitest'
import { createProject, numbersEval, REPOSITORY } from './support/project'

describe.each([
  ['an ESM project', '{ "type": "module" }'],
  ['a CommonJS project', '{ "type": "commonjs" }'],
  ['a project with no type', '{}'],
])('in %s', (_, manifest) => {
  test('modern TypeScript runs', async () => {
    await using project = await createProject({
      'package.json': manifest,
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
      'evals.config.ts': `import { defineConfig } from 'evals-runner'; export default defineConfig({ repeat: await 2 })`,
      'src/level.ts': `export enum Level { Low, High }; export const here = import.meta.url; export const late = await Promise.resolve(1)`,
      'src/lib/index.ts': `export { late as again } from '../level.js'`,
      'data.json': '{ "size": 5 }',
      'a.eval.ts': numbersEval(
        1,
        `task: async () => ({ level: Level.High, late, again, top, data, file: basename(fileURLToPath(here)), lazy: (await import('./src/level')).late })`,
        `import { basename } from 'node:path'
        import { fileURLToPath } from 'node:url'
        import { Level, here, late } from '@/level'
        import { again } from './src/lib'
        import data from './data.json'
        const top: number = await Promise.resolve(2)`,
      ),
    })
    const { runs, stderr } = await project.run()

    expect(stderr).toBe('')
    expect(runs).toHaveLength(2)
    expect(runs[0].output).toEqual({
      level: 1,
      late: 1,
      again: 1,
      top: 2,
      data: { size: 5 },
      file: 'level.ts',
      lazy: 1,
    })
  })

  test('every kind of eval file is found, outside node_modules and build output', async () => {
    const names = ['a.eval.js', 'a.eval.mjs', 'a.eval.mts', 'a.eval.ts', 'a.eval.tsx']
    const ignored = ['node_modules/x/a.eval.ts', 'dist/a.eval.js', 'a.test.ts']
    await using project = await createProject({
      'package.json': manifest,
      ...Object.fromEntries([...names, ...ignored].map((name) => [name, numbersEval(1)])),
    })
    const { exitCode, report } = await project.run()

    expect(report.evaluations.map(({ file }) => file)).toEqual(names)
    expect(exitCode).toBe(0)
  })
})

test.each(['', 'await 0'])('CommonJS habits keep working in a CommonJS project: %s', async (extra) => {
  await using project = await createProject({
    'package.json': '{}',
    'node_modules/dynamic/index.js': `Object.assign(exports, { ['hid' + 'den']: 1, ['oth' + 'er']: 2 })`,
    'node_modules/compiled/index.js': `exports.__esModule = true; exports.default = () => 3`,
    'old.js': `const { incrementMetric } = require('evals-runner'); module.exports = { count: () => incrementMetric('calls') }`,
    'typed.ts': 'const four: number = 4; export = { four }',
    'own.ts': `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url); export const five = require('./five.json')`,
    'five.json': '5',
    'app.ts': `
      import { hidden } from 'dynamic'
      import * as all from 'dynamic'
      import three from 'compiled'
      import { count } from './old'
      import { four } from './typed'
      import { five } from './own'
      if (require.main === module) throw new Error('not the main module')
      export const app = () => (count(), [hidden, all.other, three(), four, five, require('node:path').relative(__dirname, __filename)])`,
    'a.eval.ts': numbersEval(1, 'task: app', `import { app } from './app'; ${extra} // not module.exports`),
  })
  const { runs, stderr } = await project.run()

  expect(stderr).toBe('')
  expect(runs).toMatchObject([{ output: [1, 2, 3, 4, 5, 'app.ts'], metrics: { calls: 1 } }])
})

test('text that only looks like code does not decide how a module loads', async () => {
  await using project = await createProject({
    'package.json': '{}',
    'prompt.js': 'module.exports = { prompt: `\nexport const a = 1` }',
    'quote.js': `const quote = /['"]/; module.exports = { quote: quote.source + '' }`,
    'local.ts': `function own() { const __dirname = 1; return __dirname }; export const local = [own(), typeof __dirname]`,
    'a.eval.ts': numbersEval(
      1,
      'task: () => [prompt, quote, local]',
      `import { prompt } from './prompt'; import { quote } from './quote'; import { local } from './local'; await 0`,
    ),
  })
  const { runs, stderr } = await project.run()

  expect(stderr).toBe('')
  expect(runs[0].output).toEqual(['\nexport const a = 1', `['"]`, [1, 'string']])
})

test('each file gets its nearest tsconfig', async () => {
  const app = (name: string) => ({
    [`${name}/tsconfig.json`]:
      '{ "compilerOptions": { "jsx": "react", "jsxFactory": "h", "paths": { "@/*": ["./*"] } } }',
    [`${name}/name.ts`]: `export const name = '${name}'`,
    [`${name}/a.eval.tsx`]: numbersEval(
      1,
      'task: () => <b>{name}</b>',
      `import { name } from '@/name'; const h = (...parts) => parts`,
    ),
  })
  await using project = await createProject({ ...app('api'), ...app('web') })
  const { report } = await project.run()

  expect(report.evaluations.map(({ cases }) => cases[0].runs[0].output)).toEqual([
    ['b', null, 'api'],
    ['b', null, 'web'],
  ])
})

test('process.chdir works in forks, and in threads the error names that flag', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(1, `task: (n) => (process.chdir('..'), n)`),
  })
  const inThreads = await project.cli(['run'])
  project.write({ 'evals.config.ts': `export default { pool: 'forks' }` })

  expect(inThreads.exitCode).toBe(1)
  expect(inThreads.stdout).toContain('--pool forks')
  expect((await project.cli(['run'])).exitCode).toBe(0)
})

test.each(['threads', 'forks'])("in %s, two files can use a project's native addon", async (pool) => {
  // One that the linter brings, built for this machine.
  const [addon] = await glob('@unrs+resolver-binding-*/**/*.node', {
    cwd: `${REPOSITORY}/node_modules/.pnpm`,
    absolute: true,
  })
  const file = `import addon from './addon.cjs'\n${numbersEval(1, `task: (n) => (new addon.ResolverFactory(), n)`)}`
  await using project = await createProject({
    'addon.node': readFileSync(addon),
    'addon.cjs': `module.exports = require('./addon.node')`,
    'a.eval.ts': file,
    'b.eval.ts': file,
  })

  expect((await project.run([`--pool=${pool}`])).report).toMatchObject({
    status: 'passed',
    evaluations: [{}, {}],
  })
})

test('an error has a source-mapped stack and a code frame, with relative paths', async () => {
  await using project = await createProject({
    'src/app.ts': `interface Unused {\n  a: 1\n}\nexport function app(): never {\n  throw new TypeError('boom', { cause: new Error('root cause') })\n}\n`,
    'a.eval.ts': numbersEval(1, 'task: app', `import { app } from './src/app'`),
  })
  const { stdout } = await project.run()

  expect(stdout).toContain('at app (src/app.ts:5:9)')
  expect(stdout).toContain("> 5 |   throw new TypeError('boom'")
  expect(stdout).toContain('Caused by: root cause')
  expect(project.read('report.json')).not.toContain(project.root)
})

test('a missing import names the file that wants it', async () => {
  await using project = await createProject({ 'a.eval.ts': `import './gone'` })
  const { exitCode, stderr } = await project.cli(['run'])

  expect(exitCode).toBe(2)
  expect(stderr).toContain("Cannot find module 'gone' imported from a.eval.ts")
})

test('a CommonJS project has one copy of each module, and barrels may re-export types', async () => {
  await using project = await createProject({
    'package.json': '{}',
    'state.ts': 'export interface State { n: number }; export const state = { n: 0 }',
    'barrel.ts': `export { State, state } from './state'`,
    'legacy.js': `exports.read = () => require('./state').state.n`,
    'a.eval.ts': numbersEval(
      1,
      'task: () => ((state.n = 1), read())',
      `import { state } from './barrel'; import { read } from './legacy'`,
    ),
  })
  expect((await project.cli(['run'])).exitCode).toBe(0)
})

test.each(['{ "type": "module" }', '{}'])(
  "an alias follows the importer's own tsconfig, with %s",
  async (manifest) => {
    const paths = '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }'
    await using project = await createProject({
      'package.json': manifest,
      'app/tsconfig.json': paths,
      'app/who.ts': `export const who = 'app'`,
      'lib/tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.lib.json" }] }',
      'lib/tsconfig.lib.json': paths,
      'lib/who.ts': `export const who = 'lib'`,
      'lib/index.ts': `export { who } from '@/who'`,
      'app/a.eval.ts': numbersEval(
        1,
        'task: () => [who, lib.who]',
        `import { who } from '@/who'; import * as lib from '../lib'`,
      ),
    })
    expect((await project.run()).runs[0].output).toEqual(['app', 'lib'])
  },
)

test.each(['{ "type": "module" }', '{}'])(
  "a file's environment and fetch are its own, with %s",
  async (manifest) => {
    const file = (own: string) =>
      numbersEval(
        1,
        `task: async () => [process.env.SHARED, process.env.MODEL, fetch.name]`,
        `import 'loads-env'; ${own}`,
      )
    await using project = await createProject({
      'package.json': manifest,
      'node_modules/loads-env/index.js': `process.env.SHARED = 'yes'`,
      'a.eval.ts': file(`process.env.MODEL = 'small'; globalThis.fetch = function stub() {}`),
      'b.eval.ts': file(`await sleep(1); process.env.MODEL = 'big'`),
      'c.eval.ts': file(''),
    })
    const { report } = await project.run(['--maxWorkers=1'], { env: { MODEL: 'real' } })

    expect(report.evaluations.map(({ cases }) => cases[0].runs[0].output)).toEqual([
      ['yes', 'small', 'stub'],
      ['yes', 'big', expect.not.stringMatching('stub')],
      ['yes', 'real', expect.not.stringMatching('stub')],
    ])
  },
)

test('--isolate keeps other globals apart', async () => {
  const file = numbersEval(
    1,
    'task: () => globalThis.loads',
    'globalThis.loads = (globalThis.loads ?? 0) + 1',
  )
  await using project = await createProject({ 'a.eval.ts': file, 'b.eval.ts': file })
  expect((await project.cli(['--isolate'])).exitCode).toBe(0)
})

test.each(['{ "type": "module" }', '{}'])(
  'importing an eval file does not run it twice, with %s',
  async (manifest) => {
    await using project = await createProject({
      'package.json': manifest,
      'a.eval.ts': numbersEval(
        1,
        '',
        `export const define = (name) => evaluate(name, { dataset: numbers(1), task: note, evaluators: [() => true] })`,
      ),
      'b.eval.ts': `import { define } from './a.eval'\ndefine('mine')`,
    })
    expect((await project.run()).report.evaluations).toMatchObject([
      { file: 'a.eval.ts' },
      { file: 'b.eval.ts', name: 'mine', line: 2 },
    ])
  },
)
