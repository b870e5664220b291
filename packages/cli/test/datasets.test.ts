import { expect, test } from 'vitest'
import { createProject } from './support/project'

const fromFile = (options: string) => `
import { equalsExpected } from 'evals-runner'
evaluate('echo', { dataset: dataset('d', { ${options} }), task: (text) => text, evaluators: [equalsExpected(), () => true] })`

test('a file is found beside its eval file, ES module or CommonJS, and its cells stay text', async () => {
  await using project = await createProject()
  for (const type of ['module', 'commonjs'])
    project.write({
      [`${type}/package.json`]: JSON.stringify({ type }),
      [`${type}/evals/a.eval.ts`]: fromFile(`file: 'cases.csv'`),
      [`${type}/evals/cases.csv`]:
        '\ufeff"Question";expected\r\nNA;NA\r\nnull;null\r\n007;007\r\n1e5;1e5\r\n',
    })
  const { exitCode, report } = await project.run()

  const outputs = report.evaluations.map(({ cases }) => cases.map(({ runs }) => runs[0].output))
  expect([exitCode, outputs]).toEqual([0, Array(2).fill(['NA', 'null', '007', '1e5'])])
})

test('a table with no rows, or none of the expected values that an evaluator needs, stops the run', async () => {
  await using project = await createProject({
    'a.eval.ts': fromFile(`file: 'a.csv'`),
    'a.csv': 'input,expected\n',
    'b.eval.ts': fromFile(`file: 'b.csv'`),
    'b.csv': 'input,answer\na,b',
    'c.eval.ts': fromFile(`file: 'c.csv'`),
  })
  const { exitCode, report, stderr } = await project.run()

  expect(exitCode).toBe(2)
  expect(report.errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^a.csv: .*no rows. Its columns are 'input', 'expected'/),
    expect.stringMatching(/b.csv has no expected values. Its columns are 'input', 'answer'/),
    expect.stringMatching(/^c.csv: there is no such file/),
  ])
  expect(stderr).not.toMatch(/^\s+at /m)
})

test('check lists every problem, and knows the evaluators of an imported module', async () => {
  await using project = await createProject({
    'a.yaml': `cases:\n${'- {inputs: a, evaluators: [Polite]}\n'.repeat(12)}`,
    'polite.ts': `import { registerEvaluator } from 'evals-runner'\nregisterEvaluator({ name: 'Polite', create: () => () => true })`,
  })
  const bad = await project.cli(['dataset', 'check', 'a.yaml'])
  const good = await project.cli(['dataset', 'check', 'a.yaml', '--import', 'polite.ts'])

  expect([bad.exitCode, good.exitCode]).toEqual([1, 0])
  expect(bad.stdout).toMatch(/a.yaml:13: Unknown evaluator "Polite".*\na.yaml: 12 problems/)
  expect(good.stdout).toContain('12 cases')
})

test('convert changes the format, and refuses to lose fields unless told', async () => {
  await using project = await createProject({
    'a.jsonl': '{"prompt": "=1+1", "expected": "2", "level": "easy"}',
    'b.yaml': 'cases: [{inputs: a, evaluators: [Polite]}]',
  })
  const convert = (...args) => project.cli(['dataset', 'convert', ...args])
  await convert('a.jsonl', 'a.csv', '--column', 'input=prompt')
  await convert('a.csv', 'out/a.json')
  const refused = await convert('b.yaml', 'b.csv')

  expect(project.read('a.csv')).toBe("\ufeffinput,expected,level\n'=1+1,2,easy\n")
  expect(JSON.parse(project.read('out/a.json')).cases).toEqual([
    { inputs: '=1+1', expected_output: '2', metadata: { level: 'easy' } },
  ])
  expect([refused.exitCode, project.exists('b.csv')]).toEqual([2, false])
  expect(refused.stderr).toContain('evaluators (1 case)')
  expect((await convert('b.yaml', 'b.csv', '--allow-loss')).exitCode).toBe(0)
})
