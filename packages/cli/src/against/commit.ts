import { realpathSync } from 'node:fs'
import { UsageError } from '@evals/core'
import { gitFor, whyRefIsMissing } from '../git'

/** What `--against` names. */
export interface Against {
  /** As the user typed it. */
  ref: string
  /** The commit that it led to, which a resumed run keeps. */
  commit?: string
}

export const git = gitFor('--against')

/** The top of the repository, and the commit. */
export async function findCommit(
  root: string,
  { ref, commit = ref }: Against,
): Promise<{ top: string; commit: string }> {
  const top = realpathSync((await git(root, ['rev-parse', '--show-toplevel'])).trim())
  const found = await git(top, ['rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`]).catch(
    () => undefined,
  )
  if (found) return { top, commit: found.trim() }
  throw new UsageError(
    'BAD_REF',
    `--against: git has no commit "${commit}". ${await whyRefIsMissing(top, '--against')}`,
  )
}
