import { once } from 'node:events'
import { createServer } from 'node:http2'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { traceSetup } from '../src/traces/destination'
import { createCollector, TRACED } from './support/collector'
import { createProject, numbersEval } from './support/project'

test('sends protobuf by default, and no metrics, logs or facts about the machine', async () => {
  await using collector = await createCollector()
  await using project = await createProject({
    'evals.config.ts': `export default { traces: { url: '${collector.url}/in', headers: { 'x-note': 'a=b, 5%;c' }, serviceName: 'my-service' } }`,
    'a.eval.ts': numbersEval(1),
  })
  const { stderr, stdout } = await project.cli(['run', '--reporter=json'], {
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_TRACES_HEADERS: 'x-team=blue',
      OTEL_RESOURCE_ATTRIBUTES: 'stage=rehearsal',
      OTEL_NODE_EXPERIMENTAL_SDK_METRICS: 'true',
      OTEL_LOG_LEVEL: 'debug',
    },
  })
  const sent = collector.requests.map(({ text }) => text).join()

  expect([stderr, JSON.parse(stdout).status]).toEqual(['', 'passed'])
  for (const request of collector.requests)
    expect(request).toMatchObject({
      url: '/in',
      headers: { 'content-type': 'application/x-protobuf', 'x-note': 'a=b, 5%;c', 'x-team': 'blue' },
    })
  for (const text of ['evaluate numbers', 'my-service', 'rehearsal']) expect(sent).toContain(text)
  expect(sent).not.toMatch(/host\.name|process\.command/)
})

test('speaks gRPC, and leaves an app that does too its own spans', async () => {
  const calls: { path?: string; bytes: Buffer }[] = []
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url, bytes: await buffer(request) })
    response.setHeader('content-type', 'application/grpc')
    response.addTrailers({ 'grpc-status': '0' })
    response.end(Buffer.alloc(5))
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const app = `${TRACED}import { NodeSDK } from '@opentelemetry/sdk-node'
    new NodeSDK({ metricReaders: [], logRecordProcessors: [], autoDetectResources: false }).start()`
  await using project = await createProject(
    { 'a.eval.ts': numbersEval(1, `task: (n) => traced('of-the-app', () => n)`, app) },
    { packages: ['@opentelemetry/api', '@opentelemetry/sdk-node'] },
  )
  const { stderr } = await project.run([], {
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
    },
  })
  const sent = calls.map(({ bytes }) => bytes).join()

  expect(stderr).toBe('')
  expect(calls[0].path).toBe('/opentelemetry.proto.collector.trace.v1.TraceService/Export')
  expect(sent).toContain('evaluate numbers')
  expect(sent.match(/of-the-app/g)).toHaveLength(1)
})

test("the SDK's variables compress and limit the spans, and its sampler keeps or drops an evaluation whole", async () => {
  await using collector = await createCollector()
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      '',
      `for (let n = 0; n < 39; n++) evaluate('e' + n, { dataset: numbers(1), task: (n) => n, evaluators: [() => true] })`,
    ),
  })
  const { stderr } = await project.run([], {
    env: {
      ...collector.env,
      OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
      OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: '2',
      OTEL_TRACES_SAMPLER: 'parentbased_traceidratio',
      OTEL_TRACES_SAMPLER_ARG: '0.5',
    },
  })
  const ids = collector.spans().map(({ traceId }) => traceId)
  const spansPerTrace = [...new Set(ids)].map((id) => ids.filter((each) => each === id).length)

  expect([stderr, collector.requests[0].headers['content-encoding']]).toEqual(['', 'gzip'])
  expect(new Set(collector.spans().map(({ attributes }) => attributes.length))).toEqual(new Set([2]))
  expect(new Set(spansPerTrace)).toEqual(new Set([4]))
  expect(spansPerTrace.length).toBeLessThan(40)
})

const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector.invalid' }
test.each([
  [{}, undefined, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, undefined, undefined],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: 'none' }, undefined, undefined],
  [{ ...ENDPOINT, OTEL_SDK_DISABLED: 'true' }, undefined, undefined],
  [{ LOGFIRE_TOKEN: 'x', LOGFIRE_SEND_TO_LOGFIRE: 'false' }, undefined, undefined],
  [{ LOGFIRE_TOKEN: 'x', LOGFIRE_SEND_TO_LOGFIRE: '0' }, undefined, undefined],
  [{ LOGFIRE_TOKEN: 'x', LOGFIRE_SEND_TO_LOGFIRE: 'if-token-present' }, 'http/protobuf', undefined],
  [{ OTEL_TRACES_EXPORTER: 'otlp' }, undefined, 'there is no endpoint'],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: 'zipkin' }, undefined, 'names zipkin'],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: 'console, otlp' }, 'http/protobuf', 'names console'],
  [{ ...ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: 'thrift' }, undefined, '"thrift"'],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'collector.invalid:4318' }, undefined, 'is not a URL'],
  [
    { LOGFIRE_TOKEN: 'x', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    'http/protobuf',
    'Logfire is an HTTP endpoint',
  ],
])('with %j, exports as %s and warns of %s', (env, protocol, warning) => {
  const { destination, refusal } = traceSetup({}, env)

  expect([destination?.protocol, refusal]).toEqual([protocol, warning && expect.stringContaining(warning)])
})

test("Logfire's token names its region, and traces: false overrules it", () => {
  const env = { LOGFIRE_TOKEN: 'pylf_v1_eu_abc' }

  expect(traceSetup({}, env).destination.url).toBe('https://logfire-eu.pydantic.dev/v1/traces')
  expect(traceSetup({ traces: false }, env)).toEqual({})
})

test('a refused exporter is said aloud, and nothing is sent in its place', async () => {
  await using collector = await createCollector()
  await using project = await createProject({ 'a.eval.ts': numbersEval(1) })
  const { exitCode, stderr } = await project.run([], {
    env: { ...collector.env, OTEL_TRACES_EXPORTER: 'console' },
  })

  expect([exitCode, collector.requests]).toEqual([0, []])
  expect(stderr).toMatch(/^Warning: OTEL_TRACES_EXPORTER names console.*\n$/)
})
