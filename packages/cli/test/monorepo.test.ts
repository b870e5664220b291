import { expect, test } from 'vitest'
import { createProject, numbersEval, until } from './support/project'

const app = (broken: number) => ({
  'packages/app/package.json': '{ "type": "module" }',
  'packages/app/a.eval.ts': numbersEval(4, `threshold: 0.5, task: (n) => (n === ${broken} ? 0 : n)`),
})

test.each([
  ['packages/app', '.', '--root packages/app'],
  ['.', 'packages/app', '--root ../..'],
])('a baseline recorded in %s is not passed over from %s', async (recordedIn, cwd, advice) => {
  await using project = await createProject(app(0))
  await project.cli(['run', '--update'], { cwd: recordedIn })
  project.write(app(2))

  for (const args of [[], ['-u']]) {
    expect(await project.cli(['run', ...args], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(advice),
    })
  }
  expect((await project.cli(['run', '--no-baseline'], { cwd })).exitCode).toBe(0)

  const red = await project.cli(['run', ...advice.split(' ')], { cwd })
  const [, accept] = /accept it with: npx evals (.*)/.exec(red.stdout)
  await project.cli(accept.split(' '), { cwd })
  expect([red.exitCode, (await project.cli(['run'], { cwd: recordedIn })).exitCode]).toEqual([1, 0])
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
