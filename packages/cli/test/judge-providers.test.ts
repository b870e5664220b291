import * as evals from '@evals/core'
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { endpointOf } from '../../core/src/score/judges/endpoint'
import { createProject, numbersEval } from './support/project'
import { createTestServer } from './support/server'

const VERDICT = '{"reason":"It is kind.","pass":true,"score":1}'
const chat = (content: unknown = VERDICT, more = {}) => ({
  choices: [{ message: { content }, finish_reason: 'stop', ...more }],
})
const message = (stop_reason: string | null = 'end_turn') => ({
  content: [{ type: 'text', text: VERDICT }],
  stop_reason,
})
const responded = (block: object = { type: 'output_text', text: VERDICT }, more = {}) => ({
  error: null,
  output: [{ type: 'reasoning' }, { type: 'message', content: [block] }],
  ...more,
})
const good = ({ url }) =>
  url.endsWith('/messages') ? message() : url.endsWith('/responses') ? responded() : chat()
const fails =
  (status: number, body: unknown, headers: object = { 'retry-after-ms': '1' }) =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body))

const reset = (response) => void response.destroy()

async function judge(model, options = {}, count = 1) {
  const report = await evals.runEvaluation('e', {
    dataset: evals.dataset('d', { cases: Array.from({ length: count }, (_, input) => ({ input })) }),
    task: () => 'Thank you',
    evaluators: [evals.llmJudge('Is kind', { model, ...options })],
    concurrency: 1,
  })
  const run = report.cases.at(-1)!.runs[0]
  return { status: run.status, error: run.errors?.[0]?.message }
}

/** The server gives these replies in turn, and then good ones. */
async function judgeWith(provider: string, replies: unknown[], options = {}, count = 1) {
  await using server = await createTestServer((request, response) => {
    const reply = replies[server.requests.length - 1] ?? good(request)
    return typeof reply === 'function' ? reply(response) : reply
  })
  const result = await judge({ model: `${provider}:m`, baseURL: server.url }, options, count)
  return { ...result, calls: server.requests.length, body: server.requests[0].body }
}

beforeEach(() => {
  for (const { keyVariables, urlVariable } of Object.values(evals.PROVIDERS))
    for (const name of [...keyVariables, urlVariable]) vi.stubEnv(name, undefined)
})
afterEach(() => vi.unstubAllEnvs())

