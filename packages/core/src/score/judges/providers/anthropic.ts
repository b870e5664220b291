import type * as Sdk from '@anthropic-ai/sdk'
import type { JudgeRequest } from '../../../model/judge-model'
import { base64Of, type Part } from '../../../model/media'
import { CUT_OFF, REFUSAL, type Endpoint, type RawReply } from '../endpoint'
import { clientOptions } from './client-options'
import { textOf } from './replies'

/** The API requires a limit. */
const MAX_TOKENS = 8192
/** By `stop_reason`. After any other, the text is read for what it is. */
const FAULTS: Record<string, string> = {
  refusal: REFUSAL,
  max_tokens: CUT_OFF,
  model_context_window_exceeded:
    "was cut off, as the model's context window is full. Judge less text, or use a larger model",
  tool_use: 'is a call of a tool, which a judge cannot make',
  pause_turn: 'was paused by the server before its end',
}

function toContent(part: Part): Sdk.Anthropic.ContentBlockParam {
  if (part.type === 'text') return part
  const data = base64Of(part)
  const source =
    data === undefined
      ? { type: 'url', url: part.data }
      : { type: 'base64', media_type: part.mediaType, data }
  return {
    type: part.mediaType.startsWith('image/') ? 'image' : 'document',
    source,
  } as Sdk.Anthropic.ContentBlockParam
}

export async function askAnthropic(endpoint: Endpoint, request: JudgeRequest): Promise<RawReply> {
  const { system, parts, schema, signal } = request
  const { output_config: outputConfig, ...settings } = request.settings
  const { Anthropic } = await import('@anthropic-ai/sdk')
  // The API refuses a block that is only white space, as between two images.
  const content = parts.filter((part) => part.type === 'file' || part.text.trim()).map(toContent)
  const key = endpoint.apiKey ?? ''
  const keyHeader: Record<string, string> = endpoint.provider.ownsSdk
    ? { 'x-api-key': key }
    : { authorization: `Bearer ${key}` }
  const client = new Anthropic({
    ...clientOptions(endpoint, request, keyHeader),
    authToken: null,
  })
  const reply = await client.messages.create(
    {
      model: endpoint.model,
      system,
      max_tokens: MAX_TOKENS,
      messages: [{ role: 'user', content }],
      output_config: { format: { type: 'json_schema', schema }, ...(outputConfig as object) },
      ...settings,
    },
    { signal },
  )
  return { text: textOf(reply.content), fault: FAULTS[reply.stop_reason ?? ''] }
}
