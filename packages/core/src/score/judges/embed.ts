import { types } from 'node:util'
import { isRecord } from '../../base/values/json'
import { preview } from '../../base/values/preview'
import type { AiSdkEmbeddingModel, EmbeddingModel } from '../../model/embedding-model'
import { callModel, refuseReply } from './call-model'
import { endpointOf, type Endpoint } from './endpoint'
import { openAIClient } from './providers/openai'

interface Embedding {
  model: EmbeddingModel
  settings: Record<string, unknown>
  headers: Record<string, string> | undefined
  signal: AbortSignal
}

/** The one way in which texts are embedded. It gives a vector for each, all of one length and none zero, or throws. */
export async function embed(texts: string[], embedding: Embedding): Promise<number[][]> {
  const { model } = embedding
  const takesOne = isAiSdk(model) && (await model.maxEmbeddingsPerCall) === 1
  const vectors: number[][] = []
  for (const batch of takesOne ? texts.map((text) => [text]) : [texts]) {
    const reply = await callModel(model, () => send(batch, embedding))
    const refuse = (fault: string): never => refuseReply(model, fault, preview(reply, 200))
    if (!Array.isArray(reply) || reply.length !== batch.length)
      return refuse(`is not a list of ${batch.length} vectors, one for each text`)
    for (const given of reply) {
      const vector = Array.isArray(given) || types.isTypedArray(given) ? Array.from<unknown>(given) : []
      // Any two vectors of one number have a cosine of 1 or -1.
      if (vector.length < 2 || !vector.every(Number.isFinite))
        refuse('has a vector that is not a list of two or more finite numbers')
      if (vector.every((value) => value === 0)) refuse('has a vector of zeros, which has no direction')
      if (vector.length !== (vectors[0] ?? vector).length) refuse('has vectors of different lengths')
      vectors.push(vector as number[])
    }
  }
  return vectors
}

function isAiSdk(model: EmbeddingModel): model is AiSdkEmbeddingModel {
  return typeof model === 'object' && 'doEmbed' in model
}

async function send(texts: string[], { model, settings, headers, signal }: Embedding): Promise<unknown> {
  if (typeof model === 'function') return model([...texts], { settings, signal })
  if (isAiSdk(model)) {
    const options = { values: texts, abortSignal: signal, headers, ...settings }
    return ((await model.doEmbed(options as never)) as { embeddings?: unknown }).embeddings
  }
  const endpoint = endpointOf(model) as Endpoint
  const client = await openAIClient(endpoint, { headers })
  const reply = await client.embeddings.create(
    // By default the SDK asks for base64, and misreads the numbers of a server that ignores that.
    { model: endpoint.model, input: texts, encoding_format: 'float', ...settings },
    { signal },
  )
  const data: unknown = isRecord(reply) && reply.data
  if (!Array.isArray(data) || !data.every(isRecord)) return reply
  return data.sort((a, b) => Number(a.index ?? 0) - Number(b.index ?? 0)).map(({ embedding }) => embedding)
}