describe('providers', () => {
  const GATEWAY = ['PYDANTIC_AI_GATEWAY_BASE_URL', 'PYDANTIC_AI_GATEWAY_API_KEY']
  test.each([
    ['google', 'GEMINI_BASE_URL', 'GEMINI_API_KEY', '/chat/completions'],
    ['google-gla', 'GEMINI_BASE_URL', 'GOOGLE_API_KEY', '/chat/completions'],
    ['openrouter', 'OPENROUTER_BASE_URL', 'OPENROUTER_API_KEY', '/chat/completions'],
    ['deepseek', 'DEEPSEEK_BASE_URL', 'DEEPSEEK_API_KEY', '/chat/completions'],
    ['azure', 'AZURE_OPENAI_ENDPOINT', 'AZURE_OPENAI_API_KEY', '/openai/v1/chat/completions'],
    ['ollama', 'OLLAMA_BASE_URL', 'OLLAMA_API_KEY', '/v1/chat/completions'],
    ['gateway/openai', ...GATEWAY, '/openai/responses'],
    ['gateway/chat', ...GATEWAY, '/openai/chat/completions'],
    ['gateway/anthropic', ...GATEWAY, '/anthropic/v1/messages'],
  ])(
    "%s gets its own key, and nothing of another provider's",
    async (name, urlVariable, keyVariable, url) => {
      await using server = await createTestServer(good)
      for (const other of ['OPENAI_API_KEY', 'OPENAI_ORG_ID', 'ANTHROPIC_API_KEY'])
        vi.stubEnv(other, 'private')
      vi.stubEnv(urlVariable, `${server.url}/`)
      vi.stubEnv(keyVariable, 'its-own-key')

      expect(await judge(`${name}:maker/m:7b`)).toEqual({ status: 'passed' })
      expect(server.requests).toMatchObject([
        { url, headers: { authorization: 'Bearer its-own-key' }, body: { model: 'maker/m:7b' } },
      ])
      expect(JSON.stringify(server.requests[0].headers)).not.toContain('private')
    },
  )

  test.each(['openai', 'anthropic'])(
    "a judge's own %s server gets nothing from the environment",
    async (name) => {
      await using server = await createTestServer(good)
      for (const variable of ['OPENAI_API_KEY', 'OPENAI_ORG_ID', 'ANTHROPIC_API_KEY'])
        vi.stubEnv(variable, 'private')
      vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'x-gate: private')

      expect(await judge({ model: `${name}:m`, baseURL: server.url })).toEqual({ status: 'passed' })
      expect(server.requests).toHaveLength(1)
      expect(JSON.stringify(server.requests[0].headers)).not.toContain('private')
    },
  )

  test('an address may come from the key, or end in /v1 already', () => {
    const urlOf = (model) => endpointOf(model)?.baseURL
    expect([
      urlOf({ model: 'gateway/openai:m', apiKey: 'pylf_v1_eu_abc' }),
      urlOf({ model: 'azure:m', baseURL: 'https://a.example/openai/v1/' }),
      urlOf('ollama:m'),
    ]).toEqual([
      'https://gateway-eu.pydantic.dev/proxy/openai',
      'https://a.example/openai/v1',
      'http://localhost:11434/v1',
    ])
  })

  test.each([
    ['google:m', 'Set GEMINI_API_KEY'],
    [{ model: 'azure:m', apiKey: 'k' }, 'Set AZURE_OPENAI_ENDPOINT'],
    [{ model: 'gateway/openai:m', apiKey: 'k' }, 'Set PYDANTIC_AI_GATEWAY_BASE_URL'],
    ['gateway/bedrock:m', 'only the OpenAI and Anthropic routes'],
  ])('%j says what it lacks before any task runs', (model, advice) => {
    const evaluator = evals.llmJudge('Is kind', { model })
    expect(() => evaluator.versionWith(undefined)).toThrow(advice)
  })

  test('DeepSeek is asked for JSON with no schema, under either name', async () => {
    expect((await judgeWith('deepseek', [])).body.response_format).toEqual({ type: 'json_object' })
    const refuses = (baseURL) => endpointOf({ model: 'openai:m', baseURL })?.provider.refusesSchema
    expect(['https://api.deepseek.com/v1', 'https://api.deepseek.com.example'].map(refuses)).toEqual([
      true,
      undefined,
    ])
  })

  const modelSettings = {
    max_tokens: 9,
    stop_sequences: ['END'],
    seed: 1,
    top_k: 2,
    thinking: 'low',
    timeout: 5,
    parallel_tool_calls: false,
    openai_user: 'u',
    bedrock_guardrail_config: {},
  }
  const common = { stop: ['END'], reasoning_effort: 'low', user: 'u' }
  const schema = { format: expect.objectContaining({ type: 'json_schema' }) }
  test.each([
    ['openai', { ...common, max_tokens: 9, seed: 1, top_k: 2 }],
    ['openai-chat', { ...common, max_completion_tokens: 9, seed: 1 }],
    ['google', { ...common, max_tokens: 9 }],
    [
      'openai-responses',
      { max_output_tokens: 9, reasoning: { effort: 'low' }, user: 'u', text: schema, store: false },
    ],
    [
      'anthropic',
      {
        max_tokens: 9,
        stop_sequences: ['END'],
        top_k: 2,
        thinking: { type: 'adaptive' },
        output_config: { ...schema, effort: 'low' },
      },
    ],
  ])("Pydantic's settings are translated for %s", async (provider, expected) => {
    const { body, status } = await judgeWith(provider, [], { modelSettings })
    const sent = Object.entries(body).filter(
      ([key]) => !/^(model|messages|system|instructions|input|response_format)$/.test(key),
    )
    expect([status, Object.fromEntries(sent)]).toEqual(['passed', expected])
  })

  test('extra_body is not translated, and an effort keeps the schema', async () => {
    const extra = await judgeWith('google', [], { modelSettings: { extra_body: { seed: 1 } } })
    const effort = await judgeWith('anthropic', [], { modelSettings: { output_config: { effort: 'low' } } })
    expect([extra.body.seed, effort.body.output_config]).toEqual([1, { ...schema, effort: 'low' }])
  })
})

