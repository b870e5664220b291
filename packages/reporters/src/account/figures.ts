import type { EvaluationReport, Report, Summary } from '@evals/core'
import { groupDigits, percent, plural, sum, totalTrialUsage } from '@evals/core/portable'
import { formatDuration, formatFloat } from '../text/numbers'
import { detectableFigures } from './gate-notes'
import { labelFigures } from './labels'
import type { Count, Figure } from './types'
import { describeSpending, describeUsage } from './usage'

type Value = string | false | undefined

/** Nothing, if there is no value. */
function figure(kind: string, label: string, value: Value, phrase?: string): Figure[] {
  return value ? [{ kind, label, value, ...(phrase && { phrase }) }] : []
}

/** One that reads as its label and then its value. */
function named(kind: string, label: string, value: Value): Figure[] {
  return figure(kind, label, value, `${label.charAt(0).toLowerCase()}${label.slice(1)} ${value}`)
}

function counted(kind: string, label: string, count: number, what?: string): Figure[] {
  return figure(kind, label, count > 0 && groupDigits(count), what && `${groupDigits(count)} ${what}`)
}

/** Such as `286 of 1,319 passed (21.7%)`. */
export function passCount({ summary }: Pick<EvaluationReport, 'summary'>): string {
  const { passed, scored, unchecked, runs, cases, passRate, assertions } = summary
  const note = unchecked > 0 ? `, ${groupDigits(unchecked)} unchecked` : ''
  if (passRate === null) return plural(runs, 'run') + note
  // Beside the table's share of assertions, this has to say what it counts.
  const noun = runs > cases ? ' runs' : Object.keys(assertions).length > 1 ? ' cases' : ''
  return `${groupDigits(passed - scored)} of ${groupDigits(runs - scored)}${noun} passed (${percent(passRate)})${note}`
}

/** Such as `1 failed, 4 passed`. */
export function describeCounts(
  counts: readonly Count[],
  paint: (text: string, label: string) => string = String,
): string {
  return counts.map(({ label, count }) => paint(`${groupDigits(count)} ${label}`, label)).join(', ') || 'none'
}

export function evaluationFigures(evaluation: EvaluationReport): Figure[] {
  const { summary, threshold, repeat, datasetVersion } = evaluation
  const share = (rate: number | null | undefined): Value => typeof rate === 'number' && percent(rate)
  return [
    ...figure('pass-rate', 'Pass rate', share(summary.passRate)),
    ...named('interval', '95% interval', summary.passRateInterval?.map(percent).join(' to ')),
    ...named('threshold', 'Threshold', share(threshold?.passRate)),
    ...named('slice-threshold', 'Threshold per slice', share(threshold?.perSlice)),
    ...named('case-threshold', 'Threshold per case', share(threshold?.perCase)),
    ...(evaluation.figures ?? []).flatMap(({ name, value, limit }) => {
      const held = `${formatFloat(value)} (threshold ${limit})`
      return figure('held-figure', name, held, `${name} ${held}`)
    }),
    ...Object.entries(threshold?.scores ?? {}).flatMap(([name, limit]) =>
      figure('score-threshold', `Threshold of ${name}`, String(limit)),
    ),
    ...labelFigures(evaluation),
    ...named('pass-at-k', `pass@${repeat}`, share(summary.passAtK?.[repeat])),
    ...named('pass-pow-k', `pass^${repeat}`, share(summary.passPowK?.[repeat])),
    ...named('version', 'Version', datasetVersion),
    ...counted('flaky', 'Flaky', summary.flaky, 'flaky'),
    ...counted(
      'scored',
      'With no assertion',
      summary.passRate === null ? 0 : summary.scored,
      'with no assertion',
    ),
    ...counted('reruns', 'Re-runs', rerunsOf(evaluation)),
    ...counted('old-runs', 'Old code runs', oldRunsOf(evaluation)),
    ...detectableFigures(evaluation),
    ...counted('retries', 'Retries', summary.retries),
    ...usageFigures(summary.usage),
  ]
}

export function runTotals(report: Report): Figure[] {
  const { evaluations, errors, calls, durationMs } = report
  const reruns = sum(evaluations.map(rerunsOf))
  const oldRuns = sum(evaluations.map(oldRunsOf))
  const usage = totalTrialUsage(evaluations.map(({ summary }) => summary.usage))
  const { live = 0, replayed = 0 } = calls ?? {}
  return [
    ...figure('reruns', 'Re-runs', reruns > 0 && `${groupDigits(reruns)}, to tell change from noise`),
    ...figure('old-runs', 'Old code', oldRuns > 0 && plural(oldRuns, 'run')),
    ...figure(
      'calls',
      'Model calls',
      live + replayed > 0 && `${groupDigits(live)} live, ${groupDigits(replayed)} replayed`,
    ),
    ...usageFigures(usage),
    ...figure('spent', 'Spent', describeSpending(report, usage)),
    ...figure('waited', 'Rate limits', describeWaiting(report)),
    ...counted('retries', 'Retries', sum(evaluations.map(({ summary }) => summary.retries))),
    ...figure('errors', 'Errors', errors.length > 0 && `${groupDigits(errors.length)} outside any case`),
    ...figure('duration', 'Duration', durationMs > 0 && formatDuration(durationMs)),
  ]
}

function rerunsOf({ cases }: EvaluationReport): number {
  return cases.reduce((count, { reruns }) => count + (reruns?.length ?? 0), 0)
}

function oldRunsOf({ cases }: EvaluationReport): number {
  return cases.reduce((count, { oldRuns }) => count + (oldRuns?.length ?? 0), 0)
}

function usageFigures({ task, judges }: Summary['usage'] = {}): Figure[] {
  return [
    ...figure('task-usage', 'Task usage', task && describeUsage(task)),
    ...figure('judge-usage', 'Judge usage', judges && describeUsage(judges)),
  ]
}

function describeWaiting({ waited }: Report): Value {
  if (!waited) return false
  const { durationMs, refusals, hosts } = waited
  const refused = refusals > 0 ? `, which refused ${plural(refusals, 'request')}` : ''
  return `waited ${formatDuration(durationMs)} for ${hosts.join(', ')}${refused}`
}
