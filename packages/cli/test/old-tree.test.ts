import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { app, createRepository } from './support/repository'

// Each change breaks one case. If the old side loaded it too, the run would pass.

const GOOD = 'export const pick = (n) => n'
const BAD = 'export const pick = (n) => (n === 4 ? 0 : n)'
const usesLibrary = (name: string) => app('return pick(n)', `import { pick } from '${name}'`)
const manifest = (fields: object) => JSON.stringify({ version: '1.0.0', type: 'module', ...fields })

async function expectRed(running: ReturnType<Awaited<ReturnType<typeof createRepository>>['run']>) {
  const { exitCode, evaluation, output } = await running
  expect([exitCode, evaluation?.comparison.blamed], output).toEqual([1, ['n4']])
  return output
}

test('a workspace package that changed', async () => {
  await using repository = await createRepository({
    'package.json': manifest({ workspaces: ['packages/*'] }),
    'packages/lib/package.json': manifest({ name: '@acme/lib', main: 'index.js' }),
    'packages/lib/index.js': GOOD,
    'app.ts': usesLibrary('@acme/lib'),
  })
  mkdirSync(repository.at('node_modules/@acme'))
  symlinkSync('../../packages/lib', repository.at('node_modules/@acme/lib'))
  repository.write({ 'packages/lib/index.js': BAD })
  await expectRed(repository.run(['--against', 'main']))
})

/** Installs a package from a tarball in the repository, which needs no registry. */
function install(
  repository,
  fields: { name: string; version?: string; peerDependencies?: object },
  code: string,
) {
  const tarball = `${fields.name}-${fields.version ?? 1}.tgz`
  const options = {
    cwd: repository.root,
    stdio: 'pipe',
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
  } as const
  repository.write({
    'data/package/package.json': manifest({ main: 'index.js', ...fields }),
    'data/package/index.js': code,
  })
  // It links to this repository, which npm must not walk.
  rmSync(repository.at('node_modules/evals-runner'), { force: true })
  execFileSync('tar', ['-czf', tarball, '-C', 'data', 'package'], options)
  execFileSync('npm', ['install', `./${tarball}`, '--offline', '--no-audit'], options)
  repository.commit()
}

test('a workspace package that only an installed package imports', async () => {
  await using repository = await createRepository({
    'package.json': manifest({ workspaces: ['packages/*'] }),
    'packages/lib/package.json': manifest({ name: 'lib', main: 'index.js' }),
    'packages/lib/index.js': GOOD,
    'app.ts': usesLibrary('host'),
  })
  install(repository, { name: 'host', peerDependencies: { lib: '*' } }, `export { pick } from 'lib'`)
  repository.write({ 'packages/lib/index.js': BAD })
  await expectRed(repository.run(['--against', 'main']))
})

test('a changed lockfile', async () => {
  await using repository = await createRepository({ 'app.ts': usesLibrary('lib') })
  install(repository, { name: 'lib', version: '1.0.0' }, GOOD)
  install(repository, { name: 'lib', version: '2.0.0' }, BAD)
  expect(await expectRed(repository.run(['--against', 'HEAD~1']))).toContain(
    'as package-lock.json has changed',
  )
  expect(repository.read('node_modules/lib/index.js')).toBe(BAD)
})

test('a build is made anew, and is never taken from the working tree', async () => {
  await using repository = await createRepository({
    'source.js': GOOD,
    'build.cjs': `fs = require('fs'); fs.mkdirSync('dist'); fs.copyFileSync('source.js', 'dist/lib.js')`,
    'app.ts': usesLibrary('./dist/lib.js'),
  })
  repository.write({ 'source.js': BAD, 'dist/lib.js': BAD })
  const unbuilt = await repository.run(['--against', 'main'])
  expect([unbuilt.exitCode, unbuilt.stderr]).toEqual([
    2,
    expect.stringContaining('set "oldCode" in the config'),
  ])
  repository.write({
    'evals.config.ts': `export default { oldCode: { setup: 'echo KEY=example > .env && node build.cjs' } }`,
    '.env': 'KEY=mine',
  })
  await expectRed(repository.run(['--against', 'main']))
  expect(repository.read('.env')).toBe('KEY=mine')
})

test('files are read from the old tree, which gets the env files and what is shared', async () => {
  const reads = `const skip = (file) => readFileSync(file, 'utf8') === String(n)
    return process.env.KEY === 'set' && !skip('prompt.txt') && !skip(process.env.PROMPTS + '/a.txt') && !skip('data/index.txt') ? n : 0`
  await using repository = await createRepository({
    'app.ts': app(reads, `import { readFileSync } from 'node:fs'`),
    'evals.config.ts': `export default { oldCode: { share: ['data'] } }`,
    'prompt.txt': '',
    'prompts/a.txt': '',
    'data/index.txt': '',
    '.env': 'KEY=set',
  })
  repository.write({ 'prompt.txt': '4', 'prompts/a.txt': '4' })
  await expectRed(repository.run(['--against', 'main'], { PROMPTS: repository.at('prompts') }))
})

test('old code that reaches new code by an absolute path is exit 2', async () => {
  await using repository = await createRepository({ 'lib.js': GOOD })
  const lazily = app(`return (await import(${JSON.stringify(repository.at('lib.js'))})).pick(n)`)
  for (const code of [usesLibrary(repository.at('lib.js')), lazily]) {
    repository.write({ 'app.ts': code, 'lib.js': GOOD })
    repository.commit()
    repository.write({ 'lib.js': BAD })
    const { exitCode, output } = await repository.run(['--against', 'main'])
    expect([exitCode, output]).toEqual([2, expect.stringContaining("today's working tree (lib.js)")])
  }
})

test('a project in a folder, with a submodule, and a commit from before its first eval', async () => {
  await using library = await createRepository({ 'index.js': GOOD })
  await using repository = await createRepository()
  repository.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.root, 'lib')
  repository.write({
    'web/package.json': manifest({}),
    'web/a.eval.ts': repository.read('a.eval.ts'),
    'web/app.ts': usesLibrary('../lib/index.js'),
  })
  repository.commit()
  repository.write({ 'lib/index.js': BAD })
  await expectRed(repository.run(['--against', 'main', '--root', 'web']))
  const first = await repository.run(['--against', 'HEAD~1', '--root', 'web'])
  expect([first.exitCode, first.evaluation.problems[0].code]).toEqual([1, 'assertions'])
})

test('old code that makes do without ignored data is exit 2, not a low bar', async () => {
  const looksUp = (body: string) =>
    app(
      `if (!existsSync('data/index.txt')) return 0; readFileSync('data/index.txt'); ${body}`,
      `import { existsSync, readFileSync } from 'node:fs'`,
    )
  await using repository = await createRepository({ 'app.ts': looksUp('return n'), 'data/index.txt': '' })
  repository.write({ 'app.ts': looksUp('return n === 4 ? 0 : n') })
  const { exitCode, output } = await repository.run(['--against', 'main'])
  expect([exitCode, output]).toEqual([2, expect.stringContaining('read data/index.txt, which git ignores')])
})
