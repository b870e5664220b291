import { tryParseJson } from '../../base/values/json'
import { APIS } from './apis'
import { fields } from './fields'
import type { Api, Fields, RequestHead, Route, WireRequest } from './types'

type UrlPatterns = readonly (string | RegExp)[]

/**
 * Hosts that serve models and nothing of an app's. The price library's patterns would not do: they take
 * in all of `googleapis.com` and hosts that run people's own code, and loading them takes a while.
 */
const PROVIDER_HOST = new RegExp(
  `(?:^|\\.)(?:${[
    'api.(?:openai|anthropic|cohere|deepseek|groq|voyageai|githubcopilot|minimaxi?|deepinfra).com',
    'api.(?:x|z|mistral|cohere|cerebras|fireworks|perplexity|together|moonshot|novita|arcee|meta|jina|sambanova).ai',
    'api.(?:together.xyz|moonshot.cn|minimax.io|avian.io)',
    '(?:generativelanguage|(?:[\\w-]+-)?aiplatform).googleapis.com',
    'bedrock-runtime(?:-fips)?.[\\w-]+.amazonaws.com',
    '(?:openai|services.ai|models.ai).azure.com',
    'openrouter.ai|ai-gateway.vercel.sh|router.huggingface.co|inference.baseten.co|open.bigmodel.cn|ollama.com',
  ]
    .join('|')
    .replaceAll('.', '\\.')})$`,
)

const TELEMETRY = /\/v1\/traces\/ingest$/
const FREE = new RegExp(
  `(?:${[
    '/count[_-]tokens(?::rawPredict)?|/input_tokens|:countTokens|:computeTokens|/(?:de)?tokenize',
    '/files|/uploads(?:/[^/]+/(?:parts|complete))?|/file_batches|/vector_stores|/cancel',
    '/assistants(?:/[^/]+)?|/threads(?:/[^/]+/messages)?|/conversations/[^/]+/items',
  ].join('|')})$`,
)

/** Whatever the body, these are too much a provider's to be sent under --replay on trust. The second is Databricks' and SageMaker's. */
const MAY_BE_ANY_API = /\/chat\/completions$|endpoints\/[^/]+\/invocations$/

const pathOf = (url: URL): string => url.pathname.replace(/\/$/, '')

/** A report to the provider, whose reply nobody reads. A replay can answer it with an empty success. */
export function isTelemetry(url: URL): boolean {
  return TELEMETRY.test(pathOf(url))
}

/** A call to a provider that runs no model and costs nothing. It is still recorded and replayed. */
export function isFree(url: URL): boolean {
  // At Mistral, the same path runs a model.
  const makesConversation = url.hostname.endsWith('openai.com') && pathOf(url).endsWith('/conversations')
  return FREE.test(pathOf(url)) || makesConversation || isTelemetry(url)
}

export function routeOf(url: URL): { api: Api; route: Route } | undefined {
  const path = pathOf(url)
  for (const api of APIS) for (const route of api.routes) if (route.path.test(path)) return { api, route }
  return undefined
}

function isKnownAddress(url: URL, extraUrls: UrlPatterns): boolean {
  const isListed = (pattern: string | RegExp): boolean =>
    typeof pattern === 'string' ? url.href.includes(pattern) : url.href.search(pattern) >= 0
  return PROVIDER_HOST.test(url.hostname) || extraUrls.some(isListed)
}

/** Whether the body is worth reading. */
export function mayBeModelCall({ method, url }: RequestHead, extraUrls: UrlPatterns = []): boolean {
  return (
    method.toUpperCase() === 'POST' &&
    (isKnownAddress(url, extraUrls) || !!routeOf(url) || MAY_BE_ANY_API.test(pathOf(url)))
  )
}

/** A request's JSON, or the fields of its form, where a file has no value. */
export function fieldsOfRequest({ headers, body }: WireRequest): Fields {
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(headers.get('content-type') ?? '')?.[1]
  if (!boundary) return fields(tryParseJson(body.toString()))
  const parts = body.toString('latin1').split(`--${boundary}`)
  return Object.fromEntries(
    parts.flatMap((part) => {
      const valueAt = part.indexOf('\r\n\r\n') + 4
      const head = part.slice(0, valueAt)
      const name = /\bname="?([^";\r[]+)/.exec(head)?.[1]
      const value = head.includes('filename') ? '' : part.slice(valueAt, -2)
      return name ? [[name, Buffer.from(value, 'latin1').toString()]] : []
    }),
  )
}

/** Not the AI SDK at large, whose hooks also call the app's own `/api/chat`. */
const MODEL_CLIENT = /^(?:Azure)?OpenAI\/|^Anthropic|^Agents\/|\bai-sdk\/(?:openai|anthropic)|^ollama-js/

function certaintyOf(request: RequestHead, body: Fields): 'sure' | 'likely' | false {
  const route = routeOf(request.url)?.route
  // A compressed body cannot be checked.
  if (!route?.accepts(body, request))
    return (MAY_BE_ANY_API.test(pathOf(request.url)) || request.headers.has('content-encoding')) && 'likely'
  const isModelClient = MODEL_CLIENT.test(request.headers.get('user-agent') ?? '')
  return isModelClient || (route.isSure?.(request, body) ?? true) ? 'sure' : 'likely'
}

/** `'likely'` is a request that an app's own API could take too: `isModelReply` of `readCall` decides. */
export function isModelCall(request: WireRequest, extraUrls: UrlPatterns = []): 'sure' | 'likely' | false {
  if (!mayBeModelCall(request, extraUrls)) return false
  return isKnownAddress(request.url, extraUrls) ? 'sure' : certaintyOf(request, fieldsOfRequest(request))
}
