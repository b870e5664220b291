import { describe, expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'
import { outputsIn, runsIn, shared } from './support/shared-run'
import { followWatch } from './support/watch-saves'

// `extra` ends the imports of each eval file.
const assets = (extra: string) => ({
  'prompt.md': '\uFEFF# Say "`${hi}`"\n',
  'empty.txt': '',
  'data.json': '{ "a": 1 }',
  'code.ts': 'const a: 1',
  'a.module.css': '.title { color: red }',
  'logo.PNG': new Uint8Array([0x89, 0xff]),
  'node_modules/client-only/index.js': `throw new Error('installed')`,
  'node_modules/ui/package.json': '{ "type": "module", "exports": { ".": "./ui.js", "./css": "./ui.css" } }',
  'node_modules/ui/ui.js': `import 'server-only'; import './ui.css'; import font from 'next/font/local'; export const ui = font().className`,
  'node_modules/ui/ui.css': 'a { color: red }',
  'node_modules/old-ui/index.js': `require('client-only'); require('./a.scss')`,
  'node_modules/old-ui/a.scss': 'a { b { color: red } }',
  'assets.eval.ts': numbersEval(
    1,
    `task: async () => [prompt, empty, json, code, (await import('@/prompt.md')).default, styles.title, named, all.other,
          logo.src, url, ui, Inter({}).className]`,
    `import 'server-only'; import 'client-only'; import 'ui/css'; import 'old-ui'
        import prompt from '@/prompt.md'
        import empty from './empty.txt'
        import json from './data.json?raw'
        import code from './code.ts?raw'
        import styles, { named } from './a.module.css'
        import * as all from './a.module.css'
        import logo from './logo.PNG'
        import url from './logo.PNG?url'
        import { ui } from 'ui'
        import { Inter } from 'next/font/google'${extra}`,
  ),
})

const aliases = (extra: string) => ({
  'evals.config.ts': `export default { alias: { '~/*': './src/*', '~/db': './fake.ts', old: 'new', real: './gone.ts' } }`,
  'wrong/name.ts': `export const name = 'wrong'`,
  'src/name.ts': `export const name = 'src'`,
  'fake.ts': `export const db = 'fake'`,
  'node_modules/new/part.js': `exports.part = 'new'`,
  'node_modules/older/index.js': `exports.older = 'older'`,
  'node_modules/real/index.js': '',
  'aliases.eval.ts': numbersEval(
    1,
    'task: () => [name, db, part, older]',
    `import { name } from '~/name'; import { db } from '~/db'; import { part } from 'old/part.js'; import { older } from 'older'${extra}`,
  ),
})

const functionAsText = (extra: string) => ({
  'text.eval.ts': numbersEval(
    1,
    `task: () => new Function('return (' + inPage + ')()')()`,
    `const inPage = async () => {
          function named() {}
          const arrow = () => '__name(kept)'
          class Thing {}
          return [named.name, arrow(), Thing.name, (await import('node:path')).posix.sep]
        }${extra}`,
  ),
})

const decorators = (extra: string) => ({
  'parts.ts': `
        Object.assign(Reflect, { metadata: (key, value) => (target) => void (target[key] = value) })
        export const Injectable = () => (target) => target
        export class Repository {}
        export interface Options { size: number }`,
  'service.ts': `import { Injectable, Options, Repository } from './parts'
        @Injectable()
        export class Service {
          constructor(readonly repository: Repository, options: Options, name: string) {}
          static fail() { throw new Error('boom') }
        }`,
  'decorators.eval.ts': numbersEval(
    2,
    `task: (n) => n === 1 ? Service['design:paramtypes'].map(({ name }) => name) : Service.fail()`,
    `import { Service } from './service'${extra}`,
  ),
})

describe.each([
  ['ESM', '{ "type": "module" }', ''],
  ['CommonJS', '{}', ''],
  ['CommonJS with top-level await', '{}', ';await 0'],
])('in %s', (_, manifest, extra) => {
  const runs = shared(async () => {
    await using project = await createProject(
      {
        'package.json': manifest,
        'tsconfig.json': JSON.stringify({
          compilerOptions: {
            paths: { '@/*': ['./*'], '~/*': ['./wrong/*'] },
            experimentalDecorators: true,
            emitDecoratorMetadata: true,
          },
        }),
        ...assets(extra),
        ...aliases(extra),
        ...functionAsText(extra),
        ...decorators(extra),
      },
      { packages: ['typescript'] },
    )
    const whole = await project.run(['--maxWorkers=1'])
    project.remove('node_modules/typescript')
    project.write({ 'gone.eval.ts': numbersEval(1, '', `import 'real'${extra}`) })
    return { whole, lacking: await project.run(['gone', 'decorators', '--maxWorkers=1']) }
  })

  test('text, styles, images and what only a framework can load', async () => {
    const { whole } = await runs()

    const prompt = '# Say "`${hi}`"\n'
    expect(whole.stderr).toBe('')
    expect(outputsIn(whole, 'assets')[0]).toEqual([
      prompt,
      '',
      '{ "a": 1 }',
      'const a: 1',
      prompt,
      'title',
      'named',
      'other',
      '/logo.PNG',
      '/logo.PNG',
      'font',
      'font',
    ])
  })

  test("the config's alias wins over the tsconfig, and never falls back to the real module", async () => {
    const { whole, lacking } = await runs()

    expect(outputsIn(whole, 'aliases')).toEqual([['src', 'fake', 'new', 'older']])
    expect(lacking.stderr).toContain("Cannot find module 'gone.ts'")
  })

  test('a function still works when it is sent elsewhere as text', async () => {
    expect(outputsIn((await runs()).whole, 'text')).toEqual([['named', '__name(kept)', 'Thing', '/']])
  })

  test("decorator metadata comes from the project's own TypeScript", async () => {
    const { whole, lacking } = await runs()
    const [typed, failed] = runsIn(whole, 'decorators')

    expect(typed.output).toEqual(['Repository', 'Object', 'String'])
    expect(failed.errors[0].stack).toContain('service.ts:5:33')
    expect(lacking.stderr).toContain('npm install --save-dev typescript')
  })
})

test('watch mode follows text imports in each kind of module, also one that does not exist yet', async () => {
  const KINDS = { 'cjs/await': ';await 0', 'cjs/plain': '', 'esm/plain': '' }
  const files = Object.entries(KINDS).map(([name, extra]) => [
    `${name}.eval.ts`,
    numbersEval(
      1,
      `task: () => note(a + b)`,
      `import a from '../a.md'; import b from '../b.txt?raw'${extra}`,
    ),
  ])
  await using project = await createProject({
    'cjs/package.json': '{}',
    'b.txt': 'first',
    ...Object.fromEntries(files),
  })
  const { first, save } = await followWatch(project.start(['--watch', '--maxWorkers=1']), project.write)

  expect(first.match(/Cannot find module/g)).toHaveLength(files.length)
  await save({ 'a.md': 'made ' })
  expect(await save({ 'b.txt': 'second' })).toContain('RERUN b.txt')
  expect(await save({ 'a.md': 'edited ' })).toContain('RERUN a.md')
  expect(project.notes()).toEqual(
    ['made first', 'made second', 'edited second'].flatMap((text) => files.map(() => text)),
  )
})

test("a file's environment is its own with no stack traces, and a setup file's loader serves every file", async () => {
  const file = (own: string) => numbersEval(1, `task: () => [process.env.MODEL, process.env.LOADED]`, own)
  await using project = await createProject({
    'evals.config.ts': `export default { setupFiles: ['setup.ts'] }`,
    'node_modules/loader/index.js': `let done; exports.load = () => { if (!done) process.env.LOADED = 'yes'; done = true }`,
    'setup.ts': `import { load } from 'loader'; load(); Error.stackTraceLimit = 0`,
    'a.eval.ts': file(`process.env.MODEL = 'small'`),
    'b.eval.ts': file(''),
  })
  const { report } = await project.run(['--maxWorkers=1'], { env: { MODEL: 'real' } })

  expect(report.evaluations.map(({ cases }) => cases[0].runs[0].output)).toEqual([
    ['small', 'yes'],
    ['real', 'yes'],
  ])
})
