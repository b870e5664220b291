import { afterEach, expect, test, vi } from 'vitest'
import { projectEnvironment } from '../src/config/env-file'
import { createProject, numbersEval } from './support/project'
import { outputsIn } from './support/shared-run'
import { followWatch } from './support/watch-saves'

const showing = (...names: string[]) =>
  numbersEval(1, `task: () => ${JSON.stringify(names)}.map((name) => process.env[name] ?? 'unset').join()`)

afterEach(() => vi.unstubAllEnvs())

const setting = (value: string, names: string) => [...names].map((name) => `${name}=${value}`).join('\n')
const EVERY_FILE = {
  '.env': setting('env', 'ABCDE'),
  '.env.development': setting('development', 'ABCD'),
  '.env.production': setting('production', 'ABCD'),
  '.env.test': setting('test', 'ABCD'),
  '.env.local': setting('local', 'ABC'),
  '.env.development.local': setting('development.local', 'AB'),
}

test('the more particular file wins, the real environment over all, and overridden secrets are masked too', async () => {
  await using project = await createProject({
    ...EVERY_FILE,
    '.env': `${EVERY_FILE['.env']}\nSERVICE_TOKEN=shared-4f9a1c77e2`,
    '.env.local': `${EVERY_FILE['.env.local']}\nSERVICE_TOKEN=mine-8b3d60aa15`,
    'a.eval.ts': showing(...'ABCDE'),
    'secrets.eval.ts': numbersEval(
      1,
      `task: () => [process.env.SERVICE_TOKEN, readFileSync('.env', 'utf8').split('=').at(-1)]`,
      `import { readFileSync } from 'node:fs'`,
    ),
  })
  const result = await project.run([], { env: { A: 'real' } })

  expect(outputsIn(result, 'a')).toEqual(['real,development.local,local,development,env'])
  expect(outputsIn(result, 'secrets')).toEqual([['[redacted]', '[redacted]']])
  expect(result.output + project.read(project.journals()[0])).not.toMatch(/4f9a1c77e2|8b3d60aa15/)
})

test.each([
  ['production', { A: 'real', B: 'local', C: 'local', D: 'production', E: 'env' }],
  ['test', { A: 'real', B: 'test', C: 'test', D: 'test', E: 'env' }],
])("with NODE_ENV %s, that mode's files count", async (mode, expected) => {
  await using project = await createProject(EVERY_FILE)
  for (const name of 'BCDE') vi.stubEnv(name, undefined)
  vi.stubEnv('A', 'real').stubEnv('NODE_ENV', mode)

  expect(projectEnvironment(project.root)).toMatchObject(expected)
})

test('a value can name other variables, and any other dollar stays', async () => {
  await using project = await createProject({
    '.env': 'HOST=shared\nURL=http://$HOST:${PORT}/${DB:-main}\nWORD=pa$word$1\nPRICE=\\$HOST\nLOOP=a$LOOP',
    '.env.local': 'HOST=mine',
  })
  for (const name of ['HOST', 'URL', 'DB', 'WORD', 'word', 'PRICE', 'LOOP']) vi.stubEnv(name, undefined)
  vi.stubEnv('PORT', '81')

  expect(projectEnvironment(project.root)).toMatchObject({
    URL: 'http://mine:81/main',
    WORD: 'pa$word$1',
    PRICE: '$HOST',
    LOOP: 'a$LOOP',
  })
})

test('envFiles chooses the files or turns them off, for the config too', async () => {
  const config = (envFiles: string) => ({
    'evals.config.ts': `export default { envFiles: ${envFiles}, repeat: Number(process.env.REPEAT ?? 1) }`,
  })
  await using project = await createProject({
    ...config(`['env/base', 'env/absent', 'env/mine']`),
    '.env': 'A=default\nC=default\nREPEAT=3',
    'env/base': 'A=base\nB=base\nREPEAT=2',
    'env/mine': 'B=mine',
    'a.eval.ts': showing(...'ABC'),
  })
  const outputs = async () => (await project.run()).runs.map(({ output }) => output)

  expect(await outputs()).toEqual(['base,mine,unset', 'base,mine,unset'])
  project.write({ ...config('false'), '.env.local': new Uint8Array([0xc3, 0x28, 0xff]) })
  expect(await outputs()).toEqual(['unset,unset,unset'])
  project.write(config('undefined'))
  expect(await project.cli(['run'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('.env.local'),
  })
})

test.each([
  ['.env.local', {}],
  ['ci.env', { 'evals.config.ts': `export default { envFiles: ['ci.env'] }` }],
])('--resume allows a new key in %s, and no other change', async (name, config) => {
  await using project = await createProject({
    ...config,
    [name]: 'MODEL=small\nSERVICE_TOKEN=old-4f9a1c77e2',
    'a.eval.ts': numbersEval(
      2,
      `task: (n) => { if (process.env.MODEL && n === 2 && process.env.SERVICE_TOKEN.startsWith('old')) throw new Error('401'); return n }`,
    ),
  })
  expect((await project.cli(['run'])).exitCode).toBe(1)

  project.write({ [name]: 'MODEL=big\nSERVICE_TOKEN=new-8b3d60aa15' })
  expect((await project.cli(['run', '--resume'])).stderr).toContain(`${name}, the variable MODEL changed`)
  project.write({ [name]: 'MODEL=small\nSERVICE_TOKEN=new-8b3d60aa15' })
  expect(await project.cli(['run', '--resume'])).toMatchObject({ exitCode: 0, stderr: '' })
})

test('watch mode follows every env file, also a new one', async () => {
  await using project = await createProject({
    '.env': 'A=first',
    'env/own': 'A=third',
    'a.eval.ts': showing('A'),
  })
  const { first, save } = await followWatch(project.start(['--watch']), project.write)

  expect(first).toContain('first')
  expect(await save({ '.env.local': 'A=second' })).toMatch(/RERUN \.env\.local[^]*second/)
  expect(await save({ 'evals.config.ts': `export default { envFiles: ['env/own'] }` })).toContain('third')
  expect(await save({ 'env/own': 'A=fourth' })).toMatch(/RERUN env\/own[^]*fourth/)
})
