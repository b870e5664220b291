import { sum } from '../../base/statistics/basics'
import { encodeValue } from '../../base/values/encode'
import { hashJson } from '../../base/values/identity'
import { preview } from '../../base/values/preview'
import { EMBEDDING_MODEL, type EmbeddingModel } from '../../model/embedding-model'
import type { Evaluator } from '../../model/evaluator'
import { checkValue, rules } from '../../model/option-rules'
import { builtIn } from '../evaluators/built-in'
import { needs, scored, type ScorerOptions } from '../evaluators/scorer'
import { isScalar, refuseStructure } from '../evaluators/type-mismatch'
import { splitSettings, usableModel } from './define-judge'
import { modelName } from './endpoint'

export interface SemanticSimilarityOptions extends ScorerOptions {
  /** An embedding model. The evaluation's `judge` is never used. */
  model: EmbeddingModel
  /** Such as `{ dimensions: 256 }`. */
  modelSettings?: Record<string, unknown>
}

const NAME = 'semanticSimilarity'

/**
 * Scores how near the output is to `expected` in meaning: the cosine of their embeddings, from -1 to 1.
 * @example
 * const evaluators = [semanticSimilarity({ model: 'openai:text-embedding-3-small', threshold: 0.8 })]
 */
export function semanticSimilarity(options: SemanticSimilarityOptions): Evaluator {
  const { model, modelSettings } = { ...options }
  checkValue(`The options of ${NAME}(): "model"`, model, EMBEDDING_MODEL)
  const { settings, headers } = splitSettings(modelSettings)
  const definition = {
    name: NAME,
    options,
    accepts: { model: EMBEDDING_MODEL, modelSettings: rules.record, threshold: rules.rate },
    // A file or a span gets the model's name, never its client or its key.
    saved: { model: modelName(model) },
    needsExpected: true,
  }
  const evaluator = builtIn(definition, async ({ output, expected, signal }) => {
    if (!hasText(expected))
      needs(
        NAME,
        `text to compare with, but "expected" is ${preview(expected)}. Give the case such an "expected".`,
      )
    refuseStructure(NAME, 'text', output)
    if (!hasText(output)) return scored(0, options, `The output is ${preview(output)}.`)
    // The SDK loads with the first call.
    const { embed } = await import('./embed')
    const embedding = { model: usableModel(model, NAME), settings, headers, signal }
    const [a = [], b = []] = await embed([String(output), String(expected)], embedding)
    return scored(cosine(a, b), options)
  })
  const settingsHash = hashJson(encodeValue(settings)).slice(0, 8)
  evaluator.headers = headers
  evaluator.versionWith = () => `${modelName(usableModel(model, evaluator.name))}#${settingsHash}`
  return evaluator
}

function hasText(value: unknown): boolean {
  return isScalar(value) && String(value).trim() !== ''
}

function cosine(a: number[], b: number[]): number {
  const [sizeOfA, sizeOfB] = [Math.hypot(...a), Math.hypot(...b)]
  const product = sum(a.map((value, index) => (value / sizeOfA) * ((b[index] as number) / sizeOfB)))
  // Rounding leaves equal vectors a little off 1, on either side. No embedding is precise to 12 places.
  return Number(product.toFixed(12))
}
