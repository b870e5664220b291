import { realpathSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '@evals/core'
import { gitFor, whyRefIsMissing } from '../git'

/** What to compare the working tree with. */
export interface Since {
  /** As the user typed it. Without one, only uncommitted changes count. */
  ref?: string
  /** The commit that it led to, which a resumed run keeps. */
  base?: string
}

/** All paths are absolute. */
export interface Changes {
  /** The top of the repository. */
  top: string
  /** Absent before the first commit. */
  base: string | undefined
  /** Edited, added and deleted. A rename is a deletion and an addition. */
  files: string[]
  /** Every file whose changes git would show. */
  visible: Set<string>
  links: string[]
}

const OUR_TEMPORARY_FILES = '.*.evals-tmp'
const LINK_MODE = '120000'

const git = gitFor('--changed')

export async function readChanges(root: string, since: Since): Promise<Changes> {
  const top = realpathSync((await git(root, ['rev-parse', '--show-toplevel'])).trim())
  const base = since.base ?? (await baseOf(top, since.ref))
  const list = async (...args: string[]): Promise<string[]> =>
    (await git(top, args)).split('\0').filter(Boolean)
  const [edited, staged, untracked] = await Promise.all([
    base
      ? list('diff', '--name-only', '-z', '--no-renames', '--ignore-submodules=none', base, '--')
      : undefined,
    list('ls-files', '-z', '--stage'),
    list(
      'ls-files',
      '-z',
      '--others',
      '--exclude-standard',
      '--exclude=node_modules',
      `--exclude=${OUR_TEMPORARY_FILES}`,
    ),
  ])
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1)
  const absolute = (names: string[]): string[] => [...new Set(names.map((name) => path.resolve(top, name)))]
  const tracked = staged.map(pathOf)
  return {
    top,
    base,
    files: absolute([...(edited ?? tracked), ...untracked]),
    visible: new Set(absolute([...tracked, ...untracked])),
    links: absolute(staged.filter((entry) => entry.startsWith(LINK_MODE)).map(pathOf)),
  }
}

async function baseOf(top: string, ref: string | undefined): Promise<string | undefined> {
  const ask = (...args: string[]): Promise<string | undefined> =>
    git(top, args).then(
      (text) => text.trim(),
      () => undefined,
    )
  const commit = await ask('rev-parse', '--verify', '--end-of-options', `${ref ?? 'HEAD'}^{commit}`)
  if (ref === undefined) return commit
  const base = commit && (await ask('merge-base', commit, 'HEAD'))
  if (base) return base

  const problem = commit ? `"${ref}" and HEAD have no commit in common` : `git has no commit "${ref}"`
  throw new UsageError('BAD_REF', `--changed: ${problem}. ${await whyRefIsMissing(top, '--changed')}`)
}
