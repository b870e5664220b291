import type { LocatedProject } from '../config/project'
import { exitCodeOf, interruption } from '../exit'
import type { Request } from '../run/request'
import type { RunOptions } from '../run/run-once'
import { openSession } from '../run/session'

export async function runRequest(
  project: LocatedProject,
  request: Request,
  options: Partial<RunOptions> = {},
): Promise<number> {
  const startedAt = new Date()
  const signal = interruption()
  process.chdir(project.root)
  // A baseline must show how the model varies today, and old and new code must meet the same model.
  const cache = (request.record ?? request.against) ? { since: Date.now() } : undefined

  // The worker starts while the rest of the host loads.
  const [session, { runOnce }] = await Promise.all([
    openSession(project, request.settings, { signal, cache }),
    import('../run/run-once'),
  ])
  try {
    const { report, reported } = await runOnce(session, request, { ...options, startedAt, signal })
    return exitCodeOf(report.status, reported, signal)
  } finally {
    session.pool.close()
  }
}
