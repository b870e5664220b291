import { UsageError } from '../../base/usage-error'
import { hashJson } from '../../base/values/identity'
import type { EmbeddingModel } from '../../model/embedding-model'
import type { JudgeModel } from '../../model/judge-model'
import { providerOf, PROVIDERS, type Provider } from '../../model/judge-providers'

export type AnyModel = JudgeModel | EmbeddingModel

/** A model's reply, not yet read. `fault` says how it ended, if badly. */
export interface RawReply {
  text: string
  fault?: string
}

export const REFUSAL = 'is a refusal'
export const CUT_OFF = 'was cut off. Raise its token limit with modelSettings'

/** It is part of an evaluator's version, so it leaves out what differs between machines. */
export function modelName(model: AnyModel): string {
  if (typeof model === 'string') return model
  if (typeof model === 'function')
    return `function:${model.name}:${hashJson(String(model).replace(/\s/g, '')).slice(0, 6)}`
  return 'specificationVersion' in model ? `${model.provider}:${model.modelId}` : model.model
}

export interface Endpoint {
  provider: Provider
  model: string
  /** Absent if the SDK knows it, or if one is needed and none is set. */
  baseURL: string | undefined
  /** Absent if one is needed and none is set. */
  apiKey: string | undefined
  /** The server is not the SDK's maker's, so it must get nothing that the SDK takes from the environment. */
  isOwn: boolean
}

const variable = (name: string): string | undefined => process.env[name] || undefined

export function endpointOf(given: AnyModel): Endpoint | undefined {
  const hosted = typeof given === 'string' ? { model: given } : given
  if (typeof hosted === 'function' || 'specificationVersion' in hosted) return undefined
  const provider = providerOf(hosted.model)
  if (!provider) {
    throw new UsageError(
      'NO_JUDGE',
      `The judge ${hosted.model} cannot be called: of Pydantic's gateway, only the OpenAI and Anthropic routes can. Name another model, or pass one of the AI SDK.`,
    )
  }
  const chosenURL = hosted.baseURL ?? variable(provider.urlVariable)
  // The provider's key is not for a server that only this judge names, and a local one needs none.
  const key =
    hosted.apiKey ?? (hosted.baseURL ? undefined : provider.keyVariables.map(variable).find(Boolean))
  const usualURL = typeof provider.baseURL === 'function' ? provider.baseURL(key ?? '') : provider.baseURL
  const baseURL = withPath(chosenURL ?? usualURL, provider.path)
  const isDeepSeek = baseURL && `${baseURL}/`.startsWith(`${PROVIDERS.deepseek.baseURL}/`)
  return {
    provider: isDeepSeek ? { ...provider, refusesSchema: true } : provider,
    model: hosted.model.slice(hosted.model.indexOf(':') + 1),
    baseURL,
    apiKey: key ?? (chosenURL || provider.needsNoKey ? 'no-key-was-given' : undefined),
    isOwn: !!hosted.baseURL || !provider.ownsSdk,
  }
}

function withPath(url: string | undefined, path: string | undefined): string | undefined {
  if (!url || !path) return url
  const bare = url.replace(/\/+$/, '')
  return bare.endsWith(path) || bare.endsWith('/v1') ? bare : bare + path
}
