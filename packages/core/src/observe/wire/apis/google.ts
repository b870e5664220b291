import { grouped } from '../../../base/values/records'
import { isRecord } from '../../../base/values/json'
import { at, fields, items, merged, message, string, toolCall, toolResult, turn } from '../fields'
import type { Api, Fields, Message, WireToolCall } from '../types'

const CODE_TOOL = 'code_execution'

function callsOf(part: Fields): WireToolCall[] {
  const [call, code] = [part.functionCall ?? part.function_call, part.executableCode]
  if (isRecord(code)) return [toolCall(code.id, CODE_TOOL, { language: code.language, code: code.code })]
  return isRecord(call) ? [toolCall(call.id, call.name, call.args)] : []
}

function resultsOf(part: Fields): Message[] {
  const [result, ran] = [part.functionResponse ?? part.function_response, part.codeExecutionResult]
  if (isRecord(ran)) return [toolResult(ran.id, CODE_TOOL, ran.output, ran.outcome !== 'OUTCOME_OK')]
  if (!isRecord(result)) return []
  // The API takes only an object, so clients wrap what the tool gave.
  const response = fields(result.response)
  const wrapper = /^(?:name,)?(output|result|content|error)$/.exec(Object.keys(response).join())?.[1]
  return [toolResult(result.id, result.name, wrapper ? response[wrapper] : response, wrapper === 'error')]
}

function textOfPart(part: Fields): string {
  const media = part.inlineData ?? part.inline_data ?? part.fileData ?? part.file_data
  if (!isRecord(media)) return part.thought ? '' : string(part.text)
  return `[${/^(?:image|audio|video)/.exec(string(media.mimeType ?? media.mime_type))?.[0] ?? 'file'}]`
}

function messagesOf(role: unknown, content: unknown): Message[] {
  const parts = items([at(content, 'parts')].flat())
  return turn(role, parts.map(textOfPart).join(''), parts.flatMap(callsOf), parts.flatMap(resultsOf))
}

function searchesOf({ candidates }: Fields): string[] {
  return items(candidates).flatMap((each) =>
    [at(each, 'groundingMetadata', 'webSearchQueries')].flat().map(string).filter(Boolean),
  )
}

/** Up to Gemini 2.5 a prompt that searched is billed once, and since then each search is. */
export function billedSearches(model: unknown, searches: number): number {
  return /gemini-[12]\./.test(string(model)) ? Math.min(searches, 1) : searches
}

const isBlocked = (body: Fields): boolean => !!at(body, 'promptFeedback', 'blockReason')

/** Gemini's `generateContent`. */
export const google: Api = {
  routes: [{ path: /:(?:generateContent|streamGenerateContent)$/, accepts: (body) => 'contents' in body }],
  messages: (body) => [
    ...messagesOf('system', body.systemInstruction ?? body.system_instruction),
    ...message('user', string(body.contents)),
    ...items([body.contents].flat()).flatMap((content) => messagesOf(content.role, content)),
  ],
  forcedTool(body) {
    const { mode, allowedFunctionNames: names } = fields(at(body, 'toolConfig', 'functionCallingConfig'))
    return mode === 'ANY' && Array.isArray(names) && names.length === 1 && string(names[0])
  },
  owns: (event) => Array.isArray(event.candidates) || isBlocked(event),
  isLast: (event) => isBlocked(event) || items(event.candidates).some((each) => each.finishReason),
  assemble: (events) => ({
    ...merged(events),
    usageMetadata: merged(events.map((event) => event.usageMetadata)),
    candidates: grouped(
      events.flatMap((event) => items(event.candidates)),
      (candidate) => candidate.index ?? 0,
    ).map((pieces) => ({
      ...merged(pieces),
      content: { parts: pieces.flatMap((piece) => items(at(piece, 'content', 'parts'))) },
    })),
  }),
  hasAnswer: (body) => items(body.candidates).length > 0 || isBlocked(body),
  reply: ({ candidates }) => items(candidates).flatMap(({ content }) => messagesOf('model', content)),
  meter: (body) => ({
    extractor: ['google', 'default'],
    body,
    units: { web_searches: billedSearches(body.modelVersion, searchesOf(body).length) },
  }),
}
