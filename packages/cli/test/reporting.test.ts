import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, numbersEval, REPOSITORY } from './support/project'
import { parseJUnit } from './support/xml'

test('every reporter takes a cycle, a BigInt, undefined and 5 MB of text', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      4,
      `task: (n) => [cycle, 10n ** 30n, undefined, 'long '.repeat(1e6)][n - 1]`,
      'const cycle = {}; cycle.self = cycle',
    ),
    'evals.config.ts': 'export default { table: { includeOutput: true } }',
  })
  const { exitCode, stdout, runs } = await project.run(['--reporter=junit=junit.xml'])

  expect(exitCode).toBe(1)
  expect(runs.map(({ output }) => output)).toEqual([
    { self: { $type: 'circular', value: 1 } },
    { $type: 'bigint', value: `1${'0'.repeat(30)}` },
    undefined,
    'long '.repeat(1e6),
  ])
  expect(stdout).toContain('[Circular *1]')
  expect(stdout.length).toBeLessThan(20_000)
  expect(parseJUnit(project.read('junit.xml')).outcomes).toEqual(Array(4).fill('failure'))
})

describe('a run with repeats, hostile text, a secret and a broken file', () => {
  const FILES = {
    'a-repeats.eval.ts': numbersEval(
      2,
      `repeat: 3, task: (n, { trial }) => trial,
      evaluators: [function judge({ input, output }) { return { value: input === 2 && output > 0, reason: 'reason ' + input + output } }]`,
    ),
    'evil.eval.ts': String.raw`
      const evil = '\x1b[2J\x1b]0;x\x07\x9b\r\0\u202e\ud800]]><b a="&">\n::error::x ##[error]'
      console.log(evil)
      evaluate(evil, {
        dataset: dataset(evil, { cases: [{ name: evil, input: evil, expected: 'x' + evil }, { name: evil + ' ', input: 1 }] }),
        metadata: { evil },
        task(input) { console.error(evil); if (input === 1) throw new Error(evil); return evil },
        evaluators: [() => ({ [evil]: { value: false, reason: evil }, label: evil })],
      })`,
    '.env': 'OPENAI_API_KEY=sk-test-0123456789',
    'key.eval.ts': numbersEval(
      2,
      `task: (n) => { console.log(key); if (n === 1) throw new Error('Bad key ' + key); return { text: '.'.repeat(80) + key } }, evaluators: [evals.equals(1)]`,
      'const key = process.env.OPENAI_API_KEY',
    ),
    'many-fields.eval.ts': numbersEval(
      3,
      `repeat: 2, retries: 1, threshold: 0.1, metadata: { model: 'm' },
      task: (n) => { console.log(n); evals.incrementMetric('m'); evals.setAttribute('a', 1n); if (n === 2) throw new Error('x'); return n },
      evaluators: [evals.defineEvaluator({ name: 'all', version: 2, evaluate: () => ({ a: true, s: 1, l: 'x' }) })]`,
    ),
    'unloadable.eval.ts': 'oops(',
  }
  let project, table, junit: string
  const outcomesIn = (file: string) =>
    parseJUnit(junit).tests.flatMap(({ classname, outcome }) => (classname.startsWith(file) ? outcome : []))

  beforeAll(async () => {
    project = await createProject(FILES)
    table = await project.run(['--reporter=junit=junit.xml'])
    junit = project.read('junit.xml')
    return () => project[Symbol.asyncDispose]()
  }, 120_000)

  test('repeats keep each reason, and mark a flaky case', () => {
    const { stdout, evaluation } = table

    expect(evaluation.cases[0].runs.map(({ assertions }) => assertions.judge.reason)).toEqual([
      'reason 10',
      'reason 11',
      'reason 12',
    ])
    for (const text of [stdout, junit]) expect(text).toMatch(/reason 10[^]*reason 11[^]*reason 12/)
    expect(evaluation.cases).toMatchObject([
      { passRate: 0, flaky: false },
      { passRate: 2 / 3, flaky: true },
    ])
    expect(stdout).toContain('2/3 flaky')
    expect(stdout).toContain('pass@3 50.0%, pass^3 0.0%')
    expect(outcomesIn('a-repeats.eval.ts')).toHaveLength(2)
  })

  test('control codes reach neither the terminal nor the XML, from any field', async () => {
    const [json, list] = [await project.cli(['evil', '--reporter=json']), await project.cli(['list', 'evil'])]

    for (const text of [table.output, json.output, list.output, junit]) {
      expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
    }
    expect(table.output + json.output).not.toMatch(/^\s*::error|##\[/m)
    expect(outcomesIn('evil.eval.ts')).toEqual(['failure', 'error'])
    expect(JSON.parse(json.stdout).evaluations[0].cases[0].runs[0].output).toContain(
      '\x1b[2J\x1b]0;x\x07\x9b',
    )
  })

  test('a key from the environment reaches no output, report or journal', () => {
    expect(table.output).toContain('Bad key [redacted]')
    for (const text of [table.output, junit, ...['report.json', ...project.journals()].map(project.read)])
      expect(text).not.toContain('sk-test')
  })

  test('the JSON report fits the published schema', () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(
      JSON.parse(readFileSync(`${REPOSITORY}/dist/report.schema.json`, 'utf8')),
    )

    expect([table.report.evaluations.length, table.report.errors.length]).toEqual([4, 1])
    expect(validate(table.report), JSON.stringify(validate.errors)).toBe(true)
    expect(validate({ ...table.report, status: 'fine' })).toBe(false)
  })
})

