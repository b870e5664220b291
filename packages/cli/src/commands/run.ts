import { findProject } from '../config/project'
import type { Flags } from './flags'
import { requestOf } from './read-flags'
import { runRequest } from './run-request'

export async function runCommand(filters: string[], flags: Flags): Promise<number> {
  if (flags.watch) return (await import('./watch')).watchCommand(filters, flags)
  if (flags.resume) return (await import('./stored-run')).resumeCommand(filters, flags)
  if (flags.failed) return (await import('./stored-run')).failedCommand(filters, flags)
  return runRequest(findProject(flags), requestOf(filters, flags))
}
