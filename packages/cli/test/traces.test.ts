import { expect, test } from 'vitest'
import { AS_JSON, createCollector, TRACED } from './support/collector'
import { createProject, numbersEval, until } from './support/project'
import { blockFor } from './support/shared-run'
import { createTestServer } from './support/server'

const API = ['@opentelemetry/api']

test('exports a trace per evaluation, with repeats, an error, a killed case and two workers', async () => {
  await using collector = await createCollector()
  await using project = await createProject(
    {
      '.env': `OTEL_EXPORTER_OTLP_HEADERS=x-team=blue\nMY_TOKEN=secret-value-1`,
      'a.eval.ts': numbersEval(
        2,
        `repeat: 2, metadata: { model: 'm' }, task: async function double(n) { if (n === 2) throw new TypeError('bad secret-value-1'); return traced('lookup', () => n) }`,
        TRACED,
      ),
      'b.eval.ts': numbersEval(
        2,
        `concurrency: 1, timeout: 1500, task: (n) => { while (n === 1) ${blockFor(50)}; return traced('late', () => n) }`,
        TRACED,
      ).replace("evaluate('numbers'", "evaluate('other'"),
    },
    { packages: API },
  )
  const { exitCode } = await project.run(['--maxWorkers=2'], { env: collector.env })
  const spans = collector.spans()
  const find = (message) => spans.find(({ fields }) => fields['logfire.msg'] === message)
  const passing = (name, task, inner) =>
    ['', ' > Calling evaluator: EqualsExpected', ` > execute ${task}`, ` > execute ${task} > ${inner}`].map(
      (tail) => name + tail,
    )

  expect(exitCode).toBe(1)
  expect(collector.paths()).toEqual(
    [
      'evaluate numbers',
      ...[1, 2].flatMap((run) => passing(`evaluate numbers > case: n1 [${run}/2]`, 'double', 'lookup')),
      ...[1, 2].flatMap((run) =>
        ['', ' > execute double'].map((tail) => `evaluate numbers > case: n2 [${run}/2]${tail}`),
      ),
      'evaluate other',
      'evaluate other > case: n1',
      ...passing('evaluate other > case: n2', 'task', 'late'),
    ].sort(),
  )
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(2)
  expect(new Set(spans.map(({ scope, name }) => `${scope} ${name}`))).toEqual(
    new Set([
      'app lookup',
      'app late',
      ...['evaluate {name}', 'case: {case_name}', 'execute {task}', 'evaluator: {evaluator_name}'].map(
        (name) => `pydantic-evals ${name}`,
      ),
    ]),
  )

  const experiment = find('evaluate numbers').fields
  expect(experiment).toMatchObject({
    name: 'numbers',
    task_name: 'double',
    dataset_name: 'numbers',
    n_cases: 2,
    'gen_ai.operation.name': 'experiment',
    'logfire.experiment.repeat': 2,
    assertion_pass_rate: 0.5,
    metadata: '{"model":"m"}',
  })
  expect(JSON.parse(experiment['logfire.experiment.metadata'])).toMatchObject({
    n_cases: 2,
    repeat: 2,
    averages: { name: 'Averages', assertions: 0.5 },
  })
  const { fields } = find('case: n1 [1/2]')
  expect(fields).toMatchObject({
    inputs: 1,
    output: 1,
    expected_output: 1,
    metadata: 'null',
    scores: '{}',
    'openinference.span.kind': 'CHAIN',
    'input.value': '1',
    'logfire.experiment.source_case_name': 'n1',
    'logfire.span_type': 'span',
    'logfire.msg_template': 'case: {case_name}',
  })
  expect(JSON.parse(fields.assertions)).toEqual({
    EqualsExpected: {
      name: 'EqualsExpected',
      value: true,
      reason: null,
      source: { name: 'EqualsExpected', arguments: null },
      evaluator_version: null,
    },
  })
  expect(JSON.parse(fields['logfire.json_schema']).properties).toMatchObject({
    inputs: {},
    assertions: { type: 'object' },
  })
  expect(find('case: n2 [1/2]')).toMatchObject({
    status: { code: 2, message: 'TypeError: bad [redacted]' },
    events: [{ name: 'exception' }],
  })
  expect(find('case: n2 [1/2]').fields).not.toHaveProperty('output')
  expect(JSON.stringify(spans)).not.toContain('secret-value-1')
  expect(collector.requests[0]).toMatchObject({ url: '/v1/traces', headers: { 'x-team': 'blue' } })
})

