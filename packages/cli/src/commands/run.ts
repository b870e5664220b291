import { UsageError } from '@evals/core'
import { BASELINE_RUNS } from '../baseline/use'
import { findProject } from '../config/project'
import { exitCodeOf, interruption } from '../exit'
import { openSession } from '../run/session'
import { parseShard } from '../run/shard'
import { selectionOf, settingsOf, type Flags } from './flags'

export async function runCommand(filters: string[], flags: Flags): Promise<number> {
  const startedAt = new Date()
  const project = findProject(flags)
  const selection = selectionOf(filters, flags)
  const settings = settingsOf(flags)
  const record = flags.updateBaseline ? 'update' : flags.syncBaseline ? 'sync' : undefined
  const shard = flags.shard === undefined ? undefined : parseShard(flags.shard)
  if (shard && record === 'sync')
    throw new UsageError('BAD_FLAGS', '--sync-baseline runs too little to share out. Drop --shard.')
  if (record) settings.repeat ??= BASELINE_RUNS
  const signal = interruption()
  process.chdir(project.root)

  // The worker starts while the rest of the host loads.
  const [session, { runOnce }] = await Promise.all([
    openSession(project, settings, signal),
    import('../run/run-once'),
  ])
  try {
    const { report, reported } = await runOnce(session, { selection, startedAt, signal, record, shard })
    return exitCodeOf(report.status, reported, signal)
  } finally {
    session.pool.close()
  }
}
