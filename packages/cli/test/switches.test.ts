import { expect, test } from 'vitest'
import { createProject, numbersEval } from './support/project'

test('--no-isolate, --no-allow-only and --no-pass-with-no-tests overrule the config', async () => {
  const file = `${numbersEval(1).replace('evaluate(', 'evaluate.only(')}
    note(globalThis.loaded = (globalThis.loaded ?? 0) + 1)`
  await using project = await createProject({
    'evals.config.js':
      'export default { isolate: true, allowOnly: true, passWithNoTests: true, maxWorkers: 1 }',
    'a.eval.ts': file,
    'b.eval.ts': file,
  })
  const exitOf = async (...args: string[]) =>
    (await project.cli(['run', ...args], { env: { CI: '1' } })).exitCode

  expect([await exitOf(), await exitOf('--no-isolate')]).toEqual([0, 0])
  expect(project.notes()).toEqual(['1', '1', '1', '2'])
  expect(
    await Promise.all([exitOf('--no-allow-only'), exitOf('nil'), exitOf('nil', '--no-pass-with-no-tests')]),
  ).toEqual([2, 0, 2])
})

test('FORCE_COLOR colours a pipe unless NO_COLOR is set, and each trial keeps a million characters of output', async () => {
  const task = `task: (n) => (process.stdout.write('ab '.repeat(400_000)), n)`
  await using project = await createProject({ 'a.eval.ts': numbersEval(2, task) })
  const { stdout, runs } = await project.run([], { env: { FORCE_COLOR: '1' } })
  project.write({ 'a.eval.ts': numbersEval(1) })
  const plain = await project.run([], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })
  const kept = runs.map(({ logs }) => logs.map(({ text }) => text).join(''))

  expect([stdout, plain.stdout].map((text) => text.includes('\u001b['))).toEqual([true, false])
  expect(kept.map((text) => text.indexOf('\n[output past'))).toEqual([1_000_000, 1_000_000])
})
