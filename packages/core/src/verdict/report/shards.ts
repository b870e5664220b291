import { greatest, sum } from '../../base/statistics/basics'
import { UsageError } from '../../base/usage-error'
import { hashJson } from '../../base/values/identity'
import { totalPacing } from '../../model/records/pacing'
import type { EvaluationFacts, EvaluationReport, Report } from '../../model/records/report'
import { settleChecks } from './checks'
import { summarize } from './summary'
import type { RunFacts } from './verdict'

/** From 1. It depends on the id alone, so a case stays in its shard when others come and go. */
export function shardOf(caseId: string, count: number): number {
  return (parseInt(hashJson(caseId), 16) % count) + 1
}

export interface ShardFile {
  file: string
  report: Report
}

/** The run that the shards make together. It is not yet compared with a baseline. */
export function mergeShards(files: readonly ShardFile[]): RunFacts {
  const reports = checkShards(files)
  const [first] = reports as [Report]
  const errors = new Map(
    reports.flatMap((report) => report.errors).map((error) => [JSON.stringify(error), error]),
  )
  return {
    id: first.id,
    startedAt: first.startedAt,
    filtered: first.filtered,
    scope: first.scope,
    changed: first.changed,
    sample: first.sample,
    commit: first.commit,
    origin: first.origin && {
      ...first.origin,
      filters: first.origin.filters.filter((each) => !each.startsWith('--shard ')),
    },
    skipped: first.skipped,
    durationMs: greatest(reports.map(({ durationMs }) => durationMs)),
    calls: {
      live: sum(reports.map(({ calls }) => calls?.live ?? 0)),
      replayed: sum(reports.map(({ calls }) => calls?.replayed ?? 0)),
    },
    ...totalPacing(reports),
    interrupted: reports.some(({ status }) => status === 'interrupted'),
    // Every shard loads every file, and would repeat its errors.
    errors: [...errors.values()],
    evaluations: first.evaluations.map((_, index) =>
      mergeEvaluation(reports.map(({ evaluations }) => evaluations[index] as EvaluationReport)),
    ),
  }
}

function mergeEvaluation(parts: readonly EvaluationReport[]): EvaluationFacts {
  const joined = parts
    .flatMap((part) => part.cases)
    .sort((a, b) => (a.position ?? 0) - (b.position ?? 0))
    .map((testCase) => ({ ...testCase, position: undefined }))
  // One shard may hold all the trials that show a check to return booleans.
  const cases = settleChecks(joined, parts[0]?.booleanChecks)
  return {
    ...(parts[0] as EvaluationReport),
    errors: parts.flatMap(({ errors }) => errors),
    notRun: sum(parts.map(({ notRun }) => notRun)),
    summary: summarize(cases),
    comparison: undefined,
    cases,
  }
}

/** Gives the reports in shard order. */
function checkShards(files: readonly ShardFile[]): Report[] {
  const refuse = (message: string): never => {
    throw new UsageError('BAD_SHARDS', message)
  }
  const byIndex = new Map<number, ShardFile>()
  const [first] = files as [ShardFile]
  for (const each of files) {
    const { file, report } = each
    const { index, count } =
      report.shard ??
      refuse(`${file} is not a shard's report. Make each with --shard i/n --reporter json=<file>.`)
    const difference = differenceBetween(first.report, report)
    if (difference)
      refuse(
        `${first.file} and ${file} are not from the same run: ${difference}. Run all shards on one commit, with the same flags.`,
      )
    const twin = byIndex.get(index)
    if (twin) refuse(`${twin.file} and ${file} are both shard ${index}/${count}. Pass each shard once.`)
    byIndex.set(index, each)
  }
  const count = first.report.shard?.count ?? 0
  return Array.from({ length: count }, (_, offset) => {
    const found = byIndex.get(offset + 1)
    return (
      found?.report ??
      refuse(`Shard ${offset + 1}/${count} is missing. Pass the reports of all ${count} shards.`)
    )
  })
}

function differenceBetween(a: Report, b: Report): string | undefined {
  if (a.shard?.count !== b.shard?.count)
    return `one is of ${a.shard?.count} shards and the other of ${b.shard?.count}`
  if (a.commit && b.commit && a.commit !== b.commit) return 'they ran on different commits'
  if (a.filtered !== b.filtered) return 'only one of them was filtered'
  if (a.shard?.suite !== b.shard?.suite || a.evaluations.length !== b.evaluations.length) {
    return 'their evaluations, cases, settings or baselines differ'
  }
  return undefined
}
