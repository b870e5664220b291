import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { affectedIn } from './support/affected'
import { commitAll, git } from './support/git'
import { createProject, type Files } from './support/project'

// The property: each module's value is made of its own and all that it uses, and really running it is the oracle.

const MODULES = 8
const EVALS = [0, 1, 2, 3]
const EDITS = 4
/** Ways for a module to get at module `n`, or at its prompt. Each is an expression, after any statement that it needs. */
const LINKS: ((n: number, id: string, alias: string) => [expression: string, statement?: string])[] = [
  (n, id) => [`await ${id}()`, `import { value as ${id} } from '../m${n}'`],
  (n, id) => [`await ${id}.value()`, `import * as ${id} from '../m${n}/index.js'`],
  (n, id, alias) => [`await ${id}()`, `import { value as ${id} } from '${alias}/m${n}'`],
  (n, id) => [`await ${id}()`, `import { value as ${id} } from '#app/m${n}'`],
  (n, id) => [`await ${id}()`, `import { value as ${id} } from 'workspace/m${n}'`],
  (n) => [`await (await import('../m${n}')).value()`],
  (n) => [`require('../m${n}/data.cjs')`],
  (n) => [`readFileSync(new URL('../m${n}/prompt.md', import.meta.url), 'utf8')`],
  (n) => [`readFileSync(['src', 'm${n}', 'prompt'].join('/') + '.md', 'utf8')`],
  (n) => [`readdirSync('src/m${n}').join()`],
  (n) => [`await (await import(['..', 'm${n}'].join('/'))).value()`],
  (n) => [`require('reader')(['src', 'm${n}', 'prompt.md'])`],
]
const CERTAIN_LINKS = 8

const link = fc.record({
  kind: fc.oneof(
    { weight: 8, arbitrary: fc.nat(CERTAIN_LINKS - 1) },
    { weight: 1, arbitrary: fc.integer({ min: CERTAIN_LINKS, max: LINKS.length - 1 }) },
  ),
  step: fc.nat(MODULES),
})
const scenario = fc.record({
  modules: fc.array(
    fc.record({ links: fc.array(link, { minLength: 1, maxLength: 2 }), isShadowed: fc.boolean() }),
    {
      minLength: MODULES,
      maxLength: MODULES,
    },
  ),
  /** Each is made to the committed project, and aims at what one of its links leads to. */
  edits: fc.array(fc.record({ link: fc.nat(), kind: fc.constantFrom('used', 'used', 'shadow', 'delete') }), {
    minLength: EDITS,
    maxLength: EDITS,
  }),
})
type Scenario = typeof scenario extends fc.Arbitrary<infer Value> ? Value : never

const targetOf = (n: number, step: number) => n + 1 + (step % (MODULES - 1 - n))
const constant = (text: string) => `export const value = async () => '${text}'`

function filesOf({ modules }: Scenario, alias: string): Files {
  const files: Files = {
    '.gitignore': 'node_modules\n',
    'package.json': JSON.stringify({ type: 'module', imports: { '#app/*': './src/*/index.ts' } }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { [`${alias}/*`]: ['./src/*'] } } }),
    'src/package.json': JSON.stringify({
      type: 'module',
      imports: { '#app/*': './*/index.ts' },
      exports: { './*': { import: './*/index.ts' } },
    }),
    'node_modules/reader/index.js': `module.exports = (parts) => require('fs').readFileSync(parts.join('/'), 'utf8')`,
  }
  modules.forEach(({ links, isShadowed }, n) => {
    const uses = links.map(({ kind, step }, index) =>
      n < MODULES - 1 ? LINKS[kind]!(targetOf(n, step), `v${index}`, alias) : ['0'],
    )
    files[`src/m${n}/index.ts`] = `
      import { readdirSync, readFileSync } from 'node:fs'
      import { createRequire } from 'node:module'
      ${uses.map(([, statement = '']) => statement).join('\n')}
      const require = createRequire(import.meta.url)
      export const value = async () => ['first', ${uses.map(([expression]) => expression).join()}].join()`
    files[`src/m${n}/prompt.md`] = 'first'
    files[`src/m${n}/data.cjs`] = `module.exports = 'first'`
    if (isShadowed && n >= EVALS.length) files[`src/m${n}.ts`] = constant('shadow')
  })
  for (const n of EVALS) files[`e${n}.eval.ts`] = `export { value } from './src/m${n}'`
  // It uses everything, or most changes would be unaccounted for, and run it all.
  files['all.eval.ts'] = modules
    .flatMap((_, n) => ['', '/data.cjs', '/prompt.md'].map((end) => `import './src/m${n}${end}'`))
    .join('\n')
  return files
}

