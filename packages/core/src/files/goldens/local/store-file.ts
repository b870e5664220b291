import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '../../../base/usage-error'
import { realPath } from '../../disk/real-path'

const VERSION_FILE = /^(?:goldens|\d\d\.\d\d\.\d\d)\.yaml$/i

/** Whether some local store, wherever it is, would take this file for one of its own. */
function isStoreFile(file: string): boolean {
  // A folder that is yet to be made holds no store.
  if (!existsSync(path.dirname(file) + path.sep)) return false
  const { dir, base } = path.parse(realPath(file))
  if (!(VERSION_FILE.test(base) || base === 'confident.json') || !existsSync(dir)) return false
  return readdirSync(dir).some(
    (name) => VERSION_FILE.test(name) && /^formatVersion:/m.test(readFileSync(path.join(dir, name), 'utf8')),
  )
}

export function refuseStoreFile(file: string): void {
  if (!isStoreFile(file)) return
  throw new UsageError(
    'OVERWRITES',
    `${file} was not written, because a store of goldens keeps its own data under that name. Name another file.`,
  )
}
