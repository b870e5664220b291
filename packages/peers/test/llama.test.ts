import { afterAll, beforeAll, expect, test } from 'vitest'
import { createProject, PRELUDE } from '../../cli/test/support/project'
import { verdictsSchema } from '../../core/src/score/judges/verdicts'
import { MODEL, startLlama, type LlamaServer } from './llama/server'

// A model this small shows that the protocol works. Nothing here says that its verdicts are right.
let server: LlamaServer
// No randomness, so that the tests are steady. With no penalty, the model would then repeat itself without end.
const sampling = { temp: 0, 'repeat-penalty': 1.2, 'n-predict': 200 }
beforeAll(async () => void (server = await startLlama({ sampling })))
afterAll(() => server.stop())

const envOf = () => ({
  OPENAI_BASE_URL: `${server.url}/v1`,
  ANTHROPIC_BASE_URL: server.url,
  OLLAMA_BASE_URL: server.url,
  DEEPSEEK_BASE_URL: server.url,
})
const projectOf = (source: string, packages: string[] = []) =>
  createProject(
    {
      'evals.config.ts': `export default { judge: 'openai:${MODEL}', timeout: '5m', concurrency: 1 }`,
      'a.eval.ts': `${PRELUDE}
        const modelSettings = { max_tokens: 200 }
        const answers = dataset('answers', { goldens: [{
          input: 'What is the capital of France?',
          actualOutput: 'Paris is the capital.',
          expectedOutput: 'It is Paris.',
          retrievalContext: ['The capital of France is Paris.'],
        }] })
        const chats = dataset('chats', { goldens: [{
          scenario: 'The user wants a table for two.',
          expectedOutcome: 'A table is booked.',
          turns: [{ role: 'user', content: 'A table for two, please.' }, { role: 'assistant', content: 'It is booked.' }],
        }] })
        ${source}`,
    },
    { packages },
  )

/** The tokens that the server has generated, by its own count. */
async function generated(): Promise<number> {
  const metrics = await (await fetch(`${server.url}/metrics`)).text()
  return Number(/^llamacpp:tokens_predicted_total (\d+)/m.exec(metrics)![1])
}

/** Runs an evaluation live, and then from its recordings, which must not reach the server. */
async function recordAndReplay(options: string, before = '', packages: string[] = []) {
  await using project = await projectOf(`${before}\nevaluate('e', { threshold: 0, ${options} })`, packages)
  const earlier = await generated()
  const live = await project.run(['--cache'], { env: envOf() })
  expect(live.runs, live.output).toHaveLength(1)
  const tokens = (await generated()) - earlier
  const replay = await project.run(['--replay'], { env: envOf() })
  expect(await generated()).toBe(earlier + tokens)
  return { live: live.runs[0], replayed: replay.runs[0], tokens }
}

function expectSameResults({ live, replayed }): void {
  const { output, scores, assertions, calls } = live
  expect(live.errors).toEqual([])
  expect(replayed).toMatchObject({
    output,
    scores,
    assertions,
    errors: [],
    calls: { live: 0, replayed: calls.live },
  })
}

// Left to itself this model adds verdicts without end, so the server is told to stop it after the one that is due.
const schema = verdictsSchema({ piece: 'any' })
Object.assign(schema.properties.verdicts, { minItems: 1, maxItems: 1 })
Object.assign(schema.properties.verdicts.items.properties, {
  number: { enum: [1] },
  item: { type: 'string', maxLength: 40 },
  reason: { type: 'string', maxLength: 40 },
})
const ONE_VERDICT = `{ modelSettings: { ...modelSettings, response_format: { type: 'json_schema', json_schema: { schema: ${JSON.stringify(schema)} } } } }`

test.each([
  ['llmJudge', 'answers', `'Names a city', { modelSettings }`],
  ['gEval', 'answers', `'Is clear', { modelSettings, scoreRange: [0, 10], threshold: 5 }`],
  ['outcomeReached', 'chats', '{ modelSettings }'],
  ['faithfulness', 'answers', ONE_VERDICT],
  ['answerRelevancy', 'answers', ONE_VERDICT],
  ['contextualPrecision', 'answers', ONE_VERDICT],
  ['contextualRecall', 'answers', ONE_VERDICT],
  ['contextualRelevancy', 'answers', ONE_VERDICT],
  ['hallucination', 'answers', ONE_VERDICT],
  ['taskCompletion', 'answers', ONE_VERDICT],
  ['piiLeakage', 'answers', ONE_VERDICT],
  ['toxicity', 'answers', ONE_VERDICT],
  ['conversationCompleteness', 'chats', ONE_VERDICT],
  ['knowledgeRetention', 'chats', ONE_VERDICT],
  ['roleAdherence', 'chats', `'A waiter', ${ONE_VERDICT}`],
  ['turnRelevancy', 'chats', ONE_VERDICT],
])('%s gives a verdict, counts its tokens and replays', async (name, dataset, args) => {
  const result = await recordAndReplay(`dataset: ${dataset}, evaluators: [evals.${name}(${args})]`)

  expectSameResults(result)
  expect(Object.values(result.live.assertions)).toMatchObject([{ value: expect.any(Boolean) }])
  expect(result.live.usage.judges).toMatchObject({ requests: 1, outputTokens: result.tokens })
})

