import { grouped } from '../../../base/values/records'
import {
  at,
  fields,
  hasMessages,
  hasModel,
  items,
  joined,
  merged,
  message,
  string,
  toolCall,
  toolResult,
  turn,
} from '../fields'
import type { Api, Fields, Message } from '../types'

const isCall = ({ type }: Fields): boolean => string(type).endsWith('tool_use')
const isResult = ({ type }: Fields): boolean => string(type).endsWith('tool_result')

function resultOf({ tool_use_id, content, is_error }: Fields): Message {
  const failed = is_error === true || string(at(content, 'type')).endsWith('_error')
  return toolResult(tool_use_id, '', content, failed)
}

function messagesOf({ role, content }: Fields): Message[] {
  if (!Array.isArray(content)) return message(role, content)
  const blocks = items(content)
  const calls = blocks.filter(isCall).map(({ id, name, input }) => toolCall(id, name, input))
  const said = blocks.filter((block) => !isResult(block))
  return turn(role, said, calls, blocks.filter(isResult).map(resultOf))
}

function assembleBlock(events: Fields[]): Fields {
  const block = merged(events.map((event) => event.content_block))
  const text = string(block.text) + joined(events, 'delta', 'text')
  return { ...block, text: text || undefined, input: joined(events, 'delta', 'partial_json') || block.input }
}

/** Anthropic's Messages API, also as Vertex and Bedrock serve it. */
export const anthropic: Api = {
  routes: [
    {
      path: /\/v1\/messages$/,
      accepts: (body) => hasModel(body) && hasMessages(body),
      isSure: ({ headers, url }, body) =>
        headers.has('anthropic-version') || 'max_tokens' in body || url.pathname === '/v1/messages',
    },
  ],
  messages: (body) => [...message('system', body.system), ...items(body.messages).flatMap(messagesOf)],
  forcedTool: (body) => at(body, 'tool_choice', 'name'),
  owns: ({ type, content, stop_reason, usage }) =>
    type === 'message_start' ||
    (Array.isArray(content) && (type === 'message' || !!stop_reason || at(usage, 'input_tokens') != null)),
  isLast: ({ type }) => type === 'message_stop',
  assemble(events) {
    const start = fields(events.find(({ type }) => type === 'message_start')?.message)
    const pieces = events.filter(({ type }) => string(type).startsWith('content_block_'))
    return {
      ...merged([start, ...events.filter(({ type }) => type === 'message_delta').map(({ delta }) => delta)]),
      content: [...items(start.content), ...grouped(pieces, ({ index }) => index).map(assembleBlock)],
      usage: merged([start.usage, ...events.map(({ usage }) => usage)]),
    }
  },
  // A model may end its turn with nothing to say.
  hasAnswer: ({ content, stop_reason }) => items(content).length > 0 || !!stop_reason,
  reply: ({ content }) => messagesOf({ role: 'assistant', content }),
  meter: (body) => ({ extractor: ['anthropic', 'default'], flavors: ['anthropic'], body }),
}
