import { camelCase } from '../../../base/values/names'
import { mapKeys } from '../../../base/values/records'
import type { AiSdkModel, JudgeRequest } from '../../../model/judge-model'
import { base64Of, type Media } from '../../../model/media'
import { currentStep } from '../../../observe/step'
import { at, count } from '../../../observe/wire/fields'
import { CUT_OFF, REFUSAL, type RawReply } from '../endpoint'

/** What versions 2 to 4 of the SDK's provider specification give. */
interface Generated {
  content: { type: string; text?: string }[]
  finishReason: string | { unified: string }
  usage?: Record<string, unknown>
}

/** Through the provider specification, so that the `ai` package need not be installed. */
export async function askAiSdk(
  model: AiSdkModel,
  { system, parts, schema, settings, headers, signal }: JudgeRequest,
): Promise<RawReply> {
  const dataOf = (media: Media): unknown => {
    const data = base64Of(media)
    if (/^v[23]$/.test(model.specificationVersion)) return data ?? new URL(media.data)
    return data === undefined ? { type: 'url', url: new URL(media.data) } : { type: 'data', data }
  }
  const content = parts.map((part) => (part.type === 'text' ? part : { ...part, data: dataOf(part) }))
  const options = {
    prompt: [
      { role: 'system', content: system },
      { role: 'user', content },
    ],
    responseFormat: { type: 'json', name: 'judgement', schema },
    abortSignal: signal,
    headers,
    ...mapKeys(settings, (key) => (key === 'max_tokens' ? 'maxOutputTokens' : camelCase(key))),
  }
  const {
    content: blocks,
    finishReason,
    usage = {},
  } = (await model.doGenerate(options as never)) as Generated
  currentStep()?.options.onJudgeCall?.({
    model: model.modelId,
    inputTokens: count(at(usage, 'inputTokens', 'total') ?? usage.inputTokens),
    outputTokens: count(at(usage, 'outputTokens', 'total') ?? usage.outputTokens),
    cacheReadTokens: count(at(usage, 'inputTokens', 'cacheRead') ?? usage.cachedInputTokens),
  })
  const ending = typeof finishReason === 'string' ? finishReason : finishReason.unified
  return {
    text: blocks.map(({ type, text = '' }) => (type === 'text' ? text : '')).join(''),
    fault: ending === 'content-filter' ? REFUSAL : ending === 'length' ? CUT_OFF : undefined,
  }
}
