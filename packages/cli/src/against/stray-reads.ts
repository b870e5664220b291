import { existsSync } from 'node:fs'
import path from 'node:path'
import { plural } from '@evals/core'
import { isFile, relativeTo } from '../config/project'
import { contentHash, MISSING, type Sources } from '../run/sources'
import { git } from './commit'
import { isWithin, type OldTree } from './old-tree'

// Old code that reads new files, or lacks its data and makes do without, would pass a change that is worse.

const SCRIPT = /\.[cm]?[jt]sx?$/
const MAX_NAMED = 3

export interface Sides {
  tree: OldTree
  /** The project's, in the working tree. */
  root: string
  old: Sources
  today: Sources
}

/** The files of the working tree that a side has read and not written, with their hashes. */
function readBy(sources: Sources, { newTop }: OldTree): Map<string, string> {
  const [read, written] = [new Map<string, string>(), new Set<string>()]
  sources.subscribe(({ file, hash }) => (hash === null ? written.add(file) : read.set(file, hash)))
  return new Map(
    [...read].filter(([file, hash]) => hash !== MISSING && !written.has(file) && isWithin(newTop, file)),
  )
}

function named(files: readonly string[], root: string): string {
  const first = files.slice(0, MAX_NAMED).map((file) => relativeTo(root, file))
  return first.join(', ') + (files.length > MAX_NAMED ? ', …' : '')
}

/** What to tell if the old code has reached into the working tree. */
export function whyNotOld({ tree, root, old }: Sides): string | undefined {
  const leaks = [...readBy(old, tree)].flatMap(([file, hash]) => {
    // Code that the old tree lacks is a build or a new file. Other files may be data that both sides share.
    const own = contentHash(tree.counterpart(file))
    return isFile(file) && (own === MISSING ? SCRIPT.test(file) : own !== hash) ? file : []
  })
  if (leaks.length === 0) return undefined
  return (
    `--against: the old code read ${plural(leaks.length, 'file')} of today's working tree (${named(leaks, root)}), so it is not the old code. ` +
    'Replace the absolute path or link that leads there with a relative one, in a commit of its own.'
  )
}

/** What to tell if the new code has read data that git ignores, and that the old code did not get. */
export async function whyHandicapped({ tree, root, old, today }: Sides): Promise<string | undefined> {
  const shared = readBy(old, tree)
  const lacking = [...readBy(today, tree).keys()].filter(
    (file) => !SCRIPT.test(file) && !shared.has(file) && !existsSync(tree.counterpart(file)),
  )
  if (lacking.length === 0) return undefined
  const listed = await git(tree.newTop, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ])
  const ignored = listed.split('\0').flatMap((name) => (name ? path.resolve(tree.newTop, name) : []))
  const files = lacking.filter((file) => ignored.some((each) => isWithin(each, file)))
  if (files.length === 0) return undefined
  return (
    `--against: the new code read ${named(files, root)}, which git ignores, so the old code ran without. ` +
    'In the config, list data under "oldCode.share", or build it with "oldCode.setup".'
  )
}