test("Ctrl-C still flushes, here to Logfire's API", async () => {
  await using collector = await createCollector()
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      2,
      'concurrency: 1, task: async (n) => { note(n); await sleep(n === 2 ? 1e6 : 0); return n }',
    ),
  })
  const { child, done } = project.start(['run'], {
    env: { LOGFIRE_TOKEN: 'pylf_v1_eu_abc', LOGFIRE_BASE_URL: collector.url, ...AS_JSON },
  })
  await until(() => project.notes().includes('2'))
  child.kill('SIGINT')

  expect((await done).exitCode).toBe(130)
  expect(collector.paths()).toEqual(
    expect.arrayContaining(['evaluate numbers > case: n1', 'evaluate numbers > case: n2']),
  )
  expect(collector.requests[0].headers.authorization).toBe('pylf_v1_eu_abc')
})

test('more spans than the SDK would queue all arrive, whole, in batches of the size asked for', async () => {
  await using collector = await createCollector()
  const wide = `tracer.startSpan('wide', { attributes: Object.fromEntries(Array.from({ length: 200 }, (_, at) => ['k' + at, at])) }).end()`
  await using project = await createProject(
    { 'a.eval.ts': numbersEval(800, `task: (n) => { if (n === 1) ${wide}; return n }`, TRACED) },
    { packages: API },
  )
  const { stderr } = await project.run([], {
    env: { ...collector.env, OTEL_BSP_MAX_EXPORT_BATCH_SIZE: '100' },
  })
  const spans = collector.spans()

  expect([stderr, spans.length]).toEqual(['', 2402])
  expect(collector.requests.length).toBeGreaterThan(24)
  expect(spans.find(({ name }) => name === 'wide').attributes).toHaveLength(200)
})

test('a collector that never answers costs one warning, and not the verdict', async () => {
  await using collector = await createTestServer(() => new Promise(() => {}))
  await using project = await createProject({
    'evals.config.ts': `export default { traces: { url: '${collector.url}/v1/traces' } }`,
    'a.eval.ts': numbersEval(400),
  })
  const { exitCode, stderr } = await project.run([], { env: { OTEL_EXPORTER_OTLP_TIMEOUT: '500' } })

  expect(exitCode).toBe(0)
  expect(stderr).toMatch(/^Warning: [\d,]+ spans could not be exported to http:\/\/127.0.0.1:\d+: .+\n$/)
})

test('spans that a collector rejects in a reply of 200 are counted in the warning, which also names an unknown sampler', async () => {
  await using collector = await createCollector({
    partialSuccess: { rejectedSpans: '1', errorMessage: 'over quota for secret-value-1' },
  })
  await using project = await createProject({ 'a.eval.ts': numbersEval(1) })
  const { exitCode, stderr } = await project.run([], {
    env: { ...collector.env, MY_TOKEN: 'secret-value-1', OTEL_TRACES_SAMPLER: 'sometimes' },
  })

  expect([exitCode, collector.spans().length]).toEqual([0, 4])
  expect(stderr.replace('spans', 'span').split('\n')).toEqual([
    `Warning: ${collector.requests.length} span could not be exported to ${collector.url}: over quota for [redacted]`,
    expect.stringContaining('OTEL_TRACES_SAMPLER value "sometimes"'),
    '',
  ])
})
