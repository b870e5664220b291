import { trace } from '@opentelemetry/api'
import { NodeSDK } from '@opentelemetry/sdk-node'
import { generateText, stepCountIs, tool } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { afterAll, expect, test } from 'vitest'
import { z } from 'zod'
import { maxModelRequests, maxToolCalls, spanProcessor } from '../src/online'
import { monitored } from './support/monitored'

const [emitted, sent] = [[], []]
const sdk = new NodeSDK({
  autoDetectResources: false,
  metricReaders: [],
  spanProcessors: [spanProcessor()],
  logRecordProcessors: [
    {
      onEmit: (record) => void emitted.push(record),
      forceFlush: async () => void sent.push(...emitted.splice(0)),
      shutdown: async () => {},
    },
  ],
})
sdk.start()
afterAll(() => sdk.shutdown())

test("each result is an event under the caller's span, sent by flush()", async () => {
  const evaluators = [
    function polite() {
      return { pass: false, score: 0.25, reason: 'Curt' }
    },
    () => ({ length: 2, language: 'en', short: true }),
    function broken() {
      throw new TypeError('no judge')
    },
  ]
  const { call, flushed } = monitored((text) => text, { evaluators })
  const span = trace.getTracer('app').startActiveSpan('request', (own) => (call('no'), own))

  const [scored] = await flushed()
  const { traceId, spanId } = span.spanContext()
  const read = (key) =>
    Object.fromEntries(sent.map(({ attributes }) => [attributes['gen_ai.evaluation.name'], attributes[key]]))
  expect(scored).toMatchObject({ traceId, spanId })
  expect(sent.map(({ eventName, spanContext }) => [eventName, spanContext.spanId])).toEqual(
    Array(5).fill(['gen_ai.evaluation.result', spanId]),
  )
  expect(read('gen_ai.evaluation.score.value')).toEqual({ polite: 0.25, length: 2, short: 1 })
  expect(read('gen_ai.evaluation.score.label')).toEqual({ polite: 'fail', language: 'en', short: 'pass' })
  expect(read('gen_ai.evaluation.explanation')).toEqual({ polite: 'Curt', broken: 'no judge' })
  expect(read('error.type')).toEqual({ broken: 'TypeError' })
})

test("the app's own spans show an agent's tools and usage, and other spans do not stand in for them", async () => {
  async function agent({ tools, isEnabled }) {
    trace.getTracer('app').startSpan('database').end()
    const replies = [
      ...tools.map((toolCallId) => ({ type: 'tool-call', toolCallId, toolName: 'search', input: '{}' })),
      { type: 'text', text: 'Found' },
    ]
    const usage = { inputTokens: { total: 3 }, outputTokens: { total: 4 } }
    const { text } = await generateText({
      model: new MockLanguageModelV3({
        doGenerate: async () => ({
          content: [replies.shift()],
          finishReason: { unified: 'stop' },
          usage,
          warnings: [],
        }),
      }),
      prompt: 'Find it',
      tools: { search: tool({ inputSchema: z.object({}), execute: () => 'here' }) },
      stopWhen: stepCountIs(5),
      experimental_telemetry: { isEnabled },
    })
    return text
  }
  const { call, flushed } = monitored(agent, { evaluators: [maxToolCalls(1), maxModelRequests(2)] })
  const inputs = [
    [[], true],
    [['a', 'b'], true],
    [['a', 'b'], false],
  ]
  await Promise.all(inputs.map(([tools, isEnabled]) => call({ tools, isEnabled })))

  const byStatus = Object.fromEntries((await flushed()).map((scored) => [scored.status, scored]))
  expect(byStatus).toMatchObject({
    passed: { input: { tools: [] }, metrics: { requests: 1, input_tokens: 3 } },
    failed: { metrics: { requests: 3 }, toolCalls: [{ name: 'search', output: 'here' }, { name: 'search' }] },
    errored: { input: { isEnabled: false }, errors: [{}, {}] },
  })
})
