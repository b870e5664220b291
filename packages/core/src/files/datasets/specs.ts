import { UsageError } from '../../base/usage-error'
import { encodeValue } from '../../base/values/encode'
import { isEqual } from '../../base/values/identity'
import { isPlainObject } from '../../base/values/json'
import { preview } from '../../base/values/preview'
import { getOwn } from '../../base/values/records'
import type { Evaluator } from '../../model/evaluator'
import { JUDGE_MODEL } from '../../model/judge-model'
import { suggest } from '../../model/option-rules'
import {
  registered,
  registryOf,
  type EvaluatorSpec,
  type EvaluatorType,
  type Registration,
  type Registry,
} from '../../model/registry'
import type { ReportEvaluator } from '../../model/report-evaluator'
import { COMPARISON_TYPES, EVALUATOR_TYPES, REPORT_EVALUATOR_TYPES } from './built-in-types'
import type { Problems } from './problems'
import { withNamedResults } from './python'
import type { StoredSpec } from './types'

type Types<Made> = ReadonlyMap<string, EvaluatorType<Made>>
type Saveable = { name: string; spec?: EvaluatorSpec }

/** Another library reads these names by its own rules, so they are saved as the file had them. */
const KEPT_AS_WRITTEN = ['type_name', 'model']

/** Evaluators that a dataset may name in this one call. They win over those of the same name. */
export interface OwnTypes {
  /** Each is what `registerEvaluator` takes. */
  evaluatorTypes?: readonly Registration<never, Evaluator>[]
  /** Each is what `registerReportEvaluator` takes. */
  reportEvaluatorTypes?: readonly Registration<never, ReportEvaluator>[]
}

export function knownTypes({ evaluatorTypes = [], reportEvaluatorTypes = [] }: OwnTypes = {}): Registry {
  const own = registryOf(evaluatorTypes, reportEvaluatorTypes)
  return {
    evaluators: new Map([...Object.entries(EVALUATOR_TYPES), ...registered.evaluators, ...own.evaluators]),
    reportEvaluators: new Map([
      ...Object.entries(REPORT_EVALUATOR_TYPES),
      ...registered.reportEvaluators,
      ...own.reportEvaluators,
    ]),
  }
}

/** Builds the evaluators that a file names. */
export function fromSpecs<Made extends Saveable>(
  specs: readonly StoredSpec[],
  types: Types<Made>,
  problems: Problems,
): Made[] {
  return specs.flatMap(({ name, arguments: given, path }) => {
    try {
      const type = types.get(name)
      if (type) return [build(type, keywordsOf(given, type))]
      if (COMPARISON_TYPES.has(name))
        throw new Error(
          'it compares two outputs, so list it under "comparisons", at the top level of the file.',
        )
      if (types === (COMPARISON_TYPES as Types<unknown>))
        throw new Error('it is no comparison. Use one of: Pairwise.')
      const near = suggest(name, [...types.keys()]).replace(/^Use one of.*/, '')
      problems.add(
        path,
        `Unknown evaluator "${name}". ${near || 'Register it with registerEvaluator() before the file is loaded.'}`,
      )
    } catch (error) {
      problems.add(path, `${name}: ${error instanceof Error ? error.message : String(error)}`)
    }
    return []
  })
}

function build<Made extends Saveable>(type: EvaluatorType<Made>, values: Record<string, unknown>): Made {
  const made = type.create(values)
  for (const key of KEPT_AS_WRITTEN)
    if (made.spec && typeof values[key] === 'string') made.spec.arguments[key] = values[key]
  return made
}

function keywordsOf(
  given: StoredSpec['arguments'],
  { parameters }: EvaluatorType<unknown>,
): Record<string, unknown> {
  const names = Object.keys(parameters)
  if (Array.isArray(given) && names.length === 0)
    throw new Error(`it takes no arguments, but got ${preview(given[0])}.`)
  const values = Array.isArray(given) ? { [names[0] as string]: given[0] } : given
  for (const key of Object.keys(values)) {
    if (getOwn(parameters, key)) continue
    const advice = names[0] === 'value' ? ' To give a map as the value, nest it under "value".' : ''
    throw new Error(`unknown argument "${key}". ${suggest(key, names)}${advice}`)
  }
  const missing = names.find((key) => parameters[key]?.required && !Object.hasOwn(values, key))
  if (missing) throw new Error(`it needs "${missing}".`)
  // Python writes null for a typed argument that is not set.
  const isSet = ([key, value]: [string, unknown]): boolean =>
    value !== null || !parameters[key]?.type || !!parameters[key].required
  return Object.fromEntries(Object.entries(values).filter(isSet))
}

/** Without defaults, and positional if only the first argument is left and is no map. */
export function toSpecs(evaluators: readonly Saveable[], types: Types<unknown>): StoredSpec[] {
  return evaluators.map(({ name, spec }) => {
    const parameters = spec && types.get(spec.name)?.parameters
    const isJudge = spec?.name === 'LLMJudge' && !registered.evaluators.has(spec.name)
    const kept = Object.entries(isJudge ? withNamedResults(spec.arguments) : (spec?.arguments ?? {})).filter(
      ([key, value]) => value !== undefined && !isEqual(value, parameters?.[key]?.default),
    )
    if (!spec || !parameters || kept.some(([key]) => !getOwn(parameters, key))) {
      throw new UsageError(
        'LOSSY',
        `The evaluator "${name}" cannot be saved, since no file could build it again. Make it with registerEvaluator().`,
      )
    }
    if (
      typeof spec.arguments.model === 'string' &&
      !registered.evaluators.has(spec.name) &&
      !JUDGE_MODEL.accepts(spec.arguments.model)
    ) {
      throw new UsageError(
        'LOSSY',
        `The model of "${name}" cannot be saved. Name it like 'openai:MODEL', or set it as the config's judge.`,
      )
    }
    const [withCode] = kept.find(([, value]) => holdsFunction(value)) ?? []
    if (withCode) {
      throw new UsageError(
        'LOSSY',
        `The "${withCode}" of "${name}" cannot be saved, since it holds a function. Wrap it with registerEvaluator(), or keep it in the eval file.`,
      )
    }
    const [first, ...others] = kept
    const isPositional =
      first && first[0] === Object.keys(parameters)[0] && others.length === 0 && !isPlainObject(first[1])
    return { name: spec.name, arguments: isPositional ? [first[1]] : Object.fromEntries(kept) }
  })
}

function holdsFunction(value: unknown): boolean {
  return JSON.stringify(encodeValue(value)).includes('{"$type":"function"')
}
