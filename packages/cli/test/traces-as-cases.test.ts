import { writeFile } from 'node:fs/promises'
import { createOpenAI } from '@ai-sdk/openai'
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http'
import { trace } from '@opentelemetry/api'
import { NodeSDK, tracing } from '@opentelemetry/sdk-node'
import { stepCountIs, tool, ToolLoopAgent } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { createModelServer } from './support/model-server'
import { createProject, PRELUDE } from './support/project'
import { createTestServer } from './support/server'

const TOKEN = 'q8Zr4Tn1Vb7Xk2Lm'

/** What a collector would write for a real agent under the real SDK: an export request on each line. */
async function tracedTraffic(): Promise<string> {
  await using collector = await createTestServer(() => ({}))
  await using models = await createModelServer(({ body }, response) => {
    if (body.messages.at(-1).role === 'tool') return 'It ships today.'
    if (!body.stream) return { toolCall: { name: 'findOrder', arguments: { id: 7 } } }
    const call = {
      index: 0,
      id: 't1',
      type: 'function',
      function: { name: 'findOrder', arguments: '{"id":7}' },
    }
    const choices = [{ index: 0, delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }]
    const chunk = JSON.stringify({ choices, usage: { prompt_tokens: 10, completion_tokens: 5 } })
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${chunk}\n\ndata: [DONE]\n\n`)
  })
  const exporter = new OTLPTraceExporter({ url: `${collector.url}/v1/traces` })
  const sdk = new NodeSDK({
    serviceName: 'shop',
    autoDetectResources: false,
    spanProcessors: [new tracing.SimpleSpanProcessor(exporter)],
    logRecordProcessors: [],
    metricReaders: [],
  })
  sdk.start()
  const tracer = trace.getTracer('shop')
  const inSpan = <T>(name: string, attributes: Record<string, string>, work: () => T): Promise<T> =>
    tracer.startActiveSpan(name, { attributes }, (span) => Promise.resolve(work()).finally(() => span.end()))
  const documents = JSON.stringify([{ id: 'o7', content: 'Order 7 ships today.' }])
  const agentOf = (recordInputs: boolean) =>
    new ToolLoopAgent({
      model: createOpenAI({ baseURL: models.url, apiKey: 'none' }).chat('gpt-4o-mini'),
      instructions: 'You help with orders.',
      headers: { 'x-api-key': TOKEN },
      stopWhen: stepCountIs(3),
      experimental_telemetry: { isEnabled: true, recordInputs, metadata: { plan: 'pro' } },
      tools: {
        findOrder: tool({
          inputSchema: z.object({ id: z.number() }),
          execute: () =>
            inSpan('search', { 'gen_ai.retrieval.documents': documents }, () => ({ ships: 'today' })),
        }),
      },
    })
  const messages = [{ role: 'user' as const, content: 'And order 7?' }]
  await inSpan('POST /ask', {}, () => agentOf(true).generate({ prompt: 'Where is order 7?' }))
  await inSpan('POST /chat', {}, async () => (await agentOf(true).stream({ messages })).text)
  await inSpan('POST /private', {}, () => agentOf(false).generate({ prompt: 'Hidden' }))
  await exporter.forceFlush()
  await sdk.shutdown()
  return collector.requests.map(({ body }) => `${JSON.stringify(body)}\n`).join('')
}

test("a real agent's traces are judged, run again and imported", async () => {
  await using project = await createProject({
    'evals/a.eval.ts': `${PRELUDE}
      const traffic = dataset('traffic', { traces: 'day-*.jsonl' })
      evaluate('stored', { dataset: traffic, evaluators: [evals.toolCorrectness(['findOrder'])] })
      evaluate('again', { dataset: traffic, task: (input) => input, evaluators: [({ retrieval }) => !retrieval] })`,
  })
  // As if the collector had started a new file in the middle of a trace.
  const lines = (await tracedTraffic()).split(/(?<=\n)/)
  await writeFile(project.at('evals/day-1.jsonl'), lines.slice(0, 2).join(''))
  await writeFile(project.at('evals/day-2.jsonl'), lines.slice(2).join(''))
  const [{ exitCode, output, report }, imported] = await Promise.all([
    project.run(),
    project.cli(['goldens', 'import', 'shop', 'evals/day-*.jsonl', '--no-finalized']),
  ])

  expect(exitCode, output).toBe(0)
  const inputs = ['Where is order 7?', { messages: [{ role: 'user', content: 'And order 7?' }] }]
  const [stored, again] = ['stored', 'again'].map((name) =>
    report.evaluations.find((each) => each.name === name),
  )
  expect(stored.cases).toMatchObject(
    inputs.map((input) => ({
      input,
      metadata: { service: 'shop', plan: 'pro' },
      runs: [
        {
          output: 'It ships today.',
          retrieval: ['Order 7 ships today.'],
          toolCalls: [{ name: 'findOrder', inputParameters: { id: 7 }, output: { ships: 'today' } }],
          metrics: { requests: 2, input_tokens: 20, output_tokens: 10, cost: expect.any(Number) },
        },
      ],
    })),
  )
  expect(again.cases.map(({ runs }) => runs[0].output)).toEqual(inputs)
  expect(lines.join('')).toContain(TOKEN)
  expect(JSON.stringify(report)).not.toContain(TOKEN)
  for (const text of [output, imported.stdout])
    expect(text).toMatch(/Left out 1 trace that shows no input[^]*\(POST \/private\)/)
  expect(imported.stdout).toContain('2 added')
  expect(await project.read('datasets/shop/goldens.yaml')).toMatch(
    /input:\n +messages:[^]*name: findOrder[^]*finalized: false/,
  )
})
