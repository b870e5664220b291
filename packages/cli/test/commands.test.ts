import { beforeAll, describe, expect, test } from 'vitest'
import { checkConfig } from '../src/config/config'
import { projectEnvironment } from '../src/config/env-file'
import { chooseReporters } from '../src/output/choose-reporters'
import { createProject, numbersEval, PRELUDE } from './support/project'

const SUITE = {
  'chat/greet.eval.ts': `${PRELUDE}
    const cases = [{ name: 'hello', input: 1, tags: ['smoke'] }, { name: 'goodbye', input: 2 }, { name: 'later', input: 3, skip: true }]
    for (const name of ['polite', 'brief']) evaluate(name, { dataset: dataset('d', { cases }), task: note, evaluators: [() => true] })`,
  'sums.eval.ts': numbersEval(1),
}

describe('list', () => {
  test.each([
    [['SUMS', '../words.eval.ts'], 'chat', ['numbers n1', 'words n1']],
    [['.', '-t', '^brief$|polite good|numbers'], 'chat', ['polite goodbye', 'brief hello', 'brief goodbye']],
    [['--tag', 'smoke', '--tag', 'other'], '.', ['polite hello', 'brief hello']],
  ])('%j in %s', async (args, cwd, expected) => {
    await using project = await createProject({
      ...SUITE,
      'words.eval.ts': numbersEval(1).replace("evaluate('numbers'", "evaluate('words'"),
    })
    const { stdout } = await project.cli(['list', '--json', ...args], { cwd })

    expect(
      JSON.parse(stdout).flatMap(({ name, cases }) => cases.map((each) => `${name} ${each.name}`)),
    ).toEqual(expected)
  })

  test('with no filter it shows every case, and runs no task', async () => {
    await using project = await createProject(SUITE)
    const { stdout, exitCode } = await project.cli(['list', '--repeat=2'])

    for (const name of ['polite', 'brief'])
      expect(stdout).toContain(`chat/greet.eval.ts › ${name} (2 cases × 2)\n  hello [smoke]\n  goodbye\n`)
    expect(stdout).toContain('sums.eval.ts › numbers (1 case × 2)\n  n1\n')
    expect(stdout).toContain('3 evaluations, 10 runs')
    expect([exitCode, project.notes()]).toEqual([0, []])
  })
})

test('`only` narrows its own file', async () => {
  await using project = await createProject({
    ...SUITE,
    'chat/greet.eval.ts': `${SUITE['chat/greet.eval.ts']}
      evaluate('focus', { dataset: dataset('d', { cases: [{ input: 1 }, { input: 2, only: true }] }), task: note, evaluators: [() => true] })`,
  })
  const { report } = await project.run()

  expect(report).toMatchObject({
    filtered: true,
    evaluations: [{ name: 'focus', cases: [{ name: 'Case 2' }] }, { name: 'numbers' }],
  })
})

test('init writes an eval that passes, and overwrites nothing', async () => {
  await using project = await createProject()
  await project.cli(['init'])
  const first = await project.cli([])
  project.write({ 'evals/example.eval.ts': '// mine' })
  const again = await project.cli(['init'])

  expect(first.exitCode).toBe(0)
  expect(again.stdout).toContain('Kept evals/example.eval.ts')
  expect(project.read('evals/example.eval.ts')).toBe('// mine')
})

