import { getOwn, ROUNDING } from '@evals/core/portable'
import type { CaseEntry, EvaluationOverview, RunOverview, ScoreOverview, Standing } from './source'

/** The variants that the evaluation at `index` is one of, itself included. */
export function variantsAround(
  { variants: groups = [] }: RunOverview,
  index: number,
): { name: string; evaluation: number }[] {
  return (
    groups.find(({ variants }) => variants.some(({ evaluation }) => evaluation === index))?.variants ?? []
  )
}

/** The score that variants are compared by, or `undefined` for the pass rate. */
export function measureOf(
  { scores, summary }: EvaluationOverview,
  by: string | undefined,
): ScoreOverview | undefined {
  return scores.find(({ name }) => name === by) ?? (summary.passRate === null ? scores[0] : undefined)
}

/** Higher is better. A case that errored before it was scored is behind any that was. */
function meritOf(entry: CaseEntry | undefined, score: ScoreOverview | undefined): number | undefined {
  if (!entry) return undefined
  const value = score ? getOwn(entry.scores, score.name) : (entry.passRate ?? undefined)
  if (value === undefined) return entry.state === 'errored' ? -Infinity : undefined
  return score?.isLowerBetter ? -value : value
}

/** Against the best of `rivals`. */
export function standingOf(
  entry: CaseEntry,
  rivals: readonly (CaseEntry | undefined)[],
  score: ScoreOverview | undefined,
): Standing | undefined {
  const own = meritOf(entry, score)
  const others = rivals.flatMap((rival) => meritOf(rival, score) ?? [])
  if (own === undefined || others.length === 0) return undefined
  const lead = own - Math.max(...others)
  return lead > ROUNDING ? 'ahead' : lead < -ROUNDING ? 'behind' : undefined
}
