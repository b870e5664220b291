import {
  addTo,
  comparePairs,
  JOURNAL_FORMAT_VERSION,
  pairsToJudge,
  Scheduler,
  summarize,
  toReport,
  totalUsage,
  type CaseReport,
  type ErrorRecord,
  type EvaluationFacts,
  type EvaluationReport,
  type JudgedPair,
  type Report,
  type RunEvent,
} from '@evals/core'
import type { Job } from '../run/collect'
import { Dispatcher } from '../run/dispatcher'
import { judgePairs } from '../run/judge-pairs'
import type { Session } from '../run/session'
import { newRunId } from '../store/journal'
import { outputSourceOf } from '../store/output-source'
import type { Match } from './match-runs'

interface Judging extends Session {
  runs: [before: Report, after: Report]
  startedAt: Date
  signal: AbortSignal
  filtered: boolean
  onEvent(event: RunEvent): void
}

/** Gives a report in which each evaluation has two variants, `before` and `after`. `job` is today's, for its judges. */
export async function judgeRuns(
  matches: readonly (Match & { job: Job })[],
  judging: Judging,
): Promise<Report> {
  const { pool, config, runs, startedAt, signal, filtered } = judging
  const run = { id: newRunId(startedAt), startedAt: startedAt.toISOString(), filtered }
  const scheduler = new Scheduler({ limit: config.concurrency, isPushedBack: () => pool.pacer.isHoldingBack })
  const dispatcher = new Dispatcher(() => !!pool.pacer.whyStopped)
  pool.pacer.onStop = () => scheduler.stop()
  pool.pacer.onWaiting = (host) => judging.onEvent({ type: 'waiting', host })
  if (signal.aborted) scheduler.stop()
  signal.addEventListener('abort', () => scheduler.stop())
  judging.onEvent({ type: 'started', formatVersion: JOURNAL_FORMAT_VERSION, run, skipped: [] })

  const errors: ErrorRecord[] = []
  const pending = matches.map(async ({ sides: [before, after], job }, index) => {
    const pairs = new Map<string, JudgedPair[]>()
    const work = pairsToJudge(before, asVariant(after, 'after', runs[1], job, pairs))
    await judgePairs(job, work, { pool, scheduler, dispatcher }, (caseId, pair) => {
      addTo(pairs, caseId, pair)
      judging.onEvent({ type: 'judged', evaluation: 2 * index + 1, caseId, pair })
    })
    const error = await dispatcher.close(job)
    if (error) errors.push({ ...error, file: job.info.file })
    return [
      asVariant(before, 'before', runs[0], job, new Map()),
      asVariant(after, 'after', runs[1], job, pairs),
    ]
  })
  const evaluations = (await Promise.all(pending)).flat()

  if (
    evaluations.every(({ cases }) => cases.every(({ pairs }) => !pairs)) &&
    !signal.aborted &&
    !pool.pacer.whyStopped
  )
    errors.push({ phase: 'runner', message: 'No case has an output in both runs, so nothing was compared.' })

  await pool.settle()
  const { whyStopped, hasCutOff, budget, waiting } = pool.pacer
  if (whyStopped && (scheduler.leftWorkUndone || hasCutOff) && !signal.aborted)
    errors.push({ phase: 'runner', message: whyStopped })
  const end = {
    durationMs: Date.now() - startedAt.getTime(),
    interrupted: signal.aborted,
    calls: pool.calls,
    spent: budget.spending,
    waited: waiting,
  }
  judging.onEvent({ type: 'finished', ...end })
  return toReport({ ...run, ...end, errors: [...errors, ...pool.strays], skipped: [], evaluations })
}

/** Without what its own run made of it: thresholds, the gate's word, re-runs, and earlier pairs. */
function asVariant(
  stored: EvaluationReport,
  side: string,
  run: Report,
  { info: { comparisons } }: Job,
  pairs: ReadonlyMap<string, JudgedPair[]>,
): EvaluationFacts {
  const { file, name, dataset, taskName, evaluators, evaluatorsByCase, metadata, repeat, sliceKeys } = stored
  const cases = stored.cases.map((each): CaseReport => ({
    ...each,
    reruns: undefined,
    oldRuns: undefined,
    pairs: pairs.get(each.id)?.toSorted(comparePairs),
  }))
  // Only the judging was paid for now.
  const judges = totalUsage([...pairs.values()].flat().map(({ usage }) => usage))
  return {
    ...{ file, dataset, taskName, evaluators, evaluatorsByCase, metadata, repeat, sliceKeys, comparisons },
    name: `${name} [${side}]`,
    variant: { of: name, name: side },
    onlyCompared: true,
    outputsFrom: outputSourceOf(run, stored),
    skipped: [],
    filtered: false,
    errors: [],
    notRun: 0,
    summary: { ...summarize(cases), usage: judges && { judges } },
    cases,
  }
}
