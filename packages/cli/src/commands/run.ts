import { findProject } from '../config/project'
import { EXIT_CODES, exitCodeOf, interruption } from '../exit'
import { openSession } from '../run/session'
import { selectionOf, settingsOf, type Flags } from './flags'

export async function runCommand(filters: string[], flags: Flags): Promise<number> {
  const startedAt = new Date()
  const project = findProject(flags)
  const selection = selectionOf(filters, flags)
  const signal = interruption()
  process.chdir(project.root)

  // The worker starts while the rest of the host loads.
  const [{ pool, config, configError }, { collect }, { execute }, { chooseReporters }, { Outputs }] =
    await Promise.all([
      openSession(project, settingsOf(flags), signal),
      import('../run/collect'),
      import('../run/execute'),
      import('../output/choose-reporters'),
      import('../output/outputs'),
    ])
  try {
    if (flags.all) config.table = { ...config.table, all: true }
    const base = (flags.reporter ?? flags.outputFile) ? selection.cwd : project.root
    const outputs = new Outputs(await chooseReporters(config, base), project.root)
    const collection = configError
      ? { jobs: [], skipped: [], errors: [configError], filtered: false }
      : await collect(pool, config, selection)
    const report = await execute(collection, {
      pool,
      config,
      startedAt,
      signal,
      onEvent: (event) => outputs.onEvent(event),
    })
    const exitCode = exitCodeOf(report.status, signal)
    pool.close()
    return (await outputs.finish(report)) ? exitCode : EXIT_CODES.error
  } finally {
    pool.close()
  }
}
