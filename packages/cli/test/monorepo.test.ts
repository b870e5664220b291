import { expect, test } from 'vitest'
import { createProject, numbersEval, until } from './support/project'

const app = (broken: number) => ({
  'packages/app/package.json': '{ "type": "module" }',
  'packages/app/a.eval.ts': numbersEval(4, `threshold: 0.5, task: (n) => (n === ${broken} ? 0 : n)`),
})

/** A baseline that was recorded in `cwd`, and a change that breaks one of its cases. */
async function regressedSinceRecordingIn(cwd: string) {
  const project = await createProject(app(0))
  await project.cli(['run', '--update'], { cwd })
  project.write(app(2))
  return project
}

test("a package's baseline is not passed over from the top, even to record one, unless with --no-baseline", async () => {
  await using project = await regressedSinceRecordingIn('packages/app')
  const refused = { exitCode: 2, stderr: expect.stringContaining('--root packages/app') }

  expect(await project.cli(['run'])).toMatchObject(refused)
  expect(await project.cli(['run', '-u'])).toMatchObject(refused)
  expect((await project.cli(['run', '--no-baseline'])).exitCode).toBe(0)
  expect((await project.cli(['run', '--root', 'packages/app'])).exitCode).toBe(1)
})

test("the top's baseline is not passed over from a package, and the advice works from there", async () => {
  await using project = await regressedSinceRecordingIn('.')
  const inPackage = (...args: string[]) => project.cli(args, { cwd: 'packages/app' })

  expect(await inPackage('run')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--root ../..'),
  })
  const red = await inPackage('run', '--root', '../..')
  const [, accept] = /accept it with: npx evals (.*)/.exec(red.stdout)
  await inPackage(...accept.split(' '))
  expect([red.exitCode, (await project.cli(['run'])).exitCode]).toEqual([1, 0])
})

test("a package's config is not passed over either", async () => {
  await using project = await createProject({
    ...app(0),
    'packages/app/evals.config.ts': 'export default {}',
  })

  expect(await project.cli(['run'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('belongs with packages/app/evals.config.ts'),
  })
  expect((await project.cli(['run', '--config', 'packages/app/evals.config.ts'])).exitCode).toBe(0)

  const { child, seen, done } = project.start(['watch', '--config', 'packages/app/evals.config.ts'])
  await until(() => seen.stdout.includes('Waiting'))
  child.stdin.write('q')
  expect((await done).exitCode).toBe(0)
})

test('init keeps its file under rootDir', async () => {
  await using project = await createProject({
    'tsconfig.json': '{ "compilerOptions": { "rootDir": "src" } }',
  })

  expect((await project.cli(['init'])).stdout).toContain('Created src/evals/example.eval.ts')
})
