import type { CheckKind } from '../../model/records/comparison'
import type { CaseInfo, CaseReport, EvaluationRef, Scope } from '../../model/records/report'
import {
  booleanChecksOf,
  isOfOldCode,
  isOnlyScored,
  type Result,
  type TrialResult,
} from '../../model/records/trial-result'
import { settleResult } from '../report/checks'
import {
  addRerun,
  CHECKED,
  checkKey,
  type Evaluators,
  type MeasuredCase,
  type MeasuredEvaluation,
  type Measurements,
  type Series,
  type TrialValues,
} from './measurements'
import { checkSharer } from './shared-checks'

// Takes from a run's results what the gate needs.

function seriesOf(trials: readonly TrialResult[]): Map<string, Series> {
  const checks = new Map<string, Series>()
  function add(kind: CheckKind, results: Record<string, Result<boolean | number>>): void {
    for (const [name, { value, version, direction, tolerance }] of Object.entries(results)) {
      const key = checkKey(kind, name)
      if (checks.get(key)?.values.push(Number(value))) continue
      checks.set(key, { kind, name, version, direction, tolerance, values: [Number(value)] })
    }
  }
  for (const { assertions, scores } of trials) {
    add('assertion', assertions)
    add('score', scores)
  }
  return checks
}

/** Adds trials that the gate asked for to their cases. The new code's are settled already. */
export function measureReruns(
  evaluation: MeasuredEvaluation,
  reruns: readonly { testCase: MeasuredCase; result: TrialResult }[],
): void {
  if (reruns.length === 0) return
  // A check may work by throwing on one side, and by returning a boolean on the other.
  const ofOld = (evaluation.oldBooleanChecks ??= new Set())
  const oldResults = reruns.flatMap(({ result }) => (isOfOldCode(result) ? result : []))
  for (const name of booleanChecksOf([{ runs: oldResults }])) ofOld.add(name)
  for (const { testCase, result } of reruns) {
    const isOld = isOfOldCode(result)
    addServers(testCase, result)
    const error = isOld ? (result.errors[0]?.message ?? outageIn(result)) : undefined
    if (error !== undefined) testCase.oldError ??= error
    const values =
      error === undefined ? valuesOf(isOld ? settleResult(result, ofOld) : result, testCase) : undefined
    addRerun(testCase, result.purpose ?? 'confirm', values)
  }
}

function addServers(testCase: MeasuredCase, result: TrialResult): void {
  for (const server of result.servers ?? [])
    (testCase[isOfOldCode(result) ? 'oldServers' : 'servers'] ??= new Set()).add(server)
}

/** An app may hide a dead key behind a polite answer. Both sides then do equally badly, and that is no drift. */
function outageIn(result: TrialResult): string | undefined {
  // An eval may test just that answer.
  if (result.status === 'passed' && !isOnlyScored(result)) return undefined
  const { modelCalls = [] } = result
  if (modelCalls.length === 0 || modelCalls.some(({ status = Infinity }) => status < 400)) return undefined
  const { status } = modelCalls.at(-1) ?? {}
  return `Every model call failed${status ? `, the last with status ${status}` : ''}. Check the key and the provider.`
}

/** Without those of another version of an evaluator, which cannot be compared. */
function valuesOf(result: TrialResult, { checks }: MeasuredCase): TrialValues {
  if (result.status === 'errored') return undefined
  const values = new Map([[CHECKED, Number(result.status !== 'unchecked')]])
  for (const [key, each] of seriesOf([result]))
    if ((checks.get(key) ?? each).version === each.version) values.set(key, each.values[0] as number)
  return values
}

type Measurable = EvaluationRef &
  Evaluators & {
    cases: readonly CaseReport[]
    skipped: string[]
    filtered: boolean
    notRun: number
    booleanChecks?: readonly string[]
  }

export function measureEvaluation(
  { file, name, cases, skipped, filtered, notRun, booleanChecks, evaluators, evaluatorsByCase }: Measurable,
  scope?: Scope,
): MeasuredEvaluation {
  const leftOut = scope?.leftOut.find((each) => each.file === file && each.name === name)
  const share = checkSharer()
  const measured: MeasuredEvaluation = {
    file,
    name,
    skipped,
    evaluators,
    evaluatorsByCase,
    filtered: filtered || notRun > 0,
    leftOut: notRun === 0 ? leftOut?.cases : undefined,
    booleanChecks: [...booleanChecksOf(cases, booleanChecks)],
    cases: cases.map(({ id, name, fingerprint, runs }) => ({
      id,
      name,
      fingerprint,
      runs: runs.length,
      unchecked: runs.filter(({ status }) => status === 'unchecked').length,
      errored: runs.some(({ status }) => status === 'errored'),
      checks: share(seriesOf(runs)),
    })),
  }
  const asked: { testCase: MeasuredCase; result: TrialResult }[] = []
  cases.forEach(({ runs, reruns, oldRuns }, index) => {
    const testCase = measured.cases[index] as MeasuredCase
    for (const result of runs) addServers(testCase, result)
    if (reruns ?? oldRuns)
      for (const result of [...(reruns ?? []), ...(oldRuns ?? [])]) asked.push({ testCase, result })
  })
  measureReruns(measured, asked)
  // Model calls may have been left on disk, and most runs need not read them.
  if (measured.cases.some(({ servers }) => servers))
    measured.callsModel = cases.some(({ runs }) => runs.some(({ modelCalls }) => modelCalls?.length))
  return measured
}

interface MeasurableRun<Evaluation = Measurable> {
  evaluations: readonly Evaluation[]
  skipped: readonly EvaluationRef[]
  filtered: boolean
  scope?: Scope
  errors: readonly { phase: string }[]
}

export function measureRun(run: MeasurableRun): Measurements {
  // The evaluations of a file that did not load are not known to be gone.
  const isLoaded = !run.errors.some(({ phase }) => phase === 'load' || phase === 'config')
  return {
    evaluations: run.evaluations.map((evaluation) => measureEvaluation(evaluation, run.scope)),
    skipped: run.skipped,
    filtered: run.filtered || !isLoaded,
    scope: isLoaded ? run.scope : undefined,
  }
}

const NO_VALUES: MeasuredCase['checks'] = new Map()

/** A run's evaluations and cases without their values, which is enough to tell what was renamed. */
export function measureNames(
  run: MeasurableRun<Omit<Measurable, 'cases'> & { cases: readonly CaseInfo[] }>,
): Measurements {
  const names = measureRun({ ...run, evaluations: run.evaluations.map((each) => ({ ...each, cases: [] })) })
  names.evaluations.forEach((evaluation, index) => {
    const { cases = [] } = run.evaluations[index] ?? {}
    evaluation.cases = cases.map(({ id, name, fingerprint }) => ({
      id,
      name,
      fingerprint,
      runs: 0,
      checks: NO_VALUES,
    }))
  })
  return names
}
