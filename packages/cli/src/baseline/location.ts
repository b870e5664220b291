import path from 'node:path'
import type { Config, RunSettings } from '../config/config'
import { relativeTo } from '../config/project'

export interface BaselineLocation {
  file: string
  /** Relative to the project root. */
  label: string
  /** A file that the user named must exist; the default is used only if it does. */
  named: boolean
  namedByFlag: boolean
}

/** `undefined` with `--no-baseline`. */
export function locateBaseline(
  root: string,
  config: Config,
  flags: RunSettings,
): BaselineLocation | undefined {
  if (config.baseline === false) return undefined
  const file = path.resolve(root, config.baseline ?? 'evals.baseline.json')
  return {
    file,
    label: relativeTo(root, file),
    named: config.baseline !== undefined,
    namedByFlag: !!flags.baseline,
  }
}
