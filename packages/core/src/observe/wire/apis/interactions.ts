import { grouped, withoutEmpty } from '../../../base/values/records'
import { count, fields, items, joined, merged, message, string, toolCall, toolResult } from '../fields'
import type { Api, Fields, Message } from '../types'
import { billedSearches } from './google'

/** A step, a turn that holds steps, or a bare piece of content by `speaker`. */
function messagesOf(step: Fields, speaker: unknown): Message[] {
  const type = string(step.type)
  if (type.endsWith('_call'))
    return message('model', '', [toolCall(step.id, step.name ?? type.replace(/_call$/, ''), step.arguments)])
  if (type.endsWith('_result'))
    return [toolResult(step.call_id, step.name, step.result, step.is_error === true)]
  if (type === 'thought') return []
  return /_(?:in|out)put$/.test(type) ? message(type, step.content) : message(speaker, [step])
}

function inputOf(step: Fields): Message[] {
  if (!step.role) return messagesOf(step, 'user')
  const parts = items(step.content).flatMap((part) => messagesOf(part, step.role))
  return [...message(step.role, string(step.content)), ...parts]
}

function assembleStep(events: Fields[]): Fields {
  const start = merged(events.map((event) => event.step ?? event.content))
  const deltas = events.map((event) => fields(event.delta))
  const step = merged([...deltas, start, ...deltas.filter(({ type }) => type === start.type)])
  const text = joined(deltas, 'text')
  return {
    ...step,
    text,
    content: [...items(start.content), text],
    arguments: joined(deltas, 'arguments') || step.arguments,
  }
}

function byModality(list: unknown): Fields[] {
  return items(list).map((each) => ({
    modality: string(each.modality).toUpperCase(),
    tokenCount: each.tokens,
  }))
}

/** The price library has no extractor for this API, whose figures are those of `generateContent` by other names. */
function usageMetadataOf(usage: Fields): Fields {
  return withoutEmpty({
    promptTokenCount: usage.total_input_tokens,
    candidatesTokenCount: usage.total_output_tokens,
    thoughtsTokenCount: usage.total_thought_tokens,
    cachedContentTokenCount: usage.total_cached_tokens,
    toolUsePromptTokenCount: usage.total_tool_use_tokens,
    promptTokensDetails: byModality(usage.input_tokens_by_modality),
    candidatesTokensDetails: byModality(usage.output_tokens_by_modality),
    cacheTokensDetails: byModality(usage.cached_tokens_by_modality),
    toolUsePromptTokensDetails: byModality(usage.tool_use_tokens_by_modality),
  })
}

/** Gemini's Interactions API. */
export const interactions: Api = {
  routes: [
    {
      path: /\/v1(?:(?:alpha|beta)\d*)?\/(?:projects\/[^/]+\/locations\/[^/]+\/)?interactions$/,
      accepts: (body) => 'input' in body && !!(body.model ?? body.agent),
      isSure: ({ headers }) => headers.has('x-goog-api-key') || headers.has('x-goog-api-client'),
    },
  ],
  messages: ({ system_instruction, input }) => [
    ...message('system', system_instruction),
    ...message('user', string(input)),
    ...items([input].flat()).flatMap(inputOf),
  ],
  owns: ({ event_type, object, status, steps, outputs }) =>
    string(event_type).startsWith('interaction.') ||
    object === 'interaction' ||
    (!!status && Array.isArray(steps ?? outputs)),
  isLast: ({ event_type }) => /^interaction\.completed?$/.test(string(event_type)),
  assemble(events) {
    const body = merged(events.map((event) => event.interaction))
    const pieces = events.filter(({ event_type }) => /^(?:step|content)\./.test(string(event_type)))
    return pieces.length > 0
      ? { ...body, steps: grouped(pieces, ({ index }) => index).map(assembleStep) }
      : body
  },
  hasAnswer: ({ status, steps, outputs }) =>
    status === 'in_progress' ||
    (status !== 'failed' && status !== 'cancelled' && items(steps ?? outputs).length > 0),
  reply: ({ steps, outputs }) => items(steps ?? outputs).flatMap((step) => messagesOf(step, 'model')),
  meter({ model, usage }) {
    const searches = items(fields(usage).grounding_tool_count).find(({ type }) => type === 'google_search')
    return {
      extractor: ['google', 'default'],
      body: { usageMetadata: usageMetadataOf(fields(usage)) },
      units: { web_searches: billedSearches(model, count(searches?.count) ?? 0) },
    }
  },
}
