import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Checkout } from '@evals/core'
import { runGit } from '../git'

/** What git says of the repository. Paths are absolute. */
export interface WorkingTree extends Omit<Checkout, 'uncommitted'> {
  /** `untracked` may name whole folders. */
  changes?: { tracked: string[]; untracked: string[] }
}

const GIT_TIMEOUT_MS = 2000

function topOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder
  return path.dirname(folder) === folder ? undefined : topOf(path.dirname(folder))
}

/** Empty outside a repository, before its first commit, or without git. */
export async function readWorkingTree(root: string): Promise<WorkingTree> {
  const top = topOf(root)
  if (!top) return {}
  const [head, status] = await Promise.all([
    git(top, 'log', '-1', '--no-show-signature', '--decorate=short', '--format=%H%x00%cI%x00%D%x00%s'),
    git(top, 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal'),
  ])
  if (!head) return {}
  const [commit, committedAt, refs = '', subject] = head.trimEnd().split('\0')
  const entries = status?.split('\0').filter(Boolean)
  const paths = (isUntracked: boolean): string[] =>
    (entries ?? [])
      .filter((entry) => entry.startsWith('??') === isUntracked)
      .map((entry) => path.resolve(top, entry.slice('?? '.length)))
  return {
    commit,
    committedAt,
    subject,
    branch: /HEAD -> (\S+?)(?:, |$)/.exec(refs)?.[1],
    changes: entries && { tracked: paths(false), untracked: paths(true) },
  }
}

function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  // Without the flag, `status` takes the index's lock, and could fail a commit that the user makes meanwhile.
  return runGit(cwd, ['--no-optional-locks', ...args], { timeout: GIT_TIMEOUT_MS }).catch(() => undefined)
}
