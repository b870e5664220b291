import { unescape } from 'node:querystring'
import { withoutEmpty } from '../../base/values/records'
import { CONVERSATIONS, other } from './apis'
import { at, count, string } from './fields'
import { readFrames, type Frames } from './frames'
import { fieldsOfRequest, isFree, routeOf } from './recognize'
import type { Api, Fields, Meter, WireCall, WireRequest, WireResponse } from './types'
import { usageOfReply } from './usage'

/** The API that the path names has the first say, but a gateway may answer in another's format. */
function apiOfReply({ events }: Frames, expected?: Api): Api | undefined {
  const candidates = expected && expected !== other ? [expected, ...CONVERSATIONS] : CONVERSATIONS
  return candidates.find((api) => events.some((event) => api.owns(event)))
}

function hasEnded({ events, isDone }: Frames, api: Api): boolean {
  return !!isDone || events.some((event) => api.isLast(event))
}

/** For an SDK that hangs up as soon as it has seen the last event. */
export function hasStreamEnded(bytes: Buffer, contentType: string): boolean {
  const frames = readFrames(bytes, contentType)
  return frames.isStream && !frames.isBroken && hasEnded(frames, apiOfReply(frames) ?? other)
}

function isFailure({ error, type, object }: Fields): boolean {
  return !!error || type === 'error' || type === 'response.failed' || object === 'error'
}

function modelOf({ url, headers }: WireRequest, asked: Fields, body: Fields): string | undefined {
  const path = unescape(url.pathname)
  const names = [
    // Bedrock's price depends on the region in its name for the model, which the reply leaves out.
    /\/model\/(.+)\/(?:converse|invoke)[\w-]*$/.exec(path)?.[1],
    body.model,
    body.modelVersion,
    asked.model,
    /\/models\/([^/]+):\w+$/.exec(path)?.[1],
    /\/deployments\/([^/]+)/.exec(path)?.[1],
    headers.get('ai-language-model-id') ?? headers.get('ai-model-id'),
  ]
  return names.map(string).find(Boolean)
}

/** Bedrock's `invoke` counts tokens beside the body, whose format is the model's own. */
function meterOfInvoke({ headers }: WireResponse, { events }: Frames): Meter | undefined {
  const read = (side: string): number | undefined => {
    const header = headers.get(`x-amzn-bedrock-${side}-token-count`)
    return header
      ? Number(header)
      : count(at(events.at(-1), 'amazon-bedrock-invocationMetrics', `${side}TokenCount`))
  }
  const usage = { inputTokens: read('input'), outputTokens: read('output') ?? 0 }
  return usage.inputTokens === undefined ? undefined : { extractor: ['aws', 'default'], body: { usage } }
}

/** All that a request and its reply tell. It takes any bytes. */
export function readCall(request: WireRequest, response: WireResponse): WireCall {
  const { url } = request
  const asked = fieldsOfRequest(request)
  const frames = readFrames(response.bytes, response.headers.get('content-type') ?? '')
  const { events, isStream, isBroken } = frames
  const expected = routeOf(url)?.api
  const found = apiOfReply(frames, expected)
  const api = found ?? expected ?? other
  const body = isStream ? api.assemble(events) : (events[0] ?? {})
  const model = modelOf(request, asked, body)
  const invoked = found ? undefined : meterOfInvoke(response, frames)

  const isOk = response.status >= 200 && response.status < 300
  const isReadable = isOk && (!!found || api === other)
  // A list that parses is complete, and of a stream that is unknown to us, only its server knows the end.
  const needsLastEvent = isStream && (api !== other || (!!expected && !frames.isList))
  const isFinal = !needsLastEvent || hasEnded(frames, api)
  const isIntact = response.bytes.length > 0 && !isBroken && ![...events, body].some(isFailure)
  const isExpected =
    expected && expected !== other ? found === expected : !!(found ?? invoked) || other.owns(body)
  return withoutEmpty({
    model,
    isModelReply: isOk && isExpected,
    isWhole: isReadable && isIntact && isFinal && api.hasAnswer(body),
    messages: api.messages(asked),
    reply: isReadable ? api.reply(body) : [],
    usage:
      isReadable && !isFree(url)
        ? usageOfReply(invoked ?? api.meter(body), url, model ?? '', isFinal)
        : undefined,
    forcedTool: string(api.forcedTool?.(asked)) || undefined,
  })
}
