import { UsageError } from '../../../base/usage-error'
import { isRecord } from '../../../base/values/json'
import { snakeCase } from '../../../base/values/names'
import { preview } from '../../../base/values/preview'
import { getOwn, mapKeys } from '../../../base/values/records'
import { checkOptions, rules, suggest, type Rule } from '../../../model/option-rules'
import type { CaseReport } from '../../../model/records/report'
import type { TrialResult } from '../../../model/records/trial-result'
import { defineReportEvaluator, type ReportEvaluator } from '../../../model/report-evaluator'
import { isStructure } from '../type-mismatch'

export type Source =
  'output' | 'expected_output' | 'metadata' | 'labels' | 'assertions' | 'scores' | 'metrics'

/** Where a value is in each trial. The key is a result's name, or a field of the metadata. */
export interface Place {
  from: Source
  key?: string
}

export function builtInReport(
  name: string,
  options: object,
  accepts: Record<string, Rule>,
  evaluate: ReportEvaluator,
): ReportEvaluator {
  checkOptions(`The options of ${name}`, options, { title: rules.text, ...accepts })
  return Object.assign(defineReportEvaluator(name, evaluate), {
    spec: { name, arguments: mapKeys({ ...options }, snakeCase) },
  })
}

export function checkPlace(option: string, { from, key }: Place): Place {
  if (key !== undefined || ['output', 'expected_output', 'metadata'].includes(from)) return { from, key }
  throw new UsageError('BAD_OPTION', `Reading from ${from} needs "${option}", the name of the one to read.`)
}

function holderOf(testCase: CaseReport, result: TrialResult, from: Source): unknown {
  return from === 'expected_output'
    ? testCase.expected
    : from === 'metadata'
      ? testCase.metadata
      : result[from]
}

function valueAt(testCase: CaseReport, result: TrialResult, { from, key }: Place): unknown {
  const holder = holderOf(testCase, result, from)
  // Giving no answer is a wrong answer, not missing data.
  if (from === 'output')
    return (key === undefined ? holder : isRecord(holder) ? getOwn(holder, key) : null) ?? null
  const value = key === undefined ? holder : isRecord(holder) ? getOwn(holder, key) : undefined
  return (
    (['labels', 'assertions', 'scores'].includes(from) && isRecord(value) ? value.value : value) ?? undefined
  )
}

export interface PairedTrial {
  testCase: CaseReport
  result: TrialResult
  pair: [unknown, unknown]
}

export function pairsOf(cases: readonly CaseReport[], places: [Place, Place]): [unknown, unknown][] {
  return pairedTrials(cases, places).map(({ pair }) => pair)
}

/** The two values of each trial that has both and did not error. A key that no trial has is taken for a slip. */
export function pairedTrials(cases: readonly CaseReport[], places: [Place, Place]): PairedTrial[] {
  const trials = cases.flatMap((testCase) =>
    testCase.runs.filter(({ status }) => status !== 'errored').map((result) => ({ testCase, result })),
  )
  const pairs = trials.map(
    ({ testCase, result }) => places.map((place) => valueAt(testCase, result, place)) as [unknown, unknown],
  )
  places.forEach(({ from, key }, side) => {
    // Every output has a value, if only `null`, so a slip shows in answers that all lack the key.
    const answers =
      from === 'output' && key !== undefined
        ? trials.map(({ result }) => result.output).filter(isStructure)
        : []
    const isFound =
      answers.length > 0
        ? answers.some((answer) => Object.hasOwn(answer as object, key ?? ''))
        : pairs.some((pair) => pair[side] !== undefined)
    if (pairs.length === 0 || isFound) return
    if (key === undefined)
      throw new UsageError('NO_DATA', `No case has ${from}. Give the cases that, or read from elsewhere.`)
    const known = new Set(
      trials.flatMap(({ testCase, result }) =>
        [holderOf(testCase, result, from)].filter(isRecord).flatMap(Object.keys),
      ),
    )
    throw new UsageError('NO_DATA', `No run has "${key}" in its ${from}. ${suggest(key, [...known])}`)
  })
  return trials
    .map((trial, index) => ({ ...trial, pair: pairs[index] as [unknown, unknown] }))
    .filter(({ pair }) => !pair.includes(undefined))
}

/** A table's cell is text, and "false" must not count as true. */
export function toBoolean(value: unknown, advice: string): boolean {
  if (typeof value !== 'string')
    return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value)
  if (/^(?:true|yes|y|pass|passed|positive|1)$/i.test(value.trim())) return true
  if (/^(?:false|no|n|fail|failed|negative|0|)$/i.test(value.trim())) return false
  throw new UsageError('NO_DATA', `${preview(value)} is neither a yes nor a no. ${advice}`)
}