test('a reply that runs on is an error, is still counted, and is not recorded', async () => {
  const { live, replayed } = await recordAndReplay(
    `dataset: answers, evaluators: [evals.faithfulness({ modelSettings: { max_tokens: 20 } })]`,
  )

  expect(live.errors[0].message).toMatch(/was cut off[^]*\{\s*"verdicts":\s*\[\s*\{\s*"number"/)
  expect(live.usage.judges.outputTokens).toBe(20)
  expect(replayed.errors[0].message).toMatch(/no recording/i)
})

test("a text too long for the model gives the server's message", async () => {
  const { live } = await recordAndReplay(
    `dataset: answers, task: () => 'word '.repeat(3000), evaluators: [evals.llmJudge('Is short')]`,
  )

  expect(live.errors[0].message).toContain('exceeds the available context size')
})

const judgeOf = (provider: string) =>
  recordAndReplay(
    `dataset: answers, judge: '${provider}:${MODEL}', evaluators: [evals.llmJudge('Names a city', { modelSettings })]`,
  )

test.each(['ollama', 'openai-chat'])('the server takes what is sent to %s', async (provider) => {
  expectSameResults(await judgeOf(provider))
})

test.each(['openai-responses', 'anthropic', 'deepseek'])(
  'as %s the server applies no schema, and the prose is an error',
  async (provider) => {
    const { live, tokens } = await judgeOf(provider)

    expect(live.errors[0].message).toMatch(/is not JSON. It was:\n./)
    expect(live.usage.judges).toMatchObject({ requests: 1, outputTokens: tokens })
  },
)

test('the simulated user talks to the task', async () => {
  const result = await recordAndReplay(
    `dataset: dataset('d', { goldens: [{ scenario: 'You want to book a table for two.' }] }),
    task: () => 'For which day?', maxTurns: 2, evaluators: [() => true]`,
  )

  expectSameResults(result)
  expect(result.live.output.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant'])
  expect(result.live.usage.judges).toMatchObject({ requests: 2, outputTokens: result.tokens })
})

const PACKAGES = ['openai', '@anthropic-ai/sdk', 'ai', '@ai-sdk/openai']
const CLIENTS = `
  import OpenAI from 'openai'
  import Anthropic from '@anthropic-ai/sdk'
  import { createOpenAI } from '@ai-sdk/openai'
  import { streamText } from 'ai'
  const [model, apiKey, messages] = ['${MODEL}', 'none', [{ role: 'user', content: 'Name a colour.' }]]
  const [openai, anthropic] = [new OpenAI({ apiKey }), new Anthropic({ apiKey })]`

test.each([
  [
    'chat',
    `openai.chat.completions.stream({ model, messages, max_tokens: 8, stream_options: { include_usage: true } }).finalContent()`,
  ],
  [
    'Responses',
    `openai.responses.create({ model, input: messages, max_output_tokens: 8, stream: true }).then(async (events) => { let text = ''; for await (const { delta = '' } of events) text += delta; return text })`,
  ],
  ['Messages', `anthropic.messages.stream({ model, messages, max_tokens: 8 }).finalText()`],
  [
    'the AI SDK',
    `streamText({ model: createOpenAI({ apiKey }).chat(model), messages, maxOutputTokens: 8 }).text`,
  ],
])("a task's stream through %s is counted and replays", async (_, call) => {
  const result = await recordAndReplay(
    `dataset: answers, task: () => ${call}, evaluators: [({ output }) => output.length > 0]`,
    CLIENTS,
    PACKAGES,
  )

  expectSameResults(result)
  expect(result.live.status).toBe('passed')
  expect(result.live.usage.task).toMatchObject({ requests: 1, outputTokens: result.tokens })
})

test('a stream that was not asked for its usage is said to have no counts', async () => {
  const { live } = await recordAndReplay(
    `dataset: answers, task: () => openai.chat.completions.stream({ model, messages, max_tokens: 8 }).finalContent(), evaluators: [() => true]`,
    CLIENTS,
    PACKAGES,
  )

  expect(live.usage.task).toMatchObject({ requests: 1, cost: null, unpriced: [`${MODEL} (no token counts)`] })
})
