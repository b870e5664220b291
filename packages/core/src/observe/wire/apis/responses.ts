import { parseIfJson } from '../../../base/values/json'
import { withoutEmpty } from '../../../base/values/records'
import {
  at,
  hasModel,
  items,
  joined,
  merged,
  message,
  plainText,
  string,
  toolCall,
  toolResult,
} from '../fields'
import type { Api, Fields, Message, WireToolCall } from '../types'

/** A built-in tool has no name but its type, and one that the provider ran holds its own result. */
function callOf(item: Fields, type: string): WireToolCall {
  const { code, queries, actions, revised_prompt } = item
  const own = withoutEmpty({ code, queries, actions, revised_prompt })
  const input = item.arguments ?? item.input ?? item.action ?? item.operation
  const output = item.error ?? item.output ?? item.outputs ?? item.results ?? (item.result ? '[image]' : null)
  return withoutEmpty({
    ...toolCall(item.call_id ?? item.id, item.name ?? type.replace(/_call$/, ''), input ?? own),
    output: output == null ? undefined : parseIfJson(plainText(output)),
    failed: !!item.error || item.status === 'failed' || undefined,
  })
}

function messagesOf(item: Fields): Message[] {
  const type = string(item.type)
  if (type.endsWith('_call')) return message('assistant', '', [callOf(item, type)])
  if (/_(?:call|search)_output$/.test(type))
    return [toolResult(item.call_id ?? item.id, item.name, item.output, item.status === 'failed')]
  return type === 'message' || item.role ? message(item.role ?? 'assistant', item.content) : []
}

const isSearch = ({ type, action }: Fields): boolean =>
  type === 'web_search_call' && (at(action, 'type') ?? 'search') === 'search'

/** OpenAI's Responses API. */
export const responses: Api = {
  routes: [
    {
      path: /\/responses(?:\/compact)?$/,
      accepts: (body) =>
        hasModel(body)
          ? ['input', 'prompt', 'instructions', 'previous_response_id'].some((key) => key in body)
          : string(at(body, 'prompt', 'id')).startsWith('pmpt_'),
      isSure: ({ url }) => /\/(?:v1|openai)\/responses/.test(url.pathname),
    },
  ],
  messages: ({ instructions, input }) => [
    ...message('system', instructions),
    ...(Array.isArray(input) ? items(input).flatMap(messagesOf) : message('user', input)),
  ],
  forcedTool: ({ tool_choice }) => at(tool_choice, 'type') === 'function' && at(tool_choice, 'name'),
  owns: ({ type, object, output, usage, model }) =>
    string(type).startsWith('response.') ||
    object === 'response' ||
    (Array.isArray(output) && !!(usage ?? model)),
  isLast: ({ type }) => type === 'response.completed' || type === 'response.incomplete',
  assemble(events) {
    const body = merged(events.map((event) => event.response))
    if (items(body.output).length > 0) return body
    // The last event need not repeat the items, and a stream that stops early has none.
    const done = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => item)
    const deltas = events.filter(({ type }) => type === 'response.output_text.delta')
    const text = items([deltas[0] && { type: 'message', content: joined(deltas, 'delta') }])
    return { ...body, output: done.length > 0 ? done : text }
  },
  hasAnswer: ({ status, output }) =>
    status === 'queued' ||
    status === 'incomplete' ||
    (status !== 'failed' && status !== 'cancelled' && items(output).length > 0),
  reply: ({ output }) => items(output).flatMap(messagesOf),
  meter: (body) => ({
    extractor: ['openai', 'responses'],
    flavors: ['responses'],
    body,
    units: {
      web_searches: items(body.output).filter(isSearch).length,
      storage_searches: items(body.output).filter(({ type }) => type === 'file_search_call').length,
    },
  }),
}
