import { isRecord } from '../../../base/values/json'
import { at, fields, items, joined, message, string, toolCall, toolResult, turn } from '../fields'
import type { Api, Fields, Message } from '../types'

function resultOf({ toolCallId, toolName, output, result, isError }: Fields): Message {
  const failed = isError === true || /^error|denied/.test(string(at(output, 'type')))
  return toolResult(toolCallId, toolName, at(output, 'value') ?? result, failed)
}

function messagesOf({ role, content }: Fields): Message[] {
  if (!Array.isArray(content)) return message(role, content)
  const parts = (wanted: RegExp): Fields[] => items(content).filter(({ type }) => wanted.test(string(type)))
  const calls = parts(/^tool-call$/).map((part) => toolCall(part.toolCallId, part.toolName, part.input))
  return turn(role, parts(/^(?:text|file)$/), calls, parts(/^tool-result$/).map(resultOf))
}

/** The AI SDK gives a number up to version 5, and since then a total with its parts. */
function usageOf({ inputTokens, outputTokens, cachedInputTokens, reasoningTokens }: Fields): Fields {
  return {
    input_tokens: isRecord(inputTokens) ? inputTokens.total : inputTokens,
    output_tokens: isRecord(outputTokens) ? outputTokens.total : outputTokens,
    input_tokens_details: {
      cached_tokens: at(inputTokens, 'cacheRead') ?? cachedInputTokens,
      cache_write_tokens: at(inputTokens, 'cacheWrite'),
    },
    output_tokens_details: { reasoning_tokens: at(outputTokens, 'reasoning') ?? reasoningTokens },
  }
}

/** Vercel's gateway, which speaks the AI SDK's own format. */
export const gateway: Api = {
  routes: [{ path: /\/ai\/language-model$/, accepts: (body) => Array.isArray(body.prompt) }],
  messages: ({ prompt }) => items(prompt).flatMap(messagesOf),
  forcedTool: (body) => at(body, 'toolChoice', 'toolName'),
  owns: ({ type, content, finishReason, usage }) =>
    type === 'stream-start' || (!!finishReason && (Array.isArray(content) || isRecord(usage))),
  isLast: ({ type }) => type === 'finish',
  assemble(events) {
    const deltas = events.filter(({ type }) => type === 'text-delta')
    const text = { type: 'text', text: joined(deltas, 'delta') }
    return { ...events.find(({ type }) => type === 'finish'), content: [text, ...events] }
  },
  hasAnswer: ({ finishReason }) => (at(finishReason, 'unified') ?? finishReason) !== 'error',
  reply: ({ content }) => messagesOf({ role: 'assistant', content }),
  meter: ({ usage }) => ({ extractor: ['openai', 'responses'], body: { usage: usageOf(fields(usage)) } }),
}
