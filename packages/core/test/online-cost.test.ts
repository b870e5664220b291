import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { llmJudge } from '../src/online'
import { monitored } from './support/monitored'

const VERDICT = JSON.stringify({ reason: 'Kind', pass: true, score: 1 })
const prices = { m: { input: 1000, output: 10_000 } }

async function usageWith(...models) {
  const { call, flushed } = monitored(String, {
    evaluators: models.map((model) => llmJudge('is kind', { model })),
    prices,
  })
  call('hi')
  return (await flushed())[0].usage
}

test("a live call has its judges' usage, also of a reply that was of no use", async () => {
  const replies = [VERDICT, 'No verdict']
  const server = createServer((_, response) => {
    const choices = [{ message: { content: replies.pop() }, finish_reason: 'stop' }]
    response.setHeader('content-type', 'application/json')
    response.end(
      JSON.stringify({ model: 'm', choices, usage: { prompt_tokens: 100, completion_tokens: 10 } }),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const hosted = {
    model: 'openai:m',
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
  }

  expect(await usageWith(hosted, hosted)).toEqual({
    judges: { requests: 2, inputTokens: 200, outputTokens: 20, cost: 0.4, paid: 0.4 },
  })
})

test.each([
  ['v2', { inputTokens: 100, outputTokens: 10 }],
  ['v3', { inputTokens: { total: 100, cacheRead: 0 }, outputTokens: { total: 10 } }],
])(
  "an AI SDK model of %s tells its usage, and a function's is unknown",
  async (specificationVersion, usage) => {
    const doGenerate = () => ({ content: [{ type: 'text', text: VERDICT }], finishReason: 'stop', usage })
    const model = { specificationVersion, provider: 'p', modelId: 'm', doGenerate }

    expect((await usageWith(model)).judges).toMatchObject({ requests: 1, inputTokens: 100, cost: 0.2 })
    expect((await usageWith(model, () => VERDICT)).judges).toMatchObject({
      requests: 2,
      cost: null,
      paid: 0.2,
    })
  },
)
