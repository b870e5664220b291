import { isRecord } from '../../../base/values/json'
import { at, fields, hasMessages, hasModel, items, joined, merged, string } from '../fields'
import type { Api } from '../types'
import { assembleCalls, chatMessage, chatMessages } from './chat'

/** Version 2 of Cohere's chat. */
export const cohere: Api = {
  routes: [
    {
      path: /\/v2\/chat$/,
      accepts: (body) => hasModel(body) && hasMessages(body),
      isSure: ({ headers }) => /cohere/i.test(headers.get('x-fern-sdk-name') ?? ''),
    },
  ],
  messages: chatMessages,
  owns: ({ type, message, finish_reason }) =>
    type === 'message-start' || (isRecord(message) && /^[A-Z_]+$/.test(string(finish_reason))),
  isLast: ({ type }) => type === 'message-end',
  assemble(events) {
    const pieces = events.flatMap(({ index, delta }) =>
      items([at(delta, 'message', 'tool_calls')]).map((call) => ({ ...call, index })),
    )
    const content = joined(events, 'delta', 'message', 'content', 'text')
    return {
      ...merged(events.map(({ delta }) => delta)),
      message: { content, tool_calls: assembleCalls(pieces) },
    }
  },
  hasAnswer: ({ finish_reason }) => finish_reason !== 'ERROR' && finish_reason !== 'TIMEOUT',
  reply: ({ message }) => chatMessage({ ...fields(message), role: 'assistant' }),
  meter: (body) => ({ extractor: ['cohere', 'default'], body }),
}
