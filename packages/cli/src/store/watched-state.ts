import { compareText, isUsageError, toReport, type Report } from '@evals/core'
import { isWholeSave, LatestResults } from '../watch/latest-results'
import type { StoredRun } from './runs'

export interface WatchedState {
  report: Report
  /** How many of its evaluations are from earlier saves. `'lost'` if those can no longer be read. */
  carried: number | 'lost'
}

/**
 * A save in watch mode runs only what it can affect. This adds the results that still stood from earlier saves,
 * which is what the terminal's verdict was about. Any other run is given as it is.
 */
export async function stateAfter(
  { report, request }: StoredRun,
  read: (id: string) => Promise<StoredRun>,
): Promise<WatchedState> {
  const standing = Object.entries(request.standing ?? {})
  if (standing.length === 0) return { report, carried: 0 }

  const results = new LatestResults()
  const rerun = request.paths ?? standing.map(([file]) => file)
  const isWhole = isWholeSave(report, request)
  // A large run is not read again only to be replaced.
  const needed = standing.filter(([file]) => !(isWhole && report.errors.length === 0 && rerun.includes(file)))
  const skipped = [...report.skipped]
  for (const id of [...new Set(needed.flatMap(([, ids]) => ids))].sort()) {
    const earlier = await read(id).catch((error: unknown) => {
      if (!isUsageError(error)) throw error
    })
    if (!earlier) return { report, carried: 'lost' }
    const files = needed.flatMap(([file, ids]) => (ids.includes(id) ? file : []))
    const part = partOf(earlier.report, files)
    results.update(part, files, false)
    skipped.push(...part.skipped.filter(({ file }) => !rerun.includes(file)))
  }
  results.update(report, rerun, isWhole)

  // An evaluation is shown as it last ran, so that its cases are those behind its verdict.
  const evaluations = Array.from(results.evaluations.values(), (each) => ({
    ...each,
    cases: each.cases.slice(0, each.summary.cases),
  })).sort((a, b) => compareText(a.file, b.file))
  const missing = results.missing()
  const isWorse =
    missing.length > 0 || evaluations.some(({ comparison }) => comparison?.verdict === 'regressed')
  return {
    report: toReport({
      ...report,
      interrupted: report.status === 'interrupted',
      filtered: !!report.origin?.filters.length || evaluations.some(({ filtered }) => filtered),
      scope: undefined,
      errors: results.errors(),
      skipped,
      gate: report.gate && { ...report.gate, missing, verdict: isWorse ? 'regressed' : report.gate.verdict },
      evaluations,
    }),
    carried: evaluations.length - report.evaluations.length,
  }
}

function partOf(report: Report, files: readonly string[]): Report {
  const own = <T extends { file?: string }>(list: T[]): T[] =>
    list.filter(({ file = '' }) => files.includes(file))
  const { evaluations, errors, skipped, gate } = report
  return {
    ...report,
    evaluations: own(evaluations),
    errors: own(errors),
    skipped: own(skipped),
    gate: gate && { ...gate, missing: own(gate.missing) },
  }
}
