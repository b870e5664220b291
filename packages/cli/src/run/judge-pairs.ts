import {
  pairsToJudge,
  toJudgedPair,
  type ReportBuilder,
  type RunEvent,
  variantGroups,
  type JudgedPair,
  type PairTrial,
  type Scheduler,
} from '@evals/core'
import type { Pool } from '../pool/pool'
import type { Job } from './collect'
import type { Dispatcher } from './dispatcher'

export interface Judging {
  pool: Pool
  scheduler: Scheduler
  dispatcher: Pick<Dispatcher, 'runBatch'>
}

/** For `--resume`: a judgement is kept only if it succeeded, and both of the outputs that it saw are kept. */
export function withSoundPairs(jobs: readonly Job[]): Job[] {
  const groups = variantGroups(jobs, ({ info }) => info)
  const firstOf = new Map(groups.flatMap(([first, ...others]) => others.map((job) => [job, first])))
  return jobs.map((job) => {
    if (!job.info.comparisons) return job
    const theirs = new Map(firstOf.get(job)?.done?.map(({ caseId, runs }) => [caseId, runs]))
    const done = job.done?.map((each) => {
      const sides = [each.runs, theirs.get(each.caseId) ?? []]
      const isSound = ({ error, trial }: JudgedPair): boolean =>
        !error && sides.every((runs) => runs.some((result) => result.trial === trial))
      return { ...each, pairs: each.pairs.filter(isSound) }
    })
    return { ...job, done }
  })
}

/** Judges each later variant's results so far against the first's. */
export async function judgeVariants(
  jobs: readonly Job[],
  results: ReportBuilder,
  judging: Judging,
  emit: (event: RunEvent) => void,
): Promise<void> {
  const sides = jobs.flatMap((job, evaluation) => {
    const facts = job.info.variant && job.info.comparisons && results.evaluations[evaluation]?.facts()
    return facts ? { job, evaluation, facts } : []
  })
  const pending = variantGroups(sides, ({ facts }) => facts).flatMap(([first, ...others]) =>
    others.map(({ job, evaluation, facts }) =>
      judgePairs(job, pairsToJudge(first.facts, facts), judging, (caseId, pair) =>
        emit({ type: 'judged', evaluation, caseId, pair }),
      ),
    ),
  )
  await Promise.all(pending)
}

/** Has the job's worker judge these pairs, within the run's limits. */
export function judgePairs(
  job: Job,
  pairs: readonly PairTrial[],
  { pool, scheduler, dispatcher }: Judging,
  onPair: (caseId: string, pair: JudgedPair) => void,
): Promise<void> {
  return scheduler.run({
    owner: job,
    trials: pairs,
    runBatch: (batch) =>
      dispatcher.runBatch(job, batch, (trial, result) => {
        onPair(trial.caseId, toJudgedPair((trial as PairTrial).comparison, result))
        pool.pacer.addResult(result)
      }),
  })
}
