import type { Part } from '../goldens/media'
import { rule } from '../model/option-rules'
import { hashJson } from '../values/identity'
import { isPlainObject, isRecord } from '../values/json'

/** What a judge is asked. */
export interface JudgeRequest {
  system: string
  /** The data under judgement as text, with images and PDFs as placeholders. */
  prompt: string
  /** The same, with the images and PDFs in place. */
  parts: Part[]
  /** The JSON Schema that the reply must fit. */
  schema: Record<string, unknown>
  /** The evaluator's `modelSettings`. */
  settings: Record<string, unknown>
  /** Their `extra_headers`. */
  headers?: Record<string, string>
  signal: AbortSignal
}

/** Gives the reply, as JSON text or as the object. */
export type JudgeFunction = (request: JudgeRequest) => unknown

/** A language model of the Vercel AI SDK. */
export interface AiSdkModel {
  readonly specificationVersion: string
  readonly provider: string
  readonly modelId: string
  doGenerate(options: never): PromiseLike<unknown>
}

export interface HostedModel {
  model: `${'openai' | 'anthropic'}:${string}`
  /** Default: the SDK's own, such as `OPENAI_BASE_URL` and `OPENAI_API_KEY`. */
  baseURL?: string
  apiKey?: string
}

export type JudgeModel = HostedModel['model'] | HostedModel | AiSdkModel | JudgeFunction

/** A model's reply, not yet read. `fault` is set if it ended badly. */
export interface RawReply {
  text: string
  fault?: 'refusal' | 'cut off'
}

const isHostedName = (value: unknown): boolean =>
  typeof value === 'string' && /^(?:openai|anthropic):\S/.test(value)

export const JUDGE_MODEL = rule(
  "'openai:MODEL', 'anthropic:MODEL', { model, baseURL, apiKey }, a model of the AI SDK 5 to 7, or a function",
  (value) =>
    typeof value === 'function' ||
    isHostedName(value) ||
    (isRecord(value) &&
      typeof value.doGenerate === 'function' &&
      /^v[234]$/.test(String(value.specificationVersion))) ||
    (isPlainObject(value) &&
      isHostedName(value.model) &&
      Object.keys(value).every((key) => /^(?:model|baseURL|apiKey)$/.test(key))),
)

/** It is part of an evaluator's version, so it leaves out what differs between machines. */
export function modelName(model: JudgeModel): string {
  if (typeof model === 'string') return model
  if (typeof model === 'function')
    return `function:${model.name}:${hashJson(String(model).replace(/\s/g, '')).slice(0, 6)}`
  return 'doGenerate' in model ? `${model.provider}:${model.modelId}` : model.model
}

export interface Endpoint {
  provider: 'openai' | 'anthropic'
  model: string
  baseURL: string | undefined
  /** Absent if one is needed and none is set. */
  apiKey: string | undefined
  /** The judge names its server itself, which must then get nothing from the environment. */
  isOwn: boolean
}

export function endpointOf(given: JudgeModel): Endpoint | undefined {
  const hosted = typeof given === 'string' ? { model: given } : given
  if (typeof hosted === 'function' || 'doGenerate' in hosted) return undefined
  const [provider, ...name] = hosted.model.split(':') as [Endpoint['provider'], ...string[]]
  const variable = (suffix: string): string | undefined =>
    process.env[`${provider.toUpperCase()}_${suffix}`] || undefined
  const baseURL = hosted.baseURL ?? variable('BASE_URL')
  // The provider's key is not for a server that only this judge names, and a local one needs none.
  const apiKey =
    hosted.apiKey ?? (hosted.baseURL ? undefined : variable('API_KEY')) ?? (baseURL && 'no-key-was-given')
  return { provider, model: name.join(':'), baseURL, apiKey, isOwn: !!hosted.baseURL }
}
