import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'

function isInRepository(folder: string): boolean {
  return (
    existsSync(path.join(folder, '.git')) ||
    (path.dirname(folder) !== folder && isInRepository(path.dirname(folder)))
  )
}

/** `undefined` outside a repository, before its first commit, or without git. */
export function currentCommit(root: string): Promise<string | undefined> {
  if (!isInRepository(root)) return Promise.resolve(undefined)
  return new Promise((resolve) => {
    execFile('git', ['rev-parse', 'HEAD'], { cwd: root, timeout: 2000 }, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    )
  })
}
