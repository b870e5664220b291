import { symlinkSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import type { Config } from '../src/config/config'
import { affectedIn } from './support/affected'
import { commitAll } from './support/git'
import { createProject, type Files } from './support/project'

/** `other` imports the file that changes, so that the change is accounted for and only the code of `evals` is in question. */
async function affectedBy(changed: string, evals: Files, files: Files, config: Config = {}) {
  await using project = await createProject({
    '.gitignore': 'node_modules\ndist\n',
    'other.eval.ts': `import './${changed}'`,
    [changed]: '',
    ...evals,
    ...files,
  })
  symlinkSync('prompts', project.at('linked'))
  commitAll(project.root)
  project.write({ [changed]: '// edited' })
  return await affectedIn(project.root, ['other.eval.ts', ...Object.keys(evals)], config)
}

const runs = async (code: string, changed: string, files: Files = {}, config: Config = {}) =>
  (await affectedBy(changed, { 'own.eval.ts': code }, files, config)).includes('own.eval.ts')

const FS = `import fs from 'node:fs'; import path from 'node:path';`
const installed = (code: string) => ({
  'node_modules/outer/index.js': `module.exports = require('inner')`,
  'node_modules/inner/package.json': '{ "exports": { "node": "./lib.js" } }',
  'node_modules/inner/lib.js': code,
})

const DOUBTFUL = [
  'export const task = (name) => import(name)',
  'export const task = (name) => require(`./${name}`)',
  `import { execSync } from 'node:child_process'`,
  `new (await import('worker_threads')).Worker(x)`,
  `${FS} export const task = (name) => fs.readFileSync(name)`,
  `${FS} export const task = (name) => fs.promises.readFile(path.join('docs', name))`,
  `${FS} export const task = (name) => fs.readFileSync(name + '.ts')`,
  `${FS} export const task = (parts) => fs.readFileSync(parts.join('-'))`,
  `${FS} export const task = (x) => fs.readFileSync(path.join('/a/b', x, '..', 'b.ts'))`,
  `${FS} export const task = () => fs.readdirSync('src')`,
  `${FS} export const task = () => fs.readdirSync(path.join(import.meta.dirname, 'x/..'))`,
  `${FS} let name = 'a.md'; export const task = (x) => fs.readFileSync((name = x, name))`,
  `${FS} export const task = (names) => names.map(fs.readFileSync)`,
  `${FS} export const task = wrap(fs)`,
  `export { readFile } from 'fs/promises'`,
  `export const { readFileSync } = require('fs')`,
  `process.getBuiltinModule('fs')`,
  `import { createRequire } from 'module'; const load = createRequire(import.meta.url)`,
  `import { loadDataset } from 'evals-runner'; export const task = (name) => loadDataset(name)`,
  'export const task = () => fetch(`http://localhost:${port}/api/chat`)',
  `export const task = () => import('installed-elsewhere')`,
  'this is not code',
]
const HARMLESS = [
  `${FS} export const task = (name) => fs.readFileSync(path.join('prompts', \`\${name}.md\`))`,
  `${FS} export const task = () => fs.readFileSync(new URL('./b.ts', import.meta.url))`,
  `${FS} export const task = (name) => fs.appendFileSync(name, 'x')`,
  `const { readFile } = require('fs').promises, { join } = require('path'); readFile(join(__dirname, 'a.md'))`,
  `import { createRequire } from 'module'; const require = createRequire(import.meta.url); require('./x.json')`,
  `import * as evals from 'evals-runner'; class A { constructor(@Inject() b: B) {} }; evals.check()`,
  `import 'outer'; connect({ ssl: { require: true } })`,
]

describe('after a change that the code does not name', () => {
  const fileOf = (code: string) => `${[...DOUBTFUL, ...HARMLESS].indexOf(code)}.eval.ts`
  let affected: string[]

  beforeAll(async () => {
    const evals = Object.fromEntries([...DOUBTFUL, ...HARMLESS].map((code) => [fileOf(code), code]))
    affected = await affectedBy('src/b.ts', evals, installed(`module.exports = require('path')`))
  }, 120_000)

  test.each(DOUBTFUL)('it runs %s', (code) => expect(affected).toContain(fileOf(code)))
  test.each(HARMLESS)('it skips %s', (code) => expect(affected).not.toContain(fileOf(code)))
})

describe('when in doubt it runs', () => {
  test.each([
    `require('fs')`,
    `import { spawn } from "node:child_process"`,
    'exports.load = (name) => require(name)',
  ])("a package's package has %s", async (code) =>
    expect(await runs(`import 'outer'`, 'src/b.ts', installed(code))).toBe(true),
  )

  test('built code, which git ignores, may come from any file', async () =>
    expect(await runs(`import './dist/b.js'`, 'src/b.ts', { 'dist/b.js': '' })).toBe(true))

  test('a file is read through a link', async () =>
    expect(await runs(`${FS} fs.readFileSync('linked/b.md')`, 'prompts/b.md')).toBe(true))

  test('nothing accounts for a file', async () =>
    expect(await runs('', 'server.py', { 'other.eval.ts': '' })).toBe(true))
})

test.each<[string, Config]>([
  ['.env.local', {}],
  ['keys', { envFiles: ['keys'] }],
  ['pnpm-lock.yaml', {}],
  ['package-lock.json', {}],
  ['yarn.lock', {}],
  ['lib/package.json', {}],
  ['tsconfig.base.json', {}],
  ['evals.config.ts', {}],
  ['evals.baseline.json', {}],
  ['recordings/1.json', { cacheDir: 'recordings' }],
  ['src/b.ts', { forceRerunTriggers: ['src/**'] }],
  ['src/b.ts', { setupFiles: ['other.eval.ts'] }],
])('every file depends on %s with %j', async (file, config) =>
  expect(await runs('', file, {}, config)).toBe(true),
)

test("the config's alias is followed", async () =>
  expect(await runs(`import '~/b'`, 'src/b.ts', {}, { alias: { '~': './src' } })).toBe(true))
