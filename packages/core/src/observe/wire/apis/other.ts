import { isRecord } from '../../../base/values/json'
import { at, count, hasMessages, hasModel, merged, message, string } from '../fields'
import type { Api, Fields, Meter, RequestHead } from '../types'
import { isOllamaPort, ollamaMeter } from './ollama'

const has =
  (...keys: string[]) =>
  (body: Fields): boolean =>
    keys.some((key) => key in body)
const hasModelAnd =
  (...keys: string[]) =>
  (body: Fields): boolean =>
    hasModel(body) && has(...keys)(body)
const isVersioned = ({ url }: RequestHead, body: Fields): boolean =>
  url.pathname.includes('/openai/deployments/') || (hasModel(body) && /\/v\d\//.test(url.pathname))
const isOpenAiPath = ({ url }: RequestHead): boolean => /^\/v1\/|\/openai\//.test(url.pathname)
/** Azure has the model in the path, and OpenAI has a default for some. */
const isLikeOpenAi = (request: RequestHead, body: Fields): boolean =>
  isVersioned(request, body) || (isOpenAiPath(request) && request.headers.has('authorization'))

const LISTS = ['data', 'embeddings', 'embedding', 'predictions']

function meter(body: Fields): Meter {
  if ('prompt_eval_count' in body || 'total_duration' in body) return ollamaMeter(body)
  if (at(body, 'meta', 'billed_units', 'output_tokens') != null)
    return { extractor: ['cohere', 'default'], body: { usage: at(body, 'meta') } }
  if (at(body, 'meta', 'billed_units')) return { extractor: ['cohere', 'embeddings'], body }
  if (body.usageMetadata) return { extractor: ['google', 'default'], body }
  // A transcription's tokens have the names of those of the realtime API.
  if (at(body, 'usage', 'input_token_details'))
    return { extractor: ['openai', 'realtime'], body: { response: body } }
  if (at(body, 'usage', 'seconds') != null) return { extractor: ['openai', 'live'], body }
  if (at(body, 'usage', 'input_tokens_details', 'text_tokens') != null)
    return { extractor: ['openai', 'images'], body }
  if (at(body, 'usage', 'input_tokens') != null) return { extractor: ['openai', 'responses'], body }
  if (at(body, 'usage', 'completion_tokens') != null) return { extractor: ['openai', 'chat'], body }
  const tokens = ['prompt_tokens', 'total_tokens', 'tokens'].map((key) => count(at(body, 'usage', key)))
  const usage = { prompt_tokens: tokens.find((each) => each !== undefined) }
  return { extractor: ['openai', 'embeddings'], body: { usage } }
}

/** What holds no conversation, and paths that serve a model of any family, whose reply tells which. */
export const other: Api = {
  routes: [
    { path: /\/api\/embed(?:dings)?$/, accepts: hasModelAnd('input', 'prompt'), isSure: isOllamaPort },
    { path: /\/(?:embeddings|moderations)$/, accepts: has('input'), isSure: isLikeOpenAi },
    { path: /\/images\/(?:generations|edits)$/, accepts: has('prompt'), isSure: isLikeOpenAi },
    { path: /\/images\/variations$/, accepts: has('image'), isSure: isLikeOpenAi },
    { path: /\/audio\/speech$/, accepts: hasModelAnd('input') },
    {
      path: /\/audio\/(?:transcriptions|translations)$/,
      accepts: has('file', 'file_url'),
      isSure: isLikeOpenAi,
    },
    {
      path: /\/rerank$/,
      accepts: (body) => 'query' in body && has('documents', 'texts')(body),
      isSure: isVersioned,
    },
    { path: /\/v[12]\/embed$/, accepts: hasModelAnd('texts', 'images', 'inputs') },
    { path: /\/v1\/messages\/count_tokens$/, accepts: hasMessages },
    { path: /\/v1\/responses\/input_tokens$/, accepts: hasModel },
    { path: /:(?:embedContent|batchEmbedContents)$/, accepts: has('content', 'requests') },
    { path: /:countTokens$/, accepts: has('contents', 'generateContentRequest') },
    {
      path: /\/models\/[^/]+:predict(?:LongRunning)?$/,
      // TensorFlow Serving has the same path and body for a model of the app's own.
      accepts: (body, { headers, url }) =>
        'instances' in body &&
        (headers.has('x-goog-api-key') || /\/(?:v1beta|publishers)/.test(url.pathname)),
    },
    { path: /:(?:rawPredict|streamRawPredict)$/, accepts: () => true },
    {
      path: /\/model\/.+\/invoke(?:-with-response-stream)?$/,
      accepts: () => true,
      isSure: ({ headers, url }, body) =>
        headers.has('x-amz-date') ||
        'anthropic_version' in body ||
        /\/model\/[^/]+\.[^/]+\//.test(url.pathname),
    },
    { path: /\/ai\/(?:embedding|image)-model$/, accepts: has('values', 'prompt') },
  ],
  messages(body) {
    const asked = [
      body.input ?? body.prompt ?? body.query ?? body.texts ?? body.values ?? body.message,
    ].flat()
    return message('user', asked.map(string))
  },
  owns: (event) =>
    Array.isArray(at(event, 'embeddings', 'float') ?? event.embeddings ?? event.embedding) ||
    (typeof event.text === 'string' && isRecord(event.usage)) ||
    event.object === 'list' ||
    (Array.isArray(event.data) && ('created' in event || isRecord(event.usage))) ||
    (Array.isArray(event.results) && (hasModel(event) || isRecord(event.meta))),
  isLast: ({ type, event_type, ...event }) =>
    /\.(?:done|completed)$/.test(string(type)) ||
    event_type === 'stream-end' ||
    'amazon-bedrock-invocationMetrics' in event,
  assemble: merged,
  hasAnswer: (body) => !LISTS.some((key) => Array.isArray(body[key]) && body[key].length === 0),
  reply: (body) => message('assistant', string(body.text ?? body.generation)),
  meter,
}
