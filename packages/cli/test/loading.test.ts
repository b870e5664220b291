import { describe, expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'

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

test('CommonJS habits keep working in a CommonJS project', async () => {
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
    'a.eval.ts': numbersEval(1, 'task: app', `import { app } from './app'`),
  })
  const { runs, stderr } = await project.run()

  expect(stderr).toBe('')
  expect(runs).toMatchObject([{ output: [1, 2, 3, 4, 5, 'app.ts'], metrics: { calls: 1 } }])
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
