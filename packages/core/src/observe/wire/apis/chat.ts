import { grouped } from '../../../base/values/records'
import {
  at,
  count,
  fields,
  hasMessages,
  hasModel,
  items,
  joined,
  merged,
  message,
  string,
  textOf,
  toolCall,
  toolResult,
} from '../fields'
import type { Api, Fields, Message, WireToolCall } from '../types'

function callOf(call: Fields): WireToolCall {
  const { name, arguments: text, input } = fields(call.function ?? call.custom)
  return toolCall(call.id, name, text ?? input)
}

/** Ollama and Cohere write their messages this way too. */
export function chatMessage(source: Fields): Message[] {
  const { role, content, refusal, audio, tool_calls, function_call } = source
  if (role === 'tool' || role === 'function')
    return [toolResult(source.tool_call_id, source.name ?? source.tool_name, content)]
  const calls = [...items(tool_calls), ...items([function_call]).map((each) => ({ function: each }))]
  const images = Array.isArray(source.images) ? source.images.map(() => '[image]') : []
  return message(role, [textOf(content ?? refusal ?? at(audio, 'transcript')), ...images], calls.map(callOf))
}

export function chatMessages({ system, messages, prompt }: Fields): Message[] {
  return [...message('system', system), ...items(messages).flatMap(chatMessage), ...message('user', prompt)]
}

function assembleCall(pieces: Fields[]): Fields {
  const functions = pieces.map((piece) => piece.function ?? piece.custom)
  const text = joined(functions, 'arguments') || joined(functions, 'input')
  return { id: merged(pieces).id, function: { ...merged(functions), arguments: text || undefined } }
}

export function assembleCalls(pieces: readonly Fields[]): Fields[] {
  // Some servers give every call the index 0, or none, so a new id starts a new call too.
  const latest = new Map<unknown, unknown>()
  const calls = grouped(pieces, ({ index, id }) => {
    if (id) latest.set(index, `${count(index)} ${string(id)}`)
    return latest.get(index) ?? index
  })
  return calls.map(assembleCall)
}

function assembleChoice(pieces: Fields[]): Fields {
  const deltas = pieces.map(({ delta, message }) => fields(delta ?? message))
  const legacy = items(deltas.map((delta) => delta.function_call)).map((each) => ({ function: each }))
  const content = deltas.map((delta) => textOf(delta.content ?? delta.refusal)).join('')
  const calls = assembleCalls([...deltas.flatMap((delta) => items(delta.tool_calls)), ...legacy])
  return { ...merged(pieces), message: { content: content || joined(pieces, 'text'), tool_calls: calls } }
}

/** xAI leaves reasoning out of the completion's tokens, which shows in the total behind any gateway. */
function countsReasoningApart(usage: Fields): boolean {
  const reasoning = count(at(usage, 'completion_tokens_details', 'reasoning_tokens')) ?? 0
  const others = (count(usage.prompt_tokens) ?? 0) + (count(usage.completion_tokens) ?? 0)
  return reasoning > 0 && usage.total_tokens === others + reasoning
}

/** OpenAI's chat and text completions, which most other servers speak too. */
export const chat: Api = {
  routes: [
    { path: /\/chat\/completions$/, accepts: hasMessages },
    {
      path: /\/completions$/,
      accepts: (body) => 'prompt' in body,
      isSure: ({ url }, body) => hasModel(body) && /\/(?:v1|fim)\/completions/.test(url.pathname),
    },
  ],
  messages: chatMessages,
  forcedTool: (body) => at(body, 'tool_choice', 'function', 'name') ?? at(body, 'function_call', 'name'),
  owns: ({ choices }) => Array.isArray(choices),
  isLast: ({ choices }) => items(choices).some((choice) => choice.finish_reason),
  assemble: (events) => ({
    ...merged(events),
    usage: merged(events.map((event) => event.usage ?? at(event, 'x_groq', 'usage'))),
    choices: grouped(
      events.flatMap((event) => items(event.choices)),
      (choice) => choice.index ?? 0,
    ).map(assembleChoice),
  }),
  hasAnswer: ({ choices }) =>
    items(choices).some(
      ({ message, text, finish_reason: ending }) =>
        text != null ||
        (!!message &&
          (!!ending || Object.entries(message).some(([key, value]) => key !== 'role' && value != null))),
    ) && !items(choices).some((choice) => choice.error || choice.finish_reason === 'error'),
  reply: ({ choices }) =>
    items(choices).flatMap(({ text, message }) =>
      chatMessage({ content: text, ...fields(message), role: 'assistant' }),
    ),
  meter: (body) => ({
    extractor: [countsReasoningApart(fields(body.usage)) ? 'x-ai' : 'openai', 'chat'],
    flavors: ['chat', 'default'],
    body,
    isLocal: body.system_fingerprint === 'fp_ollama',
  }),
}
