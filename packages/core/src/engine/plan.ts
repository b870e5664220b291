import { isCI } from '../base/is-ci'
import { isUsageError, UsageError } from '../base/usage-error'
import { encodeDefined } from '../base/values/encode'
import type { Case, CaseValues } from '../model/dataset'
import type { Evaluation } from '../model/evaluation'
import { defineEvaluator, type Evaluator } from '../model/evaluator'
import type { PairwiseJudge } from '../model/pairwise-judge'
import { maskCase, maskEvaluationInfo } from '../model/records/mask-records'
import type { CaseInfo, EvaluationInfo } from '../model/records/report'
import type { ReportEvaluator } from '../model/report-evaluator'
import { resolveSettings, type ResolvedSettings, type SettingLayers } from '../model/settings'
import type { RunContext } from '../observe/context'
import * as builtIns from '../score/built-ins'
import { listSources } from '../score/sources'
import { openingOf } from './conversation'
import { caseIdentifier } from './identify'
import { planLabelled } from './labelled'
import { isJudgedAsWhole, planComparisons, planSlices, requireReportEvaluator } from './plan-analysis'
import { checkStoredOutput } from './stored-output'

/** An evaluation with its cases loaded, as plain data that can cross threads. */
export interface EvaluationPlan {
  info: EvaluationInfo
  mode: Evaluation['mode']
  settings: ResolvedSettings
  /** Every case that is not marked `skip`, in dataset order. */
  cases: CaseInfo[]
  /** Ids of the cases marked `only`. */
  only: string[]
  /** Why it cannot run as things are set up, though it can be listed. */
  unready?: string
}

export type LoadedCase = CaseValues &
  Pick<Case, 'evaluators' | 'trace' | 'labelled'> & {
    /** Not masked, unlike the plan's. */
    info: CaseInfo
    /** In its dataset, from 1. */
    position: number
  }

export interface LoadedEvaluation {
  evaluation: Evaluation
  plan: EvaluationPlan
  /** The user's own values, by case id. */
  cases: Map<string, LoadedCase>
  /** The dataset's, and then the evaluation's own. */
  evaluators: readonly Evaluator[]
  reportEvaluators: readonly ReportEvaluator[]
  /** By the name that the report has for each. */
  comparisons: Map<string, PairwiseJudge>
  /** It has no evaluator, and is judged by its comparisons or by a threshold on a figure instead. */
  isJudgedAsWhole?: boolean
  /** The run's, with this evaluation's judge and prices. */
  context: RunContext
}

