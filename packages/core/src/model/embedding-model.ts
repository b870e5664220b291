import { isRecord } from '../base/values/json'
import { JUDGE_MODEL, type HostedModel } from './judge-model'
import { providerOf } from './judge-providers'
import { rule } from './option-rules'

/** Gives a vector for each text, in their order. */
type EmbeddingFunction = (
  texts: string[],
  options: { settings: Record<string, unknown>; signal: AbortSignal },
) => readonly ArrayLike<number>[] | PromiseLike<readonly ArrayLike<number>[]>

/** An embedding model of the Vercel AI SDK. */
export interface AiSdkEmbeddingModel {
  readonly specificationVersion: string
  readonly provider: string
  readonly modelId: string
  readonly maxEmbeddingsPerCall?: PromiseLike<number | undefined> | number | undefined
  doEmbed(options: never): PromiseLike<unknown>
}

export type EmbeddingModel = HostedModel['model'] | HostedModel | AiSdkEmbeddingModel | EmbeddingFunction

export const EMBEDDING_MODEL = rule(
  "an embedding model: 'openai:MODEL' or the like for google, openrouter, azure or ollama, { model, baseURL, apiKey }, one of the AI SDK, or a function from texts to vectors",
  (value) => {
    if (typeof value === 'function') return true
    if (isRecord(value) && 'specificationVersion' in value) return typeof value.doEmbed === 'function'
    // Anthropic's API has no embeddings.
    const name = isRecord(value) ? value.model : value
    return JUDGE_MODEL.accepts(value) && providerOf(String(name))?.api !== 'messages'
  },
)
