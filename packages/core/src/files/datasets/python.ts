import { getOwn } from '../../base/values/records'
import { registered } from '../../model/registry'
import { EVALUATOR_TYPES } from './built-in-types'
import type { StoredDataset, StoredSpec } from './types'

// Where Python's Pydantic Evals has the same evaluator, but takes less than ours does.

const CURVE = { lacks: ['positive_label'] }
const IN_PYTHON: Record<string, { lacks?: string[]; needs?: string[] }> = {
  MaxDuration: { lacks: ['evaluation_name'] },
  LLMJudge: { lacks: ['evaluation_name'] },
  GEval: { lacks: ['include_expected_output', 'threshold'], needs: ['evaluation_steps'] },
  ToolCorrectness: { needs: ['expected_tools'] },
  TrajectoryMatch: { lacks: ['threshold'], needs: ['expected_trajectory'] },
  ArgumentCorrectness: { needs: ['tool_name', 'expected_arguments'] },
  PrecisionRecallEvaluator: CURVE,
  ROCAUCEvaluator: CURVE,
  KolmogorovSmirnovEvaluator: CURVE,
}

/** Why Python would refuse the file. An evaluator that it lacks altogether can be registered there, so is no reason. */
export function pythonRefusals(dataset: StoredDataset): string[] {
  const { cases, evaluators, reportEvaluators } = dataset
  const ours = (['slices', 'comparisons'] as const).filter((key) => dataset[key]?.length)
  const specs = [...cases.flatMap((each) => each.evaluators ?? []), ...evaluators, ...reportEvaluators]
  return [...ours.map((key) => `its files have no "${key}"`), ...new Set(specs.flatMap(refusalsOf))]
}

function refusalsOf({ name, arguments: given }: StoredSpec): string[] {
  if (registered.evaluators.has(name) || registered.reportEvaluators.has(name)) return []
  const { lacks = [], needs = [] } = getOwn(IN_PYTHON, name) ?? {}
  const keys = Array.isArray(given)
    ? Object.keys(getOwn(EVALUATOR_TYPES, name)?.parameters ?? {}).slice(0, 1)
    : Object.keys(given)
  const fromMetadata = !Array.isArray(given) && given.positive_from === 'metadata' && getOwn(IN_PYTHON, name)
  return [
    ...lacks.filter((key) => keys.includes(key)).map((key) => `its ${name} has no "${key}"`),
    ...needs.filter((key) => !keys.includes(key)).map((key) => `its ${name} needs "${key}"`),
    ...(fromMetadata ? [`its ${name} cannot read "positive_from: metadata"`] : []),
  ]
}

/** Python's LLMJudge has no name of its own, but each of its results has. */
export function withNamedResults(values: Record<string, unknown>): Record<string, unknown> {
  const { evaluation_name: name, ...rest } = values
  if (typeof name !== 'string') return values
  const { score, assertion = { include_reason: true } } = rest
  const named = (result: unknown, suffix: string): unknown =>
    result && { evaluation_name: score && assertion ? `${name}_${suffix}` : name, ...result }
  return { ...rest, score: named(score, 'score'), assertion: named(assertion, 'pass') }
}
