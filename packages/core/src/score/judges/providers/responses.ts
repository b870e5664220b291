import type * as Sdk from 'openai'
import type { JudgeRequest } from '../../../model/judge-model'
import type { Part } from '../../../model/media'
import { CUT_OFF, REFUSAL, type Endpoint, type RawReply } from '../endpoint'
import { openAIClient } from './openai'

function toContent(part: Part): Sdk.OpenAI.Responses.ResponseInputContent {
  if (part.type === 'text') return { type: 'input_text', text: part.text }
  if (part.mediaType.startsWith('image/'))
    return { type: 'input_image', image_url: part.data, detail: 'auto' }
  return part.data.startsWith('data:')
    ? { type: 'input_file', file_data: part.data, filename: part.filename ?? 'document.pdf' }
    : { type: 'input_file', file_url: part.data }
}

export async function askResponses(endpoint: Endpoint, request: JudgeRequest): Promise<RawReply> {
  const { system, parts, schema, signal } = request
  const { text: textConfig, ...settings } = request.settings
  const client = await openAIClient(endpoint, request)
  const reply = await client.responses.create(
    {
      model: endpoint.model,
      instructions: system,
      input: [{ role: 'user', content: parts.map(toContent) }],
      text: {
        format: { type: 'json_schema', name: 'judgement', strict: true, schema },
        ...(textConfig as object),
      },
      // Unlike the chat API, this one keeps what it is sent unless told not to.
      store: false,
      ...settings,
    },
    { signal },
  )
  const blocks = ((reply.output as typeof reply.output | undefined) ?? []).flatMap((item) =>
    item.type === 'message' ? item.content : [],
  )
  const ending = reply.incomplete_details?.reason
  const isRefusal = ending === 'content_filter' || blocks.some(({ type }) => type === 'refusal')
  return {
    text: blocks.map((block) => (block.type === 'refusal' ? block.refusal : block.text)).join(''),
    fault: isRefusal ? REFUSAL : ending ? CUT_OFF : undefined,
  }
}
