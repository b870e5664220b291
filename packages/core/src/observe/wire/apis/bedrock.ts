import { grouped } from '../../../base/values/records'
import { isRecord } from '../../../base/values/json'
import { at, items, joined, merged, message, toolCall, toolResult, turn } from '../fields'
import type { Api, Fields, Message } from '../types'

function messagesOf({ role, content }: Fields): Message[] {
  const all = (key: string): Fields[] => items(items(content).map((block) => block[key]))
  return turn(
    role,
    content,
    all('toolUse').map(({ toolUseId, name, input }) => toolCall(toolUseId, name, input)),
    all('toolResult').map((each) => toolResult(each.toolUseId, '', each.content, each.status === 'error')),
  )
}

function assembleBlock(events: Fields[]): Fields {
  const { toolUse, toolResult } = merged(events.map(({ start }) => start))
  if (isRecord(toolUse))
    return { toolUse: { ...toolUse, input: joined(events, 'delta', 'toolUse', 'input') || {} } }
  if (!isRecord(toolResult)) return { text: joined(events, 'delta', 'text') }
  const content = events.flatMap((event) => items(at(event, 'delta', 'toolResult')))
  return { toolResult: { ...toolResult, content } }
}

/** Bedrock's Converse API. */
export const bedrock: Api = {
  routes: [
    {
      path: /\/model\/.+\/converse(?:-stream)?$/,
      accepts: (body) => 'messages' in body || 'promptVariables' in body,
    },
  ],
  messages: (body) => [...message('system', body.system), ...items(body.messages).flatMap(messagesOf)],
  forcedTool: (body) => at(body, 'toolConfig', 'toolChoice', 'tool', 'name'),
  owns: (event) => isRecord(event.messageStart ?? at(event, 'output', 'message')),
  // The usage follows `messageStop`.
  isLast: ({ metadata }) => isRecord(metadata),
  assemble(events) {
    const pieces = items(events.map((event) => event.contentBlockStart ?? event.contentBlockDelta))
    const content = grouped(pieces, (piece) => piece.contentBlockIndex).map(assembleBlock)
    return {
      ...merged(events.map((event) => event.messageStop ?? event.metadata)),
      output: { message: { content } },
    }
  },
  hasAnswer: (body) => !!body.stopReason || items(at(body, 'output', 'message', 'content')).length > 0,
  reply: (body) => messagesOf({ role: 'assistant', content: at(body, 'output', 'message', 'content') }),
  meter: (body) => ({ extractor: ['aws', 'default'], body }),
}
