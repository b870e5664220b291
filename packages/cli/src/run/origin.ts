import path from 'node:path'
import { maskJson, type Checkout, type Origin, type RunInfo } from '@evals/core'
import { relativeTo } from '../config/project'
import { hostMasking } from '../output/host-masking'
import type { WorkingTree } from './checkout'
import type { Request } from './request'

interface Circumstances {
  root: string
  isWatching: boolean
  /** The files that loading the evals read. */
  read: readonly string[]
  /** The baseline and the reports, which a run changes and no output depends on. */
  written: readonly string[]
}

const MAX_NAMED_FILES = 10

export function originOf(
  { commit, changes, committedAt, ...named }: WorkingTree,
  request: Request,
  circumstances: Circumstances,
): Pick<RunInfo, 'commit' | 'origin'> {
  const texts = { ...named, filters: filtersOf(request) }
  const origin: Origin = {
    ...maskJson(texts, hostMasking.secrets),
    committedAt,
    uncommitted: changes && uncommittedOf(changes, circumstances),
    watch: circumstances.isWatching || undefined,
    ...request.from,
  }
  return { commit, origin }
}

/** Any edit counts, since a task may call a server in the same repository. A new file counts only if it was read. */
function uncommittedOf(
  { tracked, untracked }: NonNullable<WorkingTree['changes']>,
  { root, read, written }: Circumstances,
): Checkout['uncommitted'] {
  const added = new Set(untracked)
  const isAdded = (file: string): boolean =>
    added.has(file) || (path.dirname(file) !== file && isAdded(path.dirname(file)))
  const files = [...new Set([...tracked, ...read.filter(isAdded)])].filter((file) => !written.includes(file))
  return {
    count: files.length,
    files: files.slice(0, MAX_NAMED_FILES).map((file) => relativeTo(root, file)),
  }
}

function filtersOf({ selection, shard }: Request): string[] {
  const { files, namePattern, tags = [], changed, sample, cases } = selection
  return [
    ...files,
    ...(namePattern ? [`-t ${namePattern.source}`] : []),
    ...tags.map((tag) => `--tag ${tag}`),
    ...(changed ? [`--changed ${changed.ref ?? ''}`.trim()] : []),
    ...(sample ? [`--sample ${sample.size} --seed ${sample.seed}`] : []),
    ...(shard ? [`--shard ${shard.index}/${shard.count}`] : []),
    ...(cases ? ['--failed'] : []),
  ]
}
