import { isCI } from '../base/is-ci'
import { UsageError } from '../base/usage-error'
import { analyse } from '../engine/analyse'
import { loadEvaluation, type LoadedEvaluation } from '../engine/plan'
import { pairsToJudge, type PairTrial } from '../engine/pairs'
import { runBatch } from '../engine/run-batch'
import { runHook } from '../engine/run-hook'
import { toJudgedPair } from '../engine/run-pair'
import { runTrial, type Trial } from '../engine/run-trial'
import { Scheduler } from '../engine/scheduler'
import { selectCases, trialsOf } from '../engine/select'
import { callersTracing, endExperiment, startExperiment } from '../engine/tracing/evaluation-spans'
import { defineEvaluations, type EvaluationOptions } from '../model/evaluation'
import { checkValue, rules } from '../model/option-rules'
import { maskResult } from '../model/records/mask-records'
import type { EvaluationReport } from '../model/records/report'
import { emptyResult, type TrialResult } from '../model/records/trial-result'
import { RATE_LIMITS, type RateLimits } from '../model/settings'
import { createContext } from '../observe/context'
import { Pacer } from '../observe/pacing/pacer'
import { clientOf } from '../observe/pacing/pacer-client'
import { holdPatches } from '../observe/patches'
import { EvaluationResults } from '../verdict/report/evaluation-results'
import { withPairwise } from '../verdict/report/pairwise'
import { withVerdict } from '../verdict/report/verdict'

interface RunOptions {
  /** Limits to keep to from the start. Others are learned from the provider's replies. */
  rateLimits?: RateLimits
}

/**
 * Runs one evaluation in the caller's thread and gives its report; read `status` for the verdict.
 * It throws only if the options or the dataset are unusable.
 * @example
 * const report = await runEvaluation('answers', {
 *   dataset: questions,
 *   task: answer,
 *   evaluators: [equalsExpected()],
 * })
 * if (report.status !== 'passed') process.exitCode = 1
 */
export function runEvaluation<Input, Expected, Metadata, Output = never, Fixture = undefined>(
  name: string,
  options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture, undefined> &
    RunOptions & { task: unknown; variants?: undefined },
): Promise<EvaluationReport>
/**
 * With no task, it scores the outputs that the goldens hold.
 * @example
 * const report = await runEvaluation('stored answers', { dataset: questions, evaluators: [equalsExpected()] })
 */
export function runEvaluation<Input, Expected, Metadata, Output = string, Fixture = undefined>(
  name: string,
  options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture, undefined> &
    RunOptions & {
      variants?: undefined
    },
): Promise<EvaluationReport>
/**
 * With variants, it gives a report for each.
 * @example
 * const reports = await runEvaluation('answers', {
 *   dataset: questions,
 *   variants: { plain: '', brief: 'Be brief. ' },
 *   task: (question, { variant }) => answer(variant + question),
 *   evaluators: [equalsExpected()],
 * })
 */
export function runEvaluation<Input, Expected, Metadata, Variant, Output = string, Fixture = undefined>(
  name: string,
  options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture, Variant> & RunOptions,
): Promise<EvaluationReport[]>
export async function runEvaluation(
  name: string,
  given: { variants?: unknown } & RunOptions,
): Promise<unknown> {
  checkValue(`runEvaluation("${name}")`, given, rules.record)
  const { rateLimits = {}, ...options } = given
  checkValue(`runEvaluation("${name}"): "rateLimits"`, rateLimits, RATE_LIMITS)
  const evaluations = defineEvaluations(name, options, 'run')
  const pacer = Object.assign(new Pacer(), { rateLimits })
  const context = createContext(clientOf(pacer).hooks)
  const release = holdPatches()
  try {
    const reports: EvaluationReport[] = []
    for (const evaluation of evaluations)
      reports.push(await runLoaded(await loadEvaluation(evaluation, '', {}, context), pacer, reports[0]))
    if (!options.variants) return reports[0]
    // Whether a lead is real depends on how many were tested.
    return withPairwise(reports).map((facts) => withVerdict(facts, { interrupted: false }))
  } finally {
    release()
  }
}

/** `first` is the report of the first variant, if this is a later one. */
async function runLoaded(
  loaded: LoadedEvaluation,
  pacer: Pacer,
  first?: EvaluationReport,
): Promise<EvaluationReport> {
  const { info, settings, only, unready } = loaded.plan
  const { secrets } = loaded.context
  if (unready) throw new UsageError('NO_JUDGE', unready)
  if (only.length > 0 && isCI()) {
    throw new UsageError(
      'ONLY_IN_CI',
      `"${info.name}" has a case marked "only", which would hide the others in CI. Remove it.`,
    )
  }
  const cases = selectCases(loaded.plan, false, {})
  const results = new EvaluationResults({ ...info, filtered: only.length > 0 }, cases)
  const supervisor = {}
  const tracing = callersTracing(loaded.context)
  const span = tracing && startExperiment(tracing, info, cases.length)

  const beforeAllError = await runHook(loaded, 'beforeAll', supervisor)
  const finished: { caseId: string; result: TrialResult }[] = []
  const run = async (trial: Trial): Promise<boolean> => {
    const result = beforeAllError
      ? emptyResult(trial.trial, [beforeAllError])
      : await runTrial(loaded, trial, { ...supervisor }, span?.below)
    if (result) finished.push({ caseId: trial.caseId, result })
    return !!result
  }
  const scheduler = new Scheduler({ isPushedBack: () => pacer.isHoldingBack })
  pacer.onStop = () => scheduler.stop()
  if (pacer.whyStopped) scheduler.stop()
  await scheduler.run({
    owner: loaded.plan,
    trials: trialsOf(cases, settings.repeat),
    runBatch: (batch) => runBatch(batch, run),
  })
  // A hook or a task may have set a key meanwhile.
  secrets.learnFromEnvironment()
  for (const { caseId, result } of finished) results.add(caseId, maskResult(result, secrets))

  const judge = async (trial: Trial): Promise<boolean> => {
    const result = await runTrial(loaded, trial, { ...supervisor })
    if (result) results.addPair(trial.caseId, toJudgedPair((trial as PairTrial).comparison, result))
    return !!result
  }
  if (first && info.comparisons) {
    const trials = pairsToJudge(first, results.facts())
    await scheduler.run({ owner: loaded.plan, trials, runBatch: (batch) => runBatch(batch, judge) })
  }

  if (info.hasReportEvaluators && !scheduler.leftWorkUndone)
    results.addAnalysed(await analyse(loaded, results.facts().cases, supervisor, span?.below))
  const afterAllError = await runHook(loaded, 'afterAll', supervisor)
  if (afterAllError) results.errors.push(afterAllError)
  if (pacer.whyStopped) results.errors.push({ phase: 'runner', message: pacer.whyStopped })
  const report = withVerdict(results.facts(), { interrupted: false })
  if (span) endExperiment(span, report)
  return report
}
