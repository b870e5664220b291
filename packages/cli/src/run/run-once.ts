import { UsageError, type Report } from '@evals/core'
import { useBaseline, type BaselineUse } from '../baseline/use'
import { chooseReporters } from '../output/choose-reporters'
import { Outputs } from '../output/outputs'
import { collect, isFiltered, type Collection, type Selection } from './collect'
import { currentCommit } from './commit'
import { execute } from './execute'
import type { Session } from './session'
import { takeShard, type Shard } from './shard'

export interface RunRequest {
  selection: Selection
  startedAt: Date
  signal: AbortSignal
  record?: 'update' | 'sync'
  shard?: Shard
}

export interface RunOutcome {
  report: Report
  /** Every reporter did its work. */
  reported: boolean
}

/** One whole run: collect, execute, gate, report, record. */
export async function runOnce(session: Session, request: RunRequest): Promise<RunOutcome> {
  const { pool, config, configError } = session
  const { root } = pool.project
  const { selection, record, shard } = request
  const commit = currentCommit(root)
  const reporters = await chooseReporters(config, {
    root,
    cwd: selection.cwd,
    flags: pool.flags,
    shard: !!shard,
  })
  const outputs = new Outputs(reporters, root)
  const use = await useBaseline({
    root,
    config,
    flags: pool.flags,
    record,
    filtered: isFiltered(selection),
    shard: !!shard,
  })
  if (!use.comparer && !record && reporters.some(({ name }) => name === 'diff')) {
    throw new UsageError(
      'NO_BASELINE',
      'The diff reporter needs a baseline. Record one with -u, or name one with --baseline.',
    )
  }

  const collection = configError
    ? { jobs: [], skipped: [], errors: [configError], filtered: true }
    : await collect(pool, config, selection)
  const report = await execute(narrow(collection, use, shard), {
    ...request,
    pool,
    config,
    commit: await commit,
    comparer: use.comparer,
    onEvent: (event) => outputs.onEvent(event),
  })
  pool.close()

  // Recorded first, so that no reporter can change it; a failure to write still leaves the reports.
  const recording = Promise.resolve(report).then(() =>
    use.recorder?.record(report, 'Fix that, and run the same command again.'),
  )
  await recording.catch(() => {})
  const reported = await outputs.finish(report)
  outputs.note(
    (await recording) ?? (record && 'A shard writes no baseline. Join the reports with: npx evals merge -u'),
  )
  return { report, reported }
}

function narrow(
  collection: Collection,
  { record, comparer, recorder }: BaselineUse,
  shard: Shard | undefined,
): Collection {
  for (const job of collection.jobs) job.info.baseline = record ?? comparer?.useFor(job.info)
  if (shard)
    return takeShard(collection, shard, comparer ? [comparer.baseline.hash, comparer.gate.mode] : null)
  return record === 'sync' && recorder ? recorder.sync(collection) : collection
}
