import type { EvaluationReport, PairwiseResult, VariantDifference, VariantGroup } from '@evals/core'
import { describePValue, getOwn, groupDigits, percent } from '@evals/core/portable'
import { coverage, formatDollars, formatDuration, formatFloat } from '../text/numbers'
import { describeTally } from './pairwise'

// The table that compares an evaluation's variants.

export interface VariantCell {
  value: string
  /** How it differs from the first variant, and whether that is real. */
  change?: { amount: string; finding: string; verdict: VariantDifference['verdict'] }
}

function changeOf(found: VariantDifference | undefined): VariantCell['change'] {
  if (!found) return undefined
  const { score, difference, verdict, pValue } = found
  const size = score === undefined ? `${(difference * 100).toFixed(1)} points` : formatFloat(difference)
  return { amount: `${difference >= 0 ? '+' : ''}${size}`, finding: findingOf(verdict, pValue), verdict }
}

function findingOf(verdict: VariantDifference['verdict'], pValue: number): string {
  return verdict === 'unchanged'
    ? 'within noise'
    : `${verdict === 'improved' ? 'better' : 'worse'}, ${describePValue(pValue)}`
}

/** The share of the judged cases that it won, with a tie as half. */
function pairwiseCell(result: PairwiseResult | undefined): VariantCell {
  if (!result) return { value: '-' }
  const { wins, losses, ties, verdict, pValue } = result
  const judged = wins + losses + ties
  if (judged === 0) return { value: 'not judged' }
  const change = { amount: describeTally(result), finding: findingOf(verdict, pValue), verdict }
  return { value: `${percent((wins + ties / 2) / judged)} preferred`, change }
}

/** A row per figure, with a cell per variant. */
export function variantRows(
  { variants, pairwise = [] }: VariantGroup,
  evaluations: readonly Pick<EvaluationReport, 'summary'>[],
): { label: string; cells: VariantCell[] }[] {
  const columns = variants.flatMap((variant) => {
    const summary = evaluations[variant.evaluation]?.summary
    return summary ? { ...variant, summary } : []
  })
  const row = (
    label: string,
    show: (column: (typeof columns)[number]) => string | false | undefined,
    compared?: { score?: string },
  ): ReturnType<typeof variantRows> => {
    const cells = columns.map((column) => ({
      value: show(column) || '-',
      change: compared && changeOf(column.differences.find(({ score }) => score === compared.score)),
    }))
    return cells.some(({ value }) => value !== '-') ? [{ label, cells }] : []
  }
  const scores = [...new Set(columns.flatMap(({ summary }) => Object.keys(summary.scores)))]
  return [
    ...row('Pass rate', ({ summary: { passRate } }) => passRate !== null && percent(passRate), {}),
    ...scores.flatMap((score) =>
      row(
        score,
        ({ summary }) => {
          const { mean, count } = getOwn(summary.scores, score) ?? { mean: 0, count: 0 }
          return count > 0 && formatFloat(mean) + coverage(count, summary.runs)
        },
        { score },
      ),
    ),
    ...[...new Set(pairwise.map(({ comparison }) => comparison))].map((label) => ({
      label,
      cells: columns.map(({ name }) =>
        pairwiseCell(pairwise.find(({ variant, comparison }) => variant === name && comparison === label)),
      ),
    })),
    ...row('Errored runs', ({ summary: { errored } }) => errored > 0 && groupDigits(errored)),
    ...row('Unchecked runs', ({ summary: { unchecked } }) => unchecked > 0 && groupDigits(unchecked)),
    ...row('Median latency', ({ latency }) => latency && formatDuration(latency.medianMs)),
    ...row('95th percentile', ({ latency }) => latency && formatDuration(latency.p95Ms)),
    ...row(
      'Task cost',
      ({ summary: { usage } }) =>
        usage?.task && (usage.task.cost === null ? 'unknown' : formatDollars(usage.task.cost)),
    ),
  ]
}

/** The best one has a star. */
export function variantHeaders({ variants }: VariantGroup, quote: (name: string) => string): string[] {
  return variants.map(({ name, best }) => quote(name) + (best ? ' ★' : ''))
}
