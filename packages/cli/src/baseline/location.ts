import path from 'node:path'
import type { Config, RunSettings } from '../config/config'
import { relativeTo, type LocatedProject } from '../config/project'

export interface BaselineLocation {
  file: string
  /** Relative to the project root. */
  label: string
  /** What makes `evals run` use it. */
  flags?: string[]
}

export const BASELINE_NAME = 'evals.baseline.json'

/** `undefined` with `--no-baseline`. */
export function locateBaseline(
  project: LocatedProject,
  config: Config,
  flags: RunSettings,
): BaselineLocation | undefined {
  if (config.baseline === false) return undefined
  const file = path.resolve(project.root, config.baseline ?? BASELINE_NAME)
  return {
    file,
    label: relativeTo(project.root, file),
    flags: [...project.flags, ...(flags.baseline ? ['--baseline', relativeTo(project.cwd, file)] : [])],
  }
}
