import { range, ROUNDING } from '../../base/statistics/basics'
import type { CheckKind } from '../../model/records/comparison'
import type { EvaluationInfo, EvaluationRef, Scope } from '../../model/records/report'
import type { Result, TrialResult } from '../../model/records/trial-result'

// What the gate needs of a run or a baseline: each case's values by check, and nothing else.

/** One check's value in each trial of a case. An assertion is 0 or 1. */
export interface Series extends Omit<Result<number>, 'value' | 'reason' | 'returned'> {
  kind: CheckKind
  name: string
  values: number[]
}

/** One trial's values by check key, or `undefined` if it errored. */
export type TrialValues = ReadonlyMap<string, number> | undefined

/** Why the gate asks for a trial. `'confirm'` is a re-run of a suspect. */
export type Purpose = 'confirm' | NonNullable<TrialResult['purpose']>

export interface MeasuredCase {
  id: string
  /** A baseline does not store it. */
  name?: string
  fingerprint: string
  runs: number
  /** The trials on which no evaluator gave a result. */
  unchecked?: number
  errored?: boolean
  checks: Map<string, Series>
  /** The trials that the gate asked for. */
  reruns?: Partial<Record<Purpose, TrialValues[]>>
  /** Why the old code's first errored trial did. */
  oldError?: string
  /** Those that the trials of each side called, and that may run the app. */
  servers?: Set<string>
  oldServers?: Set<string>
  /** In a record that `followRenames` gave: the id that it is stored under. */
  formerId?: string
}

/** A baseline does not store them. */
export type Evaluators = Pick<EvaluationInfo, 'evaluators' | 'evaluatorsByCase'>

export interface MeasuredEvaluation extends EvaluationRef, Evaluators {
  cases: MeasuredCase[]
  skipped?: readonly string[]
  /** Some of its cases were left out, so a missing one may still exist. */
  filtered?: boolean
  /** The ids of those cases, if known. */
  leftOut?: readonly string[]
  /** The `check()`s that returned a boolean, and so may not return nothing. */
  booleanChecks?: readonly string[]
  /** The same, as far as the old code's trials show. */
  oldBooleanChecks?: Set<string>
  /** Its task called a model on some case. It is known only if a case has `servers`. */
  callsModel?: boolean
  /** In a record that `followRenames` gave: what it is stored under. */
  formerly?: EvaluationRef
}

export interface Measurements {
  evaluations: MeasuredEvaluation[]
  skipped?: readonly EvaluationRef[]
  /** Some evaluations were left out, so a missing one may still exist. */
  filtered?: boolean
  /** Which, if known. */
  scope?: Scope
}

/** The key of an assertion that the gate makes itself: that some evaluator gave a result. */
export const CHECKED = 'checked'

export function checkedSeries({ runs, unchecked = 0 }: MeasuredCase): Series {
  const values = Array.from({ length: runs }, (_, trial) => Number(trial >= unchecked))
  return { kind: 'assertion', name: '(checked by any evaluator)', values }
}

export function checkKey(kind: CheckKind, name: string): string {
  return `${kind}:${name}`
}

export function evaluationKey({ file, name }: EvaluationRef): string {
  return JSON.stringify([file, name])
}

export function byEvaluation<Each extends EvaluationRef>(
  evaluations: readonly Each[] = [],
): Map<string, Each> {
  return new Map(evaluations.map((each) => [evaluationKey(each), each]))
}

export function disagrees({ values }: Pick<Series, 'values'>): boolean {
  return range(values) > ROUNDING
}

/** Turns values round where lower is better, so that the rules can take higher to be. */
export function upwards(
  values: readonly number[],
  { direction }: Pick<Series, 'direction'>,
): readonly number[] {
  return direction === 'lower' ? values.map((value) => -value) : values
}

const NO_RERUNS: readonly TrialValues[] = []

export function rerunsOf({ reruns }: MeasuredCase, purpose: Purpose): readonly TrialValues[] {
  return reruns?.[purpose] ?? NO_RERUNS
}

export function valuesIn(trials: readonly TrialValues[], key: string): number[] {
  return trials.flatMap((trial) => trial?.get(key) ?? [])
}

export function addRerun(testCase: MeasuredCase, purpose: Purpose, values: TrialValues): void {
  ;((testCase.reruns ??= {})[purpose] ??= []).push(values)
}
