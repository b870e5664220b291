import { UsageError } from '../../base/usage-error'
import { encodeValue } from '../../base/values/encode'
import { hashJson } from '../../base/values/identity'
import type { Evaluator, EvaluatorContext, EvaluatorResult } from '../../model/evaluator'
import { JUDGE_MODEL, type JudgeModel } from '../../model/judge-model'
import { mediaOf } from '../../model/media'
import { checkValue, rules } from '../../model/option-rules'
import { currentStep } from '../../observe/step'
import { builtIn, type BuiltIn, type BuiltInOptions } from '../evaluators/built-in'
import { endpointOf, modelName, type AnyModel } from './endpoint'
import { systemPrompt, type Question, type Sections } from './question'

export interface JudgeOptions extends BuiltInOptions {
  /** Default: the `judge` of the evaluation, or else of the config. */
  model?: JudgeModel
  /** Such as `{ temperature: 0 }`. Pydantic's names are translated, and others sent as they are. None is sent by default. */
  modelSettings?: Record<string, unknown>
}

interface JudgeDefinition<Reply> extends BuiltIn {
  options: JudgeOptions
  question: Question<Reply>
  /** Options that change what the judge is shown, and so its version. */
  shows?: unknown
}

export type Ask<Reply> = (sections: Sections, faultOf?: Question<Reply>['faultOf']) => Promise<Reply>

/** Throws unless the model can be called. `who` is what needs it. */
export function usableModel<Model extends AnyModel>(model: Model | undefined, who: string): Model {
  if (!model) {
    throw new UsageError(
      'NO_JUDGE',
      `${who} needs a judge model, and none is set. Add judge: 'openai:MODEL' or 'anthropic:MODEL' to evals.config.ts or to the evaluation's options.`,
    )
  }
  const endpoint = endpointOf(model)
  if (endpoint?.baseURL && !/^https?:\/\//.test(endpoint.baseURL)) {
    throw new UsageError(
      'NO_JUDGE',
      `${who}: the judge's base URL must start with http:// or https://, but is "${endpoint.baseURL}".`,
    )
  }
  if (!endpoint) return model
  const { provider, apiKey, baseURL } = endpoint
  // With no base URL, the SDK would send another provider's key to its own maker.
  if (apiKey && (baseURL || provider.ownsSdk)) return model
  const [lack, name] = apiKey ? ['an address', provider.urlVariable] : ['a key', provider.keyVariables.at(-1)]
  throw new UsageError(
    'NO_JUDGE',
    `${who} needs ${lack} for ${modelName(model)}. Set ${name}, in the environment or in .env.`,
  )
}

/** Takes out Pydantic's keys for what is not part of the request's body. `verbatim` names those of `extra_body`. */
export function splitSettings(modelSettings: Record<string, unknown> | undefined): {
  settings: Record<string, unknown>
  verbatim: string[]
  headers: Record<string, string> | undefined
} {
  const { extra_headers: headers, extra_body: extraBody, timeout, ...body } = modelSettings ?? {}
  return {
    settings: { ...body, ...(extraBody as object) },
    verbatim: Object.keys(extraBody ?? {}),
    headers: headers as Record<string, string> | undefined,
  }
}

/** A built-in evaluator that asks a model. Its version is that model and a hash of its prompt. */
export function defineJudge<Reply>(
  { question, shows, ...definition }: JudgeDefinition<Reply>,
  evaluate: (context: EvaluatorContext, ask: Ask<Reply>) => Promise<EvaluatorResult>,
): Evaluator {
  const { name, options, accepts } = definition
  checkValue(`The options of ${name}`, options, rules.record)
  const { settings, verbatim, headers } = splitSettings(options.modelSettings)
  // A file or a span gets the model's name, never its client or its key.
  const saved = {
    ...definition.saved,
    model: options.model && JUDGE_MODEL.accepts(options.model) ? modelName(options.model) : undefined,
  }
  const evaluator = builtIn(
    { ...definition, saved, accepts: { ...accepts, model: JUDGE_MODEL, modelSettings: rules.record } },
    (context) =>
      evaluate(context, async (sections, faultOf = question.faultOf) => {
        const model = usableModel(options.model ?? currentStep()?.options.context.judge, name)
        const media = context.golden && mediaOf(context.golden, context.name)
        // The SDKs and the schema library load with the first question.
        const { ask } = await import('./ask')
        return ask({ ...question, faultOf }, sections, {
          model,
          media,
          settings,
          verbatim,
          headers,
          signal: context.signal,
        })
      }),
  )
  const promptHash = hashJson(encodeValue([systemPrompt(question), shows, settings])).slice(0, 8)
  evaluator.headers = headers
  evaluator.versionWith = (usual) =>
    `${modelName(usableModel(options.model ?? usual, evaluator.name))}#${promptHash}`
  return evaluator
}
