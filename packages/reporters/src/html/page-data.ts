import { mapValues, type Report } from '@evals/core'

/** One stored run, for the history. */
export interface RunListing extends Pick<Report, 'id' | 'startedAt' | 'commit'> {
  status: Report['status'] | 'running'
  /** It changes whenever the run does. */
  revision: string
  /** `partial` is set if only some of its cases ran. */
  evaluations: {
    file: string
    name: string
    partial: boolean
    passRate: number | null
    scores: Record<string, number>
  }[]
}

export function toListing(
  { id, startedAt, commit, status, shard, evaluations }: Report,
  revision: string,
): RunListing {
  return {
    id,
    startedAt,
    commit,
    status,
    revision,
    evaluations: evaluations.map(({ file, name, filtered, notRun, summary }) => ({
      file,
      name,
      partial: filtered || notRun > 0 || !!shard,
      passRate: summary.passRate,
      scores: mapValues(summary.scores, ({ mean }) => mean),
    })),
  }
}