describe('config', () => {
  test('a flag beats an option, which beats the config', async () => {
    await using project = await createProject({
      'evals.config.ts': 'export default { repeat: 2 }',
      'a.eval.ts': numbersEval(1),
      'b.eval.ts': numbersEval(1, 'repeat: 3'),
    })
    const repeats = async (...args) =>
      (await project.run(args)).report.evaluations.map(({ summary }) => summary.runs)

    expect(await repeats()).toEqual([2, 3])
    expect(await repeats('--repeat=4')).toEqual([4, 4])
  })

  test('sets the root, the files, the reporters and what runs first', async () => {
    await using project = await createProject({
      'evals.config.ts': `export default { include: ['**/*.check.ts'], exclude: ['old/**'], setupFiles: ['./setup.ts'], reporters: ['json=out.json'] }`,
      'setup.ts': `import { state } from './state'; state.value = 1`,
      'state.ts': 'export const state = { value: 0 }',
      'app/package.json': '{ "type": "module" }',
      'app/a.check.ts': numbersEval(1, 'task: () => state.value', `import { state } from '../state'`),
      'old/b.check.ts': 'throw new Error()',
    })

    expect((await project.cli([], { cwd: 'app' })).exitCode).toBe(0)
    expect(JSON.parse(project.read('out.json')).evaluations).toMatchObject([{ file: 'app/a.check.ts' }])
  })

  test('.env is loaded as Windows saves it, and the real environment wins', async () => {
    await using project = await createProject({
      '.env': '\ufeffFIRST=file\r\n# comment\r\n  \r\nSECOND="file"\r\nPATH=file\r\n',
    })
    expect(projectEnvironment(project.root)).toMatchObject({
      FIRST: 'file',
      SECOND: 'file',
      PATH: process.env.PATH,
    })
  })

  test("a value that breaks its key's rule is refused", () =>
    expect(() => checkConfig({ timeout: 'soon' })).toThrow('"timeout" must be a positive time'))
})

test.each([
  [
    'unknown key "concurency". Did you mean "concurrency"?',
    [],
    { 'evals.config.ts': 'export default { concurency: 2 }' },
  ],
  ['The default export must be an object', [], { 'evals.config.ts': 'export const config = {}' }],
  ['.env: this is not UTF-8 text', [], { '.env': Buffer.from('\ufeffA=1', 'utf16le') }],
  ['--repeat must be a whole number, 1 or more, but is 0.', ['--repeat', '0']],
  ['--threshold must be a pass rate', ['--threshold', '']],
  ['Did you mean --repeat?', ['--reapeat', '2']],
  ['Invalid regular expression', ['-t', '(']],
  ['there is no file gone.ts', ['--config', 'gone.ts']],
  ['--output-file serves a single reporter', ['--reporter=json', '--reporter=junit', '--outputFile=x']],
  ['Could not write package.json/x', ['--reporter=json=package.json/x']],
])('bad input is exit 2 before any task runs: %s', async (message, args, files = {}) => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(1, 'task: note'), ...files })
  const { exitCode, stderr } = await project.cli(['run', ...args])

  expect(stderr).toContain(message)
  expect([exitCode, project.notes()]).toEqual([2, []])
})

test.each([
  [['jsno'], 'Did you mean "json"?'],
  [['json', 'junit'], 'would both write to stdout'],
])('the reporters %j are refused', (reporters, message) =>
  expect(chooseReporters({ reporters }, { root: '.', cwd: '.', flags: {} })).rejects.toThrow(message),
)

describe('a slip in an eval file', () => {
  const SLIPS = [
    ['call it: equalsExpected()', 'evaluators: [evals.equalsExpected]'],
    ['moves the key "0" to the front', 'variants: { 0.7: 0.7, 0: 0 }'],
    ['Did you mean "evaluators"?', 'evaluator: []'],
    ['Did you mean "expected"?', `dataset: dataset('d', { cases: [{ input: 1, expectedOutput: 1 }] })`],
    [
      'cases 1 and 2 are both named "x"',
      `dataset: dataset('d', { cases: [{ name: 'x', input: 1 }, { name: 'x', input: 2 }] })`,
    ],
    ['Two evaluations are named', '', `evaluate('numbers', { dataset: numbers(1), task: note })`],
  ].map(([message, options, before], index) => ({
    message,
    file: `${index}.eval.ts`,
    code: numbersEval(1, `task: note, ${options}`, before),
  }))
  let result, notes

  beforeAll(async () => {
    await using project = await createProject(Object.fromEntries(SLIPS.map(({ file, code }) => [file, code])))
    result = await project.run()
    notes = project.notes()
  }, 120_000)

  test('is exit 2 before any task runs', () => expect([result.exitCode, notes]).toEqual([2, []]))

  test.each(SLIPS)('is an error of its file: $message', ({ file, message }) => {
    expect(result.report.errors.filter((error) => error.file === file)).toMatchObject([
      { message: expect.stringContaining(message) },
    ])
    expect(result.stderr).toContain(message)
  })
})