test("a task's output is kept with its case, and a machine format is alone on stdout", async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      2,
      `task: async (n) => { console.log('in', n); await sleep(10); console.error('out', n); return n }`,
      `console.log('while loading')`,
    ),
  })
  const { stdout, stderr } = await project.cli(['--reporter=json'])

  expect(JSON.parse(stdout).evaluations[0].cases.map(({ runs }) => runs[0].logs)).toEqual(
    [1, 2].map((n) => [
      { stream: 'stdout', text: `in ${n}\n` },
      { stream: 'stderr', text: `out ${n}\n` },
    ]),
  )
  expect(stderr).toBe('while loading\n')
})

test('a large evaluation shows a few failures and a count, unless asked for all', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(1000, 'task: (n) => (n > 900 ? 0 : n)'),
  })
  const [brief, all] = [await project.cli([]), await project.cli(['--all'])]

  expect(brief.stdout).toContain('│ n901 ')
  expect(brief.stdout).toContain('95 failed, 900 passed')
  expect(brief.stdout.split('\n').length).toBeLessThan(70)
  expect(all.stdout).toContain('│ n1 ')
  expect(all.stdout).toContain('FAIL n1000')
})

test('a TypeScript reporter gets events and the report, as an ES module or CommonJS', async () => {
  const reporter = `export default class {
    types: string[] = []
    onEvent(event) { this.types.push(event.type) }
    async onFinish(report, { write }) { write([...this.types, report.status].join() + ';') }
  }`
  await using project = await createProject({
    'package.json': '{}',
    'a.eval.ts': numbersEval(2),
    'mine.ts': reporter,
    'esm/package.json': '{ "type": "module" }',
    'esm/mine.ts': reporter,
  })
  const { stdout } = await project.cli(['--reporter', './mine.ts', '--reporter', './esm/mine.ts'])

  expect(stdout).toBe('started,planned,result,result,finished,passed;'.repeat(2))
})

test('a reporter that throws is exit 2, and the others still write', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(1),
    'mine.mjs': `export default { onEvent() { throw new Error('webhook is down') } }`,
  })
  const { exitCode, stderr, report } = await project.run(['--reporter', './mine.mjs'])

  expect([exitCode, report.status]).toEqual([2, 'passed'])
  expect(stderr).toContain('webhook is down')
})

test('large outputs reach every report, though the journal is deleted in mid-run', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      3,
      `concurrency: 1, evaluators: [() => true], task: (n) => { if (n === 3) rmSync('.evals', { recursive: true }); return String(n).repeat(9000) }`,
      `import { rmSync } from 'node:fs'`,
    ),
  })
  const { exitCode, runs } = await project.run()

  expect(exitCode).toBe(0)
  expect(runs.map(({ output }) => output)).toEqual(['1', '2', '3'].map((n) => n.repeat(9000)))
})

test('under GitHub Actions the summary and annotations are written', async () => {
  await using project = await createProject({
    'app/package.json': '{}',
    'app/a,b.eval.ts': `\n\nevaluate('x', { dataset: dataset('d', { cases: [{ input: 1 }] }), task: (n) => n, evaluators: [() => false] })`,
  })
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: project.at('summary.md'),
    GITHUB_WORKSPACE: project.root,
  }
  const { stdout } = await project.cli(['--reporter=markdown'], { env, cwd: 'app' })

  expect(project.read('summary.md')).toContain('## ❌ Evals failed')
  expect(stdout).toMatch(/^::error file=app\/a%2Cb\.eval\.ts,line=3,title=x::1 of 1 run failed/m)
  expect(stdout).toContain('Evaluation Summary')

  project.remove('summary.md')
  await project.cli(['--reporter=junit=junit.xml'], { env, cwd: 'app' })
  expect(project.read('summary.md')).toContain('## ❌ Evals failed')
})
