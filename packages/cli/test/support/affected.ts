import { findAffected } from '../../src/changed/affected'
import { readChanges } from '../../src/changed/git'
import type { Config } from '../../src/config/config'

/** Those of the eval files that `--changed` would run. */
export async function affectedIn(root: string, evalFiles: string[], config: Config = {}) {
  const suite = { root, configFile: undefined, config, evalFiles, loaded: [], outputs: [] }
  return [...(await findAffected(suite, await readChanges(root, {}))).keys()].sort()
}
