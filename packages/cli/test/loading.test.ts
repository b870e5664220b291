import { readFileSync } from 'node:fs'
import glob from 'fast-glob'
import { describe, expect, test } from 'vitest'
import { createProject, numbersEval, REPOSITORY } from './support/project'
import { evaluationIn, outputsIn, runsIn, shared } from './support/shared-run'

/** An eval file that passes whatever its task gives. */
const giving = (task: string, before = '') =>
  numbersEval(1, `task: ${task}, evaluators: [() => true]`, before)

const MODERN = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'evals.config.ts': `import { defineConfig } from 'evals-runner'; export default defineConfig({ repeat: await 2 })`,
  'src/level.ts': `export enum Level { Low, High }; export const here = import.meta.url; export const late = await Promise.resolve(1)`,
  'src/lib/index.ts': `export { late as again } from '../level.js'`,
  'data.json': '{ "size": 5 }',
  'modern.eval.ts': giving(
    `async () => ({ level: Level.High, late, again, top, data, file: basename(fileURLToPath(here)), lazy: (await import('./src/level')).late })`,
    `import { basename } from 'node:path'
        import { fileURLToPath } from 'node:url'
        import { Level, here, late } from '@/level'
        import { again } from './src/lib'
        import data from './data.json'
        const top: number = await Promise.resolve(2)`,
  ),
}

const FOUND = ['a.eval.js', 'a.eval.mjs', 'a.eval.mts', 'a.eval.ts', 'a.eval.tsx']
const IGNORED = ['node_modules/x/a.eval.ts', 'dist/a.eval.js', 'a.test.ts']

/** The root's tsconfig gives `@/` a third meaning, and has no JSX. */
const OWN_TSCONFIGS = {
  'app/tsconfig.json':
    '{ "compilerOptions": { "jsx": "react", "jsxFactory": "h", "paths": { "@/*": ["./*"] } } }',
  'app/who.ts': `export const who = 'app'`,
  'lib/tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.lib.json" }] }',
  'lib/tsconfig.lib.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
  'lib/who.ts': `export const who = 'lib'`,
  'lib/index.ts': `export { who } from '@/who'`,
  'app/jsx.eval.tsx': giving(
    '() => <b>{who}{lib.who}</b>',
    `import { who } from '@/who'; import * as lib from '../lib'; const h = (...parts) => parts`,
  ),
}

const showingGlobals = (own: string) =>
  giving('async () => [process.env.SHARED, process.env.MODEL, fetch.name]', `import 'loads-env'; ${own}`)
const OWN_GLOBALS = {
  'node_modules/loads-env/index.js': `process.env.SHARED = 'yes'`,
  'env-1.eval.ts': showingGlobals(`process.env.MODEL = 'small'; globalThis.fetch = function stub() {}`),
  'env-2.eval.ts': showingGlobals(`await sleep(1); process.env.MODEL = 'big'`),
  'env-3.eval.ts': showingGlobals(''),
}

const IMPORTED_EVAL = {
  'imported.eval.ts': numbersEval(
    1,
    '',
    `export const define = (name) => evaluate(name, { dataset: numbers(1), task: note, evaluators: [() => true] })`,
  ),
  'importer.eval.ts': `import { define } from './imported.eval'\ndefine('mine')`,
}

describe.each([
  ['an ESM project', '{ "type": "module" }'],
  ['a CommonJS project', '{ "type": "commonjs" }'],
  ['a project with no type', '{}'],
])('in %s', (_, manifest) => {
  const run = shared(async () => {
    await using project = await createProject({
      'package.json': manifest,
      ...MODERN,
      ...Object.fromEntries([...FOUND, ...IGNORED].map((name) => [name, numbersEval(1)])),
      ...OWN_TSCONFIGS,
      ...OWN_GLOBALS,
      ...IMPORTED_EVAL,
    })
    return await project.run(['--maxWorkers=1'], { env: { MODEL: 'real' } })
  })

  test('modern TypeScript runs, also in the config', async () => {
    const result = await run()
    const output = { level: 1, late: 1, again: 1, top: 2, data: { size: 5 }, file: 'level.ts', lazy: 1 }

    expect(result.stderr).toBe('')
    expect(outputsIn(result, 'modern')).toEqual([output, output])
  })

  test('every kind of eval file is found, outside node_modules and build output', async () => {
    const { exitCode, report } = await run()

    expect(report.evaluations.map(({ file }) => file).filter((file) => /\ba\./.test(file))).toEqual(FOUND)
    expect(exitCode).toBe(0)
  })

  test("each file gets its nearest tsconfig, and an alias follows the importer's own", async () => {
    expect(outputsIn(await run(), 'app/jsx')[0]).toEqual(['b', null, 'app', 'lib'])
  })

  test("a file's environment and fetch are its own", async () => {
    const result = await run()

    expect(['env-1', 'env-2', 'env-3'].map((name) => outputsIn(result, name)[0])).toEqual([
      ['yes', 'small', 'stub'],
      ['yes', 'big', expect.not.stringMatching('stub')],
      ['yes', 'real', expect.not.stringMatching('stub')],
    ])
  })

  test('importing an eval file does not run it twice', async () => {
    expect((await run()).report.evaluations.filter(({ file }) => file.startsWith('import'))).toMatchObject([
      { file: 'imported.eval.ts' },
      { file: 'importer.eval.ts', name: 'mine', line: 2 },
    ])
  })
})

