import type { ServerResponse } from 'node:http'
import { createTestServer, type Received } from './server'

export interface Answer {
  text?: string | null
  toolCall?: { name: string; arguments: object }
  /** OpenAI's `finish_reason` or Anthropic's `stop_reason`. */
  ending?: string
  refusal?: string
}

/** Speaks the OpenAI chat and Anthropic messages APIs. Every reply takes 10 tokens in and gives 5 out. */
export function createModelServer(
  answer: (
    request: Received,
    response: ServerResponse,
  ) => Promise<Answer | string | unknown> | Answer | string | unknown,
) {
  return createTestServer(async (request, response) => {
    const given = await answer(request, response)
    if (response.headersSent || response.destroyed) return
    const reply = (typeof given === 'string' ? { text: given } : given) as Answer
    const { whole, events } = (request.url.includes('/messages') ? anthropic : openAI)(
      reply,
      request.body.model,
    )
    if (!request.body.stream) return whole
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of events)
      response.write(
        `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`,
      )
    response.end()
  })
}

function openAI({ text = null, toolCall, ending, refusal }: Answer, model: string) {
  const base = { id: 'c1', created: 1, model }
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 }
  const tool_calls = toolCall && [
    {
      id: 't1',
      type: 'function',
      function: { name: toolCall.name, arguments: JSON.stringify(toolCall.arguments) },
    },
  ]
  const finish_reason = ending ?? (toolCall ? 'tool_calls' : 'stop')
  const message = { role: 'assistant', content: text, tool_calls, refusal }
  const chunk = (delta: object, finish: string | null = null) => ({
    ...base,
    choices: [{ index: 0, delta, finish_reason: finish }],
  })
  return {
    whole: { ...base, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      chunk({ role: 'assistant' }),
      ...[...(text ?? '')].map((content) => chunk({ content })),
      { ...chunk({}, finish_reason), usage },
      '[DONE]',
    ],
  }
}

function anthropic({ text, ending = 'end_turn' }: Answer, model: string) {
  const base = { id: 'm1', type: 'message', role: 'assistant', model, stop_sequence: null }
  const usage = { input_tokens: 7, cache_read_input_tokens: 3, output_tokens: 5 }
  return {
    whole: { ...base, content: text ? [{ type: 'text', text }] : [], stop_reason: ending, usage },
    events: [
      {
        type: 'message_start',
        message: { ...base, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      ...[...(text ?? '')].map((each) => ({
        type: 'content_block_delta',
        index: 0,
        delta: { type: 'text_delta', text: each },
      })),
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: ending, stop_sequence: null },
        usage: { output_tokens: 5 },
      },
      { type: 'message_stop' },
    ],
  }
}

/** For the top of an eval file: a model call with plain `fetch`. */
export const ASK = `
async function ask(prompt, { path = '/v1/chat/completions', ...extra } = {}) {
  const response = await fetch(process.env.URL + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: 'Bearer sk-written-in-code' },
    body: JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content: String(prompt) }], ...extra }),
  })
  const text = await response.text()
  if (!response.ok) throw new Error(response.status + ' ' + text)
  return extra.stream ? text : JSON.parse(text).choices[0].message.content
}
`
