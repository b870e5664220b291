import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { traceSetup } from '../src/traces/destination'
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
  const plain = await project.run([], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })
  const kept = runs.map(({ logs }) => logs.map(({ text }) => text).join(''))

  expect([stdout, plain.stdout].map((text) => text.includes('\u001b['))).toEqual([true, false])
  expect(kept.map((text) => text.indexOf('\n[output past'))).toEqual([1_000_000, 1_000_000])
})

test("the SDK's variables compress and limit the exported spans, or turn export off", async () => {
  const bodies: Buffer[] = []
  const collector = createServer((request, response) => {
    void buffer(request).then((body) => {
      bodies.push(body)
      response.end('{}')
    })
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void collector.close())
  await once(collector, 'listening')
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
    OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: '2',
  }
  await using project = await createProject({ 'a.eval.ts': numbersEval(1) })
  await project.run([], { env })
  const spans = bodies
    .flatMap((body) => JSON.parse(String(gunzipSync(body))).resourceSpans)
    .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))

  expect(spans.map(({ attributes }) => attributes.length)).toEqual([2, 2, 2, 2])
  expect(traceSetup({}, { ...env, OTEL_SDK_DISABLED: 'true' }).destination).toBeUndefined()
})
