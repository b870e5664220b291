import * as z from 'zod'
import { tryParseJson } from '../../base/values/json'
import type { JudgeModel, JudgeRequest } from '../../model/judge-model'
import { toParts, type Media } from '../../model/media'
import { currentStep } from '../../observe/step'
import { callModel, refuseReply } from './call-model'
import { endpointOf, modelName, type RawReply } from './endpoint'
import { askAiSdk } from './providers/ai-sdk'
import { askAnthropic } from './providers/anthropic'
import { askOpenAI } from './providers/openai'
import { askResponses } from './providers/responses'
import { translateSettings } from './providers/settings'
import { fenced, liftImages, systemPrompt, type Question, type Sections } from './question'

export interface Asking {
  model: JudgeModel
  settings?: Record<string, unknown>
  /** The keys of `settings` that are not to be translated. */
  verbatim?: string[]
  headers?: Record<string, string>
  media?: Record<string, Media>
  signal: AbortSignal
}

const ASK_BY_API = { chat: askOpenAI, responses: askResponses, messages: askAnthropic }

/** The one way in which a model is asked for a judgement. It gives a reply that fits the question, or throws. */
export async function ask<Reply>(
  question: Question<Reply>,
  sections: Sections,
  { model, settings = {}, verbatim = [], headers, media, signal }: Asking,
): Promise<Reply> {
  const { sections: texts, media: images } = liftImages(sections)
  const prompt = fenced(texts)
  const request = {
    system: systemPrompt(question),
    prompt,
    parts: toParts(prompt, { ...media, ...images }),
    schema: question.schema,
    settings,
    headers,
    signal,
  }
  const raw = await callModel(model, () => send(model, request, verbatim))
  const outcome = read(raw, question)
  return 'reply' in outcome ? outcome.reply : refuseReply(model, outcome.fault, raw.text)
}

async function send(model: JudgeModel, request: JudgeRequest, verbatim: string[]): Promise<RawReply> {
  if (typeof model === 'function') {
    const reply = await model(request)
    currentStep()?.options.onJudgeCall?.({ model: modelName(model) })
    return { text: typeof reply === 'string' ? reply : (JSON.stringify(reply) ?? '') }
  }
  const endpoint = endpointOf(model)
  if (!endpoint) return askAiSdk(model as Parameters<typeof askAiSdk>[0], request)
  const settings = translateSettings(request.settings, endpoint, verbatim)
  return ASK_BY_API[endpoint.provider.api](endpoint, { ...request, settings })
}

function read<Reply>(
  { text, fault }: RawReply,
  { schema, faultOf }: Question<Reply>,
): { reply: Reply } | { fault: string } {
  if (fault) return { fault }
  if (text.trim() === '') return { fault: 'is empty' }
  const json = jsonIn(text)
  if (json === undefined) return { fault: 'is not JSON' }
  // More keys than were asked for do no harm.
  const lenient = JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (key === 'additionalProperties' ? true : value)),
  ) as typeof schema
  const [issue] = z.fromJSONSchema(lenient).safeParse(json).error?.issues ?? []
  const problem = issue
    ? `does not fit the schema, at "${issue.path.join('.')}": ${issue.message}`
    : faultOf?.(json as Reply)
  return problem ? { fault: problem } : { reply: json as Reply }
}

/**
 * A server that ignores the schema may let a model use a code block, or think aloud first. Some chat templates
 * write the opening `<think>` themselves, and the thoughts or the JSON may quote the closing one.
 */
function jsonIn(text: string): unknown {
  const starts = [0, ...Array.from(text.matchAll(/<\/think>/g), (tag) => tag.index + tag[0].length)]
  for (const start of starts) {
    const json = tryParseJson(
      text
        .slice(start)
        .trim()
        .replace(/^```(?:json)?([^]*)```$/i, '$1'),
    )
    if (json !== undefined) return json
  }
  return undefined
}