/** One process runs all the projects and has one tsconfig, so each project has an alias of its own. */
async function projectOf(given: Scenario, index: number) {
  const alias = `@p${index}`
  const project = await createProject(filesOf(given, alias))
  onTestFinished(() => project[Symbol.asyncDispose]())
  symlinkSync(path.join('..', 'src'), project.at('node_modules/workspace'))
  commitAll(project.root)
  return { ...project, alias, given }
}
type Project = Awaited<ReturnType<typeof projectOf>>

function edit({ given, ...project }: Project, round: number) {
  const links = given.modules
    .slice(0, -1)
    .flatMap(({ links }, n) =>
      links.map(({ kind, step }) => ({ n: targetOf(n, step), way: LINKS[kind]!(0, '', '')[0] })),
    )
  const { link, kind } = given.edits[round]!
  const { n, way } = links[link % links.length]!
  const shadow = `src/m${n}.ts`
  const used = `src/m${n}/${/prompt|readdir/.test(way) ? 'prompt.md' : way.includes('data') ? 'data.cjs' : 'index.ts'}`
  if (kind === 'delete') project.remove(project.exists(shadow) ? shadow : used)
  else if (kind === 'shadow') project.write({ [shadow]: constant('new shadow') })
  else project.write({ [used]: project.read(used).replace('first', 'second') })
}

const EVAL_FILES = EVALS.map((n) => `e${n}.eval.ts`)
const ORACLE = `
  import { pathToFileURL } from 'node:url'
  for (const root of process.argv.slice(2)) {
    process.chdir(root)
    const values = []
    for (const file of ${JSON.stringify(EVAL_FILES)})
      values.push(await import(pathToFileURL(file)).then((module) => module.value()).catch((error) => 'threw ' + error.code))
    console.log(JSON.stringify(values))
  }`

/** By project, the value of each eval file. */
async function valuesIn(projects: Project[]): Promise<string[][]> {
  const paths = Object.fromEntries(projects.map(({ alias, at }) => [`${alias}/*`, [at('src/*')]]))
  await using oracle = await createProject({
    'oracle.mjs': ORACLE,
    'tsconfig.json': JSON.stringify({ compilerOptions: { baseUrl: '.', paths } }),
  })
  const args = ['--import', import.meta.resolve('tsx'), 'oracle.mjs', ...projects.map(({ root }) => root)]
  const printed = execFileSync(process.execPath, args, { cwd: oracle.root, encoding: 'utf8' })
  return printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

test('--changed never skips a file whose result an edit changes', { timeout: 600_000 }, async () => {
  const numRuns = Number(process.env.EVALS_TEST_GRAPHS ?? 10)
  const projects = await Promise.all(fc.sample(scenario, { seed: 16, numRuns }).map(projectOf))
  const before = await valuesIn(projects)
  expect(before.join()).not.toContain('threw')

  const seen = { differing: 0, skipped: 0 }
  for (let round = 0; round < EDITS; round++) {
    for (const project of projects) edit(project, round)
    const after = await valuesIn(projects)

    for (const [index, { root, given }] of projects.entries()) {
      const affected = await affectedIn(root, ['all.eval.ts', ...EVAL_FILES])
      const differing = EVAL_FILES.filter((_, n) => before[index][n] !== after[index][n])
      expect(affected, `edit ${round} of ${JSON.stringify(given)}`).toEqual(expect.arrayContaining(differing))
      seen.differing += differing.length
      seen.skipped += EVALS.length + 1 - affected.length
      git(root, 'stash', '--include-untracked')
    }
  }

  // Running everything would pass too, and so would edits that change nothing.
  expect(Math.min(seen.differing, seen.skipped)).toBeGreaterThan(15)
})
