import type * as Sdk from 'openai'
import { UsageError } from '../../../base/usage-error'
import type { JudgeRequest } from '../../../model/judge-model'
import type { Part } from '../../../model/media'
import { CUT_OFF, REFUSAL, type Endpoint, type RawReply } from '../endpoint'
import { clientOptions } from './client-options'
import { textOf } from './replies'

function toContent(part: Part): Sdk.OpenAI.ChatCompletionContentPart {
  if (part.type === 'text') return part
  if (part.mediaType.startsWith('image/')) return { type: 'image_url', image_url: { url: part.data } }
  if (part.data.startsWith('data:'))
    return { type: 'file', file: { file_data: part.data, filename: part.filename ?? 'document.pdf' } }
  throw new UsageError(
    'NO_MEDIA',
    `OpenAI's chat API takes no PDF by URL, such as ${part.data}. Give the golden the file itself.`,
  )
}

export async function openAIClient(
  endpoint: Endpoint,
  request: Pick<JudgeRequest, 'headers'>,
): Promise<Sdk.OpenAI> {
  const { OpenAI } = await import('openai')
  return new OpenAI(clientOptions(endpoint, request, { authorization: `Bearer ${endpoint.apiKey}` }))
}

export async function askOpenAI(endpoint: Endpoint, request: JudgeRequest): Promise<RawReply> {
  const { system, prompt, parts, schema, settings, signal } = request
  const client = await openAIClient(endpoint, request)
  const { choices } = await client.chat.completions.create(
    {
      model: endpoint.model,
      messages: [
        { role: 'system', content: system },
        // Some compatible servers take only a string.
        { role: 'user', content: parts.some(({ type }) => type === 'file') ? parts.map(toContent) : prompt },
      ],
      // The system prompt has the schema too.
      response_format: endpoint.provider.refusesSchema
        ? { type: 'json_object' }
        : { type: 'json_schema', json_schema: { name: 'judgement', strict: true, schema } },
      ...settings,
    },
    { signal },
  )
  const { message, finish_reason: ending } = (choices as typeof choices | undefined)?.[0] ?? {}
  const fault =
    message?.refusal || ending === 'content_filter' ? REFUSAL : ending === 'length' ? CUT_OFF : undefined
  return { text: message?.refusal || textOf(message?.content), fault }
}
