import { isPlainObject, isRecord } from '../base/values/json'
import { providerOf, type PROVIDERS } from './judge-providers'
import type { Part } from './media'
import { rule } from './option-rules'

/** What a judge is asked. */
export interface JudgeRequest {
  system: string
  /** The data to be scored as text, with images and PDFs as placeholders. */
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
type JudgeFunction = (request: JudgeRequest) => unknown

/** A language model of the Vercel AI SDK. */
export interface AiSdkModel {
  readonly specificationVersion: string
  readonly provider: string
  readonly modelId: string
  doGenerate(options: never): PromiseLike<unknown>
}

export interface HostedModel {
  model: `${keyof typeof PROVIDERS}:${string}`
  /** Default: the provider's own, such as `OPENAI_BASE_URL` and `OPENAI_API_KEY`. */
  baseURL?: string
  apiKey?: string
}

export type JudgeModel = HostedModel['model'] | HostedModel | AiSdkModel | JudgeFunction

/** A file may name any route of Pydantic's gateway. One that we cannot call is refused when it is needed. */
const isHostedName = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^[^:]+:\S/.test(value) &&
  (!!providerOf(value) || value.startsWith('gateway/'))

export const JUDGE_MODEL = rule(
  "'openai:MODEL', 'anthropic:MODEL' or the like for google, openrouter, deepseek, azure or ollama, { model, baseURL, apiKey }, a model of the AI SDK 5 to 7, or a function",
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