/** `onCase` is called each time that the plan gains a case. A later case may still make this throw. */
export async function loadEvaluation(
  evaluation: Evaluation,
  file: string,
  layers: SettingLayers,
  runContext: RunContext,
  onCase?: (plan: EvaluationPlan) => void,
): Promise<LoadedEvaluation> {
  const { name, mode, options, variant } = evaluation
  const { secrets } = runContext
  const settings = resolveSettings(options, layers)
  const declared: EvaluationInfo = {
    file,
    name,
    variant: variant && { of: variant.of, name: variant.name },
    dataset: options.dataset.name,
    taskName: options.taskName ?? (options.task ? options.task.name || 'task' : 'stored outputs'),
    metadata: encodeDefined(options.metadata),
    repeat: settings.repeat,
    threshold: settings.threshold,
    skipped: [],
    filtered: false,
    line: evaluation.line,
    inCI: isCI() || undefined,
  }
  const info = maskEvaluationInfo(declared, secrets)
  const plan: EvaluationPlan = { info, mode, settings, cases: [], only: [] }
  const context = {
    ...runContext,
    processes: new Set(runContext.processes),
    retries: settings.retries,
    judge: options.judge ?? runContext.judge,
    prices: { ...runContext.prices, ...options.prices },
  }
  const loaded: LoadedEvaluation = {
    evaluation,
    plan,
    cases: new Map(),
    evaluators: [],
    reportEvaluators: [],
    comparisons: new Map(),
    context,
  }
  if (mode === 'skip') return loaded

  const where = `dataset("${options.dataset.name}")`
  const content = await options.dataset.load()
  const { cases, evaluators, reportEvaluators, whyNoExpected, version, unfinalized, withoutContent } = content
  loaded.reportEvaluators = [...reportEvaluators, ...(options.reportEvaluators ?? [])]
  planLabelled(loaded, cases)
  Object.assign(info, {
    datasetVersion: version,
    unfinalized,
    withoutContent,
    hasReportEvaluators: loaded.reportEvaluators.length > 0 || undefined,
  })
  loaded.evaluators = [...evaluators, ...(options.evaluators ?? [])]
  refuseUncalled(name, [...loaded.evaluators, ...loaded.reportEvaluators])
  if (cases.length === 0) {
    throw new UsageError(
      'NO_CASES',
      `${where} has no cases, so "${name}" would check nothing. Add one, or use evaluate.skip.`,
    )
  }
  if (cases.every((testCase) => 'expected' in Object(testCase) && testCase.expected === undefined)) {
    const message = `${where}: "expected" is undefined in every case, so nothing would be compared with it. Check the field that it comes from, or leave it out.`
    throw new UsageError('NO_EXPECTED', message)
  }
  const expecting = loaded.evaluators.find(({ needsExpected }) => needsExpected)
  if (expecting && whyNoExpected && cases.every(({ expected }) => expected === undefined)) {
    throw new UsageError('NO_EXPECTED', `${expecting.name} would check nothing: ${whyNoExpected}`)
  }
  // Only the cases that `loaded.cases` lacks under their own id. A second map of them all is dear with 100,000.
  const others = new Map<string, number>()
  const identify = caseIdentifier(where, (id) => loaded.cases.get(id)?.position ?? others.get(id))
  cases.forEach((testCase, index) => {
    const position = index + 1
    const identified = identify(testCase, position)
    for (const [key, value] of testCase.trace?.secrets ?? []) secrets.learn(key, value)
    const caseInfo = maskCase(identified, secrets)
    if (testCase.skip || caseInfo.id !== identified.id) others.set(identified.id, position)
    if (testCase.skip) return void info.skipped.push(caseInfo.id)
    if (testCase.only) plan.only.push(caseInfo.id)
    if (!options.task) checkStoredOutput(testCase, `evaluate("${name}") has no "task", and ${caseInfo.name}`)
    plan.cases.push(caseInfo)
    onCase?.(plan)
    const { input, expected, metadata, evaluators: own, golden, trace, labelled } = testCase
    loaded.cases.set(caseInfo.id, {
      input,
      expected,
      metadata,
      evaluators: own,
      golden,
      trace,
      labelled,
      info: identified,
      position,
    })
  })
  planSlices(loaded, content)
  requireReportEvaluator(loaded)
  try {
    const comparing = layers.flags?.comparing
    planComparisons(loaded, content, comparing)
    loaded.isJudgedAsWhole = isJudgedAsWhole(loaded)
    // No other judge is asked when two stored runs are compared.
    if (!comparing) settleModels(loaded)
    Object.assign(info, listSources(loaded.evaluators, loaded.cases, secrets))
  } catch (error) {
    if (!isUsageError(error)) throw error
    plan.unready = `evaluate("${name}"): ${error.message}`
  }
  return loaded
}

function refuseUncalled(evaluation: string, evaluators: readonly unknown[]): void {
  const [name] = Object.entries(builtIns).find(([, make]) => evaluators.includes(make)) ?? []
  if (!name) return
  throw new UsageError(
    'BAD_OPTION',
    `evaluate("${evaluation}"): ${name} makes an evaluator, so call it: ${name}(), not ${name}.`,
  )
}

/** Gives each judge its version, and throws if a judge or a simulated user has no model. */
function settleModels(loaded: LoadedEvaluation): void {
  const { judge, secrets } = loaded.context
  function versioned(evaluator: Evaluator): Evaluator {
    if (!evaluator.versionWith) return evaluator
    for (const [name, value] of Object.entries(evaluator.headers ?? {})) secrets.learn(name, String(value))
    // A copy, since evaluations with different judges may share an evaluator.
    const copy = defineEvaluator({ name: evaluator.name, evaluate: evaluator })
    return Object.assign(copy, evaluator, { version: evaluator.versionWith(judge) })
  }
  loaded.evaluators = loaded.evaluators.map(versioned)
  for (const testCase of loaded.cases.values()) {
    const { golden, info } = testCase
    testCase.evaluators &&= testCase.evaluators.map(versioned)
    if (golden && info.conversation && loaded.evaluation.options.task) openingOf(golden, loaded, info.name)
  }
}