describe('with CommonJS modules', () => {
  const usingApp = (extra: string) =>
    giving('app', `import { app } from './app'; ${extra} // not module.exports`)
  const run = shared(async () => {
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
      'habits.eval.ts': usingApp(''),
      'habits-with-await.eval.ts': usingApp('await 0'),

      'prompt.js': 'module.exports = { prompt: `\nexport const a = 1` }',
      'quote.js': `const quote = /['"]/; module.exports = { quote: quote.source + '' }`,
      'local.ts': `function own() { const __dirname = 1; return __dirname }; export const local = [own(), typeof __dirname]`,
      'lookalikes.eval.ts': giving(
        '() => [prompt, quote, local]',
        `import { prompt } from './prompt'; import { quote } from './quote'; import { local } from './local'; await 0`,
      ),

      'state.ts': 'export interface State { n: number }; export const state = { n: 0 }',
      'barrel.ts': `export { State, state } from './state'`,
      'legacy.js': `exports.read = () => require('./state').state.n`,
      'copies.eval.ts': giving(
        '() => ((state.n = 1), read())',
        `import { state } from './barrel'; import { read } from './legacy'`,
      ),
    })
    return await project.run(['--maxWorkers=1'])
  })

  test.each(['habits', 'habits-with-await'])('their %s keep working', async (name) => {
    const result = await run()

    expect([result.exitCode, result.stderr]).toEqual([0, ''])
    expect(runsIn(result, name)).toMatchObject([{ output: [1, 2, 3, 4, 5, 'app.ts'], metrics: { calls: 1 } }])
  })

  test('text that only looks like code does not decide how a module loads', async () => {
    expect(outputsIn(await run(), 'lookalikes')).toEqual([['\nexport const a = 1', `['"]`, [1, 'string']]])
  })

  test('there is one copy of each module, and barrels may re-export types', async () => {
    expect(outputsIn(await run(), 'copies')).toEqual([1])
  })
})

const CHANGES_FOLDER = numbersEval(1, `task: (n) => (process.chdir('..'), n)`)

describe('an error', () => {
  const run = shared(async () => {
    await using project = await createProject({
      'src/app.ts': `interface Unused {\n  a: 1\n}\nexport function app(): never {\n  throw new TypeError('boom', { cause: new Error('root cause') })\n}\n`,
      'throws.eval.ts': numbersEval(1, 'task: app', `import { app } from './src/app'`),
      'missing.eval.ts': `import './gone'`,
      'chdir.eval.ts': CHANGES_FOLDER,
    })
    return { ...(await project.run()), root: project.root }
  })

  test('has a source-mapped stack and a code frame, with relative paths', async () => {
    const { stdout, report, root } = await run()

    expect(stdout).toContain('at app (src/app.ts:5:9)')
    expect(stdout).toContain("> 5 |   throw new TypeError('boom'")
    expect(stdout).toContain('Caused by: root cause')
    expect(JSON.stringify(report)).not.toContain(root)
  })

  test('of a missing import names the file that wants it', async () => {
    const { exitCode, stderr } = await run()

    expect(exitCode).toBe(2)
    expect(stderr).toContain("Cannot find module 'gone' imported from missing.eval.ts")
  })

  test('of process.chdir in threads names the flag for forks', async () => {
    const result = await run()

    expect(evaluationIn(result, 'chdir').status).toBe('failed')
    expect(result.stdout).toContain('--pool forks')
  })
})

test('process.chdir works in forks', async () => {
  await using project = await createProject({
    'evals.config.ts': `export default { pool: 'forks' }`,
    'a.eval.ts': CHANGES_FOLDER,
  })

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

test('--isolate keeps other globals apart', async () => {
  const file = numbersEval(
    1,
    'task: () => globalThis.loads',
    'globalThis.loads = (globalThis.loads ?? 0) + 1',
  )
  await using project = await createProject({ 'a.eval.ts': file, 'b.eval.ts': file })
  expect((await project.cli(['--isolate'])).exitCode).toBe(0)
})