describe('failures', () => {
  const broken = { error: { message: 'It broke.' } }
  const retryInfo = [{ error: { code: 429, message: 'Quota', details: [{ retryDelay: '0.01s' }] } }]
  test.concurrent.each([
    ['500', 'openai', fails(500, broken)],
    ['502', 'anthropic', fails(502, '<html>Bad gateway</html>')],
    ['408', 'openai-responses', fails(408, broken)],
    ['reset', 'openai', reset],
    ['reset', 'anthropic', reset],
    ['reset midway', 'openai', (response) => response.writeHead(200).write('{', () => response.destroy())],
    ['429 with retryDelay', 'google', fails(429, retryInfo, {})],
    ['402 with Retry-After', 'openrouter', fails(402, broken, { 'retry-after': '0' })],
    ['error in a 200', 'openrouter', fails(200, { error: { code: 502, message: 'It broke.' } })],
    ['reply given up', 'deepseek', fails(200, chat('{', { finish_reason: 'insufficient_system_resource' }))],
  ])('one %s from %s is tried again', async (_, provider, failure) => {
    expect(await judgeWith(provider, [failure])).toMatchObject({ status: 'passed', calls: 2 })
  })

  test.each([
    [3, 'openai', 500, broken],
    [3, 'anthropic', 502, 'It broke.'],
    [3, 'google', 503, [broken]],
    [3, 'openrouter', 200, chat('', { finish_reason: 'error', ...broken })],
    [1, 'openrouter', 200, { error: { code: 403, message: 'It broke.' } }],
    [1, 'google', 400, [broken]],
    [1, 'openai', 422, { detail: 'It broke.' }],
    [1, 'openai', 429, { error: { message: 'Request too large. It broke.' } }],
  ])(
    "after %i calls to %s that give %i, the error has the server's message",
    async (calls, provider, status, body) => {
      expect(await judgeWith(provider, Array(9).fill(fails(status, body)))).toMatchObject({
        calls,
        error: expect.stringContaining('It broke.'),
      })
    },
  )

  test.each([
    ['anthropic', 400, 'Your credit balance is too low to go on.'],
    ['openrouter', 402, 'No credits'],
  ])('%s is asked no more once its %i says that the credit is gone', async (provider, status, message) => {
    expect(await judgeWith(provider, [fails(status, { error: { message } }, {})], {}, 3)).toMatchObject({
      calls: 1,
      error: expect.stringContaining('out of credit'),
    })
  })

  test('an error inside a 200 is not recorded, and a replay needs no key', async () => {
    await using server = await createTestServer(() =>
      server.requests.length === 1 ? chat('{', { error: { code: 502, message: 'It broke.' } }) : chat(),
    )
    await using project = await createProject({
      'a.eval.ts': numbersEval(1, `judge: 'openrouter:m', evaluators: [evals.llmJudge('Is kind')]`),
    })
    const env = { OPENROUTER_BASE_URL: server.url }

    expect((await project.run(['--cache'], { env })).exitCode).toBe(0)
    expect((await project.run(['--replay'], { env })).report).toMatchObject({
      status: 'passed',
      calls: { live: 0, replayed: 1 },
    })
  })

  test("a silent server is waited for beyond fetch's own limits", async () => {
    // Those limits are 300 s, and are kept by a clock that ticks about once a second.
    const usual = getGlobalDispatcher()
    setGlobalDispatcher(new Agent({ headersTimeout: 1, bodyTimeout: 1 }))
    await using server = await createTestServer(async ({ url }, response) => {
      response.setHeader('content-type', 'application/json')
      if (url.startsWith('/body')) response.flushHeaders()
      await sleep(url.endsWith('/never') ? 600_000 : 2500, undefined, { ref: false })
      response.end(JSON.stringify(chat()))
    })
    const results = await Promise.all(
      ['headers', 'body'].flatMap((part) => [
        judge({ model: 'openai:m', baseURL: `${server.url}/${part}` }),
        fetch(`${server.url}/${part}/never`)
          .then((response) => response.text())
          .catch(({ cause }) => cause.code),
      ]),
    ).finally(() => setGlobalDispatcher(usual))

    const passed = { status: 'passed' }
    expect(results).toEqual([passed, 'UND_ERR_HEADERS_TIMEOUT', passed, 'UND_ERR_BODY_TIMEOUT'])
  })
})

describe('replies', () => {
  const wrong = VERDICT.replace('true', 'false').replace(':1', ':0')
  test.each([
    [
      'openai',
      chat([
        { type: 'thinking', thinking: [{ type: 'text', text: wrong }] },
        { type: 'text', text: VERDICT },
      ]),
    ],
    ['openai', chat(`Perhaps ${wrong}\n</think>\n\n${VERDICT}`)],
    ['openai', chat(`<think>It says </think>${wrong}, which is data.</think>${VERDICT}`)],
    ['openai', chat(VERDICT.replace('kind', '</think>'))],
    ['openai', chat(`\`\`\`JSON\r\n${VERDICT}\r\n\`\`\`\r\n`)],
    ['anthropic', message('stop_sequence')],
    ['anthropic', message(null)],
  ])('%s is read rightly (%#)', async (provider, reply) => {
    expect(await judgeWith(provider, [reply])).toMatchObject({ status: 'passed', calls: 1 })
  })

  test.each([
    ['anthropic', 'context window is full', message('model_context_window_exceeded')],
    ['anthropic', 'call of a tool', message('tool_use')],
    ['anthropic', 'paused', message('pause_turn')],
    ['anthropic', 'is empty', {}],
    ['openai-responses', 'is empty', {}],
    ['openai-responses', 'is a refusal', responded({ type: 'refusal', refusal: 'No.' })],
    [
      'openai-responses',
      'cut off',
      responded(undefined, { incomplete_details: { reason: 'max_output_tokens' } }),
    ],
    ['openai', 'is not JSON', chat(`<think>Perhaps ${VERDICT}`)],
  ])('%s: %s', async (provider, fault, reply) => {
    expect(await judgeWith(provider, [reply])).toMatchObject({
      status: 'errored',
      error: expect.stringContaining(fault),
    })
  })
})
