// In a monorepo, one eval file can be reached from two roots, and only one of them has its config and baseline.
import path from 'node:path'
import { UsageError } from '@evals/core'
import { BASELINE_NAME } from '../baseline/location'
import type { BaselineUse } from '../baseline/use'
import type { Config } from '../config/config'
import {
  CONFIG_NAMES,
  findUp,
  foldersAbove,
  isFile,
  relativeTo,
  type LocatedProject,
} from '../config/project'
import { runCommandLine } from '../output/run-command'

/** Throws if the run would pass over the config or the baseline that one of its files is meant to be judged by. */
export async function refuseOtherProjects(
  { root, cwd, flags }: LocatedProject,
  config: Config,
  files: readonly string[],
  { comparer, record }: BaselineUse,
): Promise<void> {
  function refuse(file: string, ignored: string, otherwise: string): never {
    const command = runCommandLine(['--root', relativeTo(cwd, path.dirname(ignored)) || '.'])
    throw new UsageError(
      'OTHER_PROJECT',
      `${file} belongs with ${relativeTo(cwd, ignored)}, which a run from here would ignore. Use "${command}", or ${otherwise}.`,
    )
  }
  const known = new Set(comparer?.baseline?.measurements.evaluations.map(({ file }) => file))
  const isDeliberate = config.baseline === false || (record && config.baseline)
  const listedIn = new Map<string, string[]>([[root, []]])

  for (const file of new Set(files)) {
    const absolute = path.join(root, file)
    const nearest = flags.includes('--config') ? undefined : findUp(path.dirname(absolute), CONFIG_NAMES)
    if (nearest && path.dirname(nearest).startsWith(root + path.sep))
      refuse(file, nearest, 'leave that folder out with "exclude"')

    for (const folder of isDeliberate || known.has(file) ? [] : foldersAbove(absolute)) {
      const baseline = path.join(folder, BASELINE_NAME)
      if (!listedIn.has(folder)) listedIn.set(folder, isFile(baseline) ? await filesIn(baseline, cwd) : [])
      if (listedIn.get(folder)?.includes(relativeTo(folder, absolute)))
        refuse(file, baseline, 'pass --no-baseline')
    }
  }
}

async function filesIn(baseline: string, cwd: string): Promise<string[]> {
  const { readStored } = await import('@evals/core/formats')
  const { measurements } = readStored(baseline, relativeTo(cwd, baseline), 'Restore it from git.')
  return measurements.evaluations.map(({ file }) => file)
}
