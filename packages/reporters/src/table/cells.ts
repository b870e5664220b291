import {
  getOwn,
  groupDigits,
  percent,
  plural,
  sum,
  summarize,
  type CaseReport,
  type Json,
  type Mean,
  type Result,
  type Summary,
  type TrialResult,
} from '@evals/core'
import { caseStatus } from '../account'
import { clip } from '../text/clip'
import { coverage, formatDuration, formatFloat, formatNumber } from '../text/numbers'
import { safeLine, safeText } from '../text/safe-text'
import { mark, type Colors } from '../text/style'
import { showValue } from '../text/values'
import type { Changes } from './changes'
import type { TableOptions } from './options'

const MAX_CELL_CHARACTERS = 300
const MAX_CELL_LINES = 8
const MAX_LABEL_VALUES = 8

export function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts)]
}

/** The value of a lone trial is no mean, and a whole one gets no decimals. */
function caseMean({ mean }: Mean, trials: number): string {
  return trials === 1 ? formatNumber(mean) : formatFloat(mean)
}

/** With repeats, a cell sums up the case's trials the way the Averages row sums up the cases. */
export class Cells {
  constructor(
    readonly options: TableOptions,
    readonly colors: Colors,
    readonly changes: Changes,
  ) {}

  value(json: Json | undefined): string[] {
    return json === undefined ? [] : [safeText(clip(showValue(json), MAX_CELL_CHARACTERS, MAX_CELL_LINES))]
  }

  scores(testCase: CaseReport): string[] {
    const { scores, runs } = summarize([testCase])
    return Object.entries(scores).flatMap(([name, mean]) => [
      this.#mean(name, mean, runs, this.changes.scoreOf(testCase.id, name) ?? caseMean(mean, runs)),
      ...this.#reasons(testCase, (result) => getOwn(result.scores, name)),
    ])
  }

  scoreAverages({ scores, runs }: Summary): string[] {
    return Object.entries(scores).flatMap(([name, mean]) => [
      this.#mean(name, mean, runs, this.changes.scoreAverage(name)),
      ...(mean.interval ? [this.colors.dim(`  95%: ${mean.interval.map(formatFloat).join(' to ')}`)] : []),
    ])
  }

  metrics(testCase: CaseReport): string[] {
    const { metrics, runs } = summarize([testCase])
    return Object.entries(metrics).map(([name, mean]) => this.#mean(name, mean, runs, caseMean(mean, runs)))
  }

  metricAverages({ metrics, runs }: Summary): string[] {
    return Object.entries(metrics).map(([name, mean]) => this.#mean(name, mean, runs))
  }

  labels(testCase: CaseReport): string[] {
    return Object.entries(summarize([testCase]).labels).flatMap(([name, shares]) => {
      const [only = '', ...others] = Object.keys(shares)
      const line =
        others.length > 0 ? this.shares(name, shares) : `${safeLine(name)}: ${safeLine(clip(only, 100))}`
      return [line, ...this.#reasons(testCase, (result) => getOwn(result.labels, name))]
    })
  }

  shares(name: string, shares: Record<string, number>): string {
    const sorted = Object.entries(shares).sort(([, a], [, b]) => b - a)
    const parts = sorted
      .slice(0, MAX_LABEL_VALUES)
      .map(([value, share]) => `${safeLine(clip(value, 40))}: ${percent(share)}`)
    if (sorted.length > parts.length) parts.push(`${groupDigits(sorted.length - parts.length)} more`)
    return `${safeLine(name)}: ${parts.join(', ')}`
  }

  assertions(testCase: CaseReport): string[] {
    const { runs, flaky } = testCase
    const marks = (results: (Result<boolean> | undefined)[]): string =>
      results.map((result) => (result ? mark(result.value, this.colors) : '')).join('')
    const names = distinct(runs.flatMap((result) => Object.keys(result.assertions)))
    const named = names.flatMap((name) => [
      `${safeLine(name)}: ${marks(runs.map((result) => getOwn(result.assertions, name)))}`,
      ...this.#reasons(testCase, (result) => getOwn(result.assertions, name)),
    ])
    if (runs.every(({ status }) => status === 'unchecked')) return [this.colors.yellow('unchecked')]
    if (runs.length === 1) {
      return this.options.includeReasons
        ? named
        : [marks(runs.flatMap((result) => Object.values(result.assertions)))]
    }
    if (testCase.passRate === null) return []
    const { passed, scored } = summarize([testCase])
    const verdict = flaky ? this.colors.yellow('flaky') : mark(caseStatus(testCase) === 'passed', this.colors)
    return [
      `${passed - scored}/${runs.length - scored} ${verdict}`,
      ...(this.options.includeReasons ? named : []),
    ]
  }

  /** Passed assertions over all assertions, as in Pydantic Evals, except that errors count against it. It is not the pass rate. */
  assertionRate(assertions: Summary['assertions']): string[] {
    const entries = Object.values(assertions)
    if (entries.length === 0) return []
    const [passed, count] = [sum(entries.map((each) => each.passed)), sum(entries.map((each) => each.count))]
    return [
      `${percent(passed / count)} ${this.colors.green('✔')}`,
      // With one assertion a trial, the two figures are the same.
      ...(entries.length > 1
        ? [this.colors.dim(`${groupDigits(passed)} of ${plural(count, 'assertion')}`)]
        : []),
    ]
  }

  durations({ durationMs, totalDurationMs }: Summary): string[] {
    return this.options.includeTotalDuration
      ? [`task: ${formatDuration(durationMs)}`, `total: ${formatDuration(totalDurationMs)}`]
      : [formatDuration(durationMs)]
  }

  #mean(name: string, { mean, count }: Mean, trials: number, text = formatFloat(mean)): string {
    const missing = coverage(count, trials)
    return `${safeLine(name)}: ${text}${missing && this.colors.yellow(missing)}`
  }

  #reasons({ runs }: CaseReport, pick: (result: TrialResult) => Result<unknown> | undefined): string[] {
    if (!this.options.includeReasons) return []
    const reasons = distinct(runs.flatMap((result) => pick(result)?.reason ?? []))
    return reasons.map((reason) => `  Reason: ${safeText(clip(reason, MAX_CELL_CHARACTERS, MAX_CELL_LINES))}`)
  }
}
