import { evaluationKey, isUsageError, type EvaluationReport, type RunInfo } from '@evals/core'
import { isLowerBetter, type EvaluationSummary, type RunHead, type RunSummary } from '@evals/reporters'
import { isComplete } from '../run/completeness'
import { outputSourceOf } from './output-source'
import { readRun, runIds, type StoredRun } from './runs'
import { keepSummary, keptSummary, stampOf } from './summary-files'

/** It reads the journal only the first time, or while that changes. A run that cannot be read has a summary too. */
export async function readSummary(
  root: string,
  id: string,
  read: () => Promise<StoredRun> = () => readRun(root, id),
): Promise<RunSummary> {
  // Taken first: what is appended during the reading then makes the summary stale, not wrong.
  const stamp = stampOf(root, id)
  const kept = keptSummary(root, id, stamp)
  if (kept) return kept
  try {
    const stored = await read()
    const summary = summaryOf(stored)
    if (!stored.isRunning) keepSummary(root, stamp, summary)
    return summary
  } catch (error) {
    if (!isUsageError(error)) throw error
    const status = error.code === 'DAMAGED' ? 'damaged' : 'unreadable'
    return {
      id,
      startedAt: '',
      status,
      problem: error.message,
      isComplete: false,
      isPart: true,
      evaluations: [],
    }
  }
}

export function headOf(id: string, { startedAt, commit, origin, shard }: RunInfo): RunHead {
  return { id, startedAt, commit, origin, shard }
}

function summaryOf({ id, report, request, isRunning, failedAlone }: StoredRun): RunSummary {
  const standsForAll = !!request.standing && report.origin?.filters.length === 0
  return {
    ...headOf(id, report),
    status: isRunning ? 'running' : report.status,
    isComplete: isComplete(report) && !report.shard,
    isPart: report.filtered && !standsForAll,
    evaluations: report.evaluations.map((evaluation, index): EvaluationSummary => {
      const { file, name, filtered, notRun, baseline } = evaluation
      const { runs, passed, failed, errored, scored, passRate } = evaluation.summary
      const answered = runs - scored - errored
      return {
        file,
        name,
        isPart: filtered || notRun > 0 || !!report.shard || baseline === 'sync',
        source: outputSourceOf({ ...report, id }, evaluation),
        runs,
        passed,
        errored,
        passRate: passRate === null || answered === 0 ? null : (passed - scored) / answered,
        scores: scoresOf(evaluation),
        isInterdependent: failed !== (failedAlone[index] ?? 0),
      }
    }),
  }
}

function scoresOf({ summary, cases }: EvaluationReport): EvaluationSummary['scores'] {
  return Object.entries(summary.scores).map(([name, { mean }]) => ({
    name,
    mean,
    isLowerBetter: isLowerBetter(name, cases),
  }))
}

/** The last complete run before this one that has all the cases of its evaluations. */
export async function findPrevious(
  root: string,
  id: string,
  summaryOfRun: (id: string) => Promise<RunSummary>,
): Promise<string | undefined> {
  const run = await summaryOfRun(id)
  const earlier = runIds(root).filter((each) => each < id)
  for (const each of earlier.reverse()) if (canPrecede(await summaryOfRun(each), run)) return each
  return undefined
}

function canPrecede(earlier: RunSummary, run: RunSummary): boolean {
  if (!earlier.isComplete || (earlier.isPart && !run.isPart)) return false
  const known = new Map(earlier.evaluations.map((each) => [evaluationKey(each), each]))
  const counterparts = run.evaluations.map((each) => known.get(evaluationKey(each)))
  // One that a whole run lacks is new since then.
  return counterparts.some(Boolean) && counterparts.every((each) => !(each ?? earlier).isPart)
}
