import { describe, expect, test } from 'vitest'
import { APP, BEDROCK, CHAT, CLAUDE, GEMINI, OPENAI, read, said, SSE, sse } from './support/wire'

describe('usage', () => {
  const M = 1_000_000
  const chat = (model: string, usage = {}, more = {}) =>
    said(
      { content: 'a' },
      { model, usage: { prompt_tokens: 1000, completion_tokens: 100, ...usage }, ...more },
    )
  const claude = (usage: object) => ({
    type: 'message',
    model: 'claude-haiku-4-5',
    content: [],
    usage: { input_tokens: 1000, output_tokens: 100, ...usage },
  })
  const grok = chat('grok-3-mini', {
    total_tokens: 1600,
    completion_tokens_details: { reasoning_tokens: 500 },
  })

  test.for<[string, string, object, object, number | undefined]>([
    [
      'thoughts and tool prompts',
      GEMINI,
      {
        candidates: [],
        usageMetadata: {
          promptTokenCount: 10,
          toolUsePromptTokenCount: 990,
          candidatesTokenCount: 1,
          thoughtsTokenCount: 99,
        },
      },
      { inputTokens: 1000, outputTokens: 100, reasoningTokens: 99 },
      300 + 250,
    ],
    ["xAI's reasoning", 'https://api.x.ai/v1/chat/completions', grok, { outputTokens: 600 }, 300 + 300],
    ["xAI's reasoning through a gateway", CHAT, grok, { outputTokens: 600 }, 300 + 300],
    [
      'audio',
      GEMINI,
      {
        candidates: [],
        usageMetadata: {
          promptTokenCount: 1000,
          promptTokensDetails: [{ modality: 'AUDIO', tokenCount: 1000 }],
        },
      },
      {},
      1000,
    ],
    [
      'a one-hour cache write',
      CLAUDE,
      claude({ cache_creation_input_tokens: 500, cache_creation: { ephemeral_1h_input_tokens: 500 } }),
      { inputTokens: 1500, cacheWriteTokens: 500 },
      1000 + 500 + 1000,
    ],
    [
      "Anthropic's searches",
      CLAUDE,
      claude({ server_tool_use: { web_search_requests: 2 } }),
      {},
      1500 + 20_000,
    ],
    [
      "OpenAI's searches",
      `${OPENAI}/responses`,
      {
        model: 'gpt-4o',
        output: [{ type: 'web_search_call' }],
        usage: { input_tokens: 1000, output_tokens: 100 },
      },
      {},
      3500 + 10_000,
    ],
    [
      'the priority tier',
      `${OPENAI}/chat/completions`,
      chat('gpt-4o', {}, { service_tier: 'priority' }),
      {},
      4250 + 1700,
    ],
    [
      'a transcription',
      `${OPENAI}/audio/transcriptions`,
      {
        model: 'gpt-4o-transcribe',
        text: 'a',
        usage: { input_tokens: 1000, input_token_details: { audio_tokens: 1000 }, output_tokens: 100 },
      },
      { inputTokens: 1000 },
      6000 + 1000,
    ],
    ['a loopback gateway', CHAT, chat('gpt-4o'), {}, 3500],
    ["a gateway's name for a model", CHAT, chat('openai/gpt-4o'), {}, 3500],
    ['a local tag', CHAT, chat('deepseek-r1:8b'), { inputTokens: 1000 }, 0],
    [
      "Ollama's API",
      `${APP}/api/chat`,
      { model: 'mistral', done: true, prompt_eval_count: 7, eval_count: 3 },
      { inputTokens: 7, outputTokens: 3 },
      0,
    ],
    ['a model with no price', CHAT, chat('ours'), { inputTokens: 1000 }, undefined],
    [
      'embeddings',
      `${APP}/v1/embeddings`,
      { model: 'text-embedding-3-small', data: [{}], usage: { prompt_tokens: 1000 } },
      {},
      20,
    ],
    [
      'Converse',
      `${BEDROCK}/us.amazon.nova-lite-v1%3A0/converse`,
      { output: { message: {} }, usage: { inputTokens: 1000, outputTokens: 100 } },
      {},
      60 + 24,
    ],
  ])('%s', ([, url, reply, tokens, millionths]) => {
    const { usage } = read(url, {}, reply)
    expect(usage).toMatchObject(tokens)
    expect(usage?.cost).toEqual(millionths && expect.closeTo(millionths / M, 10))
  })

  test('what was not counted is unknown', () => {
    expect(read(CHAT, {}, said({ content: 'a' }, { model: 'gpt-4o' })).usage).toBeUndefined()
    expect(read(CHAT, {}, chat('gpt-4o', { prompt_tokens: 0, completion_tokens: 0 })).usage).toBeUndefined()
    expect(read(CLAUDE, {}, sse({ type: 'message_start', message: claude({}) }), SSE).usage).toEqual({
      inputTokens: 1000,
    })
  })
})
