import { toReport, UsageError, type GateMode, type Report, type RunFacts } from '@evals/core'
import { baselineAsReport } from '@evals/core/formats'
import type { Baseline } from '../baseline/baseline-file'
import { Comparer, requireCoverage } from '../baseline/comparing'

/** The verdict on `after`, with `before` as its baseline. It alone decides, by throwing, that two cannot be compared. */
export function compareRuns(before: Baseline, after: Baseline, mode?: GateMode): Report {
  const shard = [before, after].find(({ report }) => report?.shard)
  if (shard)
    throw new UsageError(
      'SHARD',
      `${shard.label} holds one shard only. Join the shards first with: npx evals merge`,
    )
  if (after.report?.status === 'interrupted') {
    throw new UsageError(
      'INTERRUPTED',
      `${after.label} is of an interrupted run, so much may be unchecked. Finish that run first.`,
    )
  }
  const facts: RunFacts = after.report
    ? { ...after.report, interrupted: false }
    : baselineAsReport(after.measurements)
  requireCoverage(before, facts.evaluations)
  const compared = new Comparer(before, { mode }).verdictOn(facts)
  // A part may well show a regression or an error, but it cannot pass for the whole.
  if (compared.status === 'passed' && !isWhole(after)) requireCoverage(after, before.measurements.evaluations)
  if (
    compared.gate?.missing.length === 0 &&
    compared.evaluations.every(({ comparison }) => !comparison?.checks.length && !comparison?.findings.length)
  ) {
    throw new UsageError(
      'NOTHING_SHARED',
      `${before.label} and ${after.label} have no case and check in common, so there is nothing to compare.`,
    )
  }
  // Neither is this project's baseline, so there is no command that accepts the change.
  return toReport({
    ...compared,
    interrupted: false,
    gate: compared.gate && { ...compared.gate, acceptWith: undefined },
  })
}

/** It saves measuring a large run a second time. */
function isWhole({ report }: Baseline): boolean {
  return (
    !!report &&
    !report.filtered &&
    report.evaluations.every(({ filtered, notRun }) => !filtered && notRun === 0)
  )
}
