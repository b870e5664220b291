import path from 'node:path'
import { UsageError } from '@evals/core'
import { BASELINE_TRIALS } from '../baseline/use'
import { RUN_RULES, type RunSettings } from '../config/config'
import type { Selection } from '../run/collect'
import { withPaths, type Request } from '../run/request'
import { parseShard } from '../run/shard'
import type { Flags } from './flags'

// What the flags ask for, and which of them do not go together.

/** Only the flags that were given, so that they can be laid over the config. */
export function settingsOf(flags: Flags): RunSettings {
  const given = Object.entries({
    ...flags,
    reporters: flags.reporter,
    table: flags.all && { all: true },
  })
  const settings: RunSettings = Object.fromEntries(
    given.filter(([key, value]) => key in RUN_RULES && value !== undefined),
  )
  return withPaths(settings, (file) => path.resolve(file))
}

export function requestOf(filters: readonly string[], flags: Flags): Request {
  const record = flags.updateBaseline ? 'update' : flags.syncBaseline ? 'sync' : undefined
  const shard = flags.shard === undefined ? undefined : parseShard(flags.shard)
  if (shard && record === 'sync')
    throw new UsageError('BAD_FLAGS', '--sync-baseline runs too little to share out. Drop --shard.')
  if (flags.failed && (flags.changed || flags.sample))
    throw new UsageError('BAD_FLAGS', '--failed runs every failure. Drop --changed and --sample.')
  if (flags.watch && flags.changed)
    throw new UsageError('BAD_FLAGS', 'Watch mode follows changes by itself. Drop --changed.')
  const settings = { ...(record && { repeat: BASELINE_TRIALS }), ...settingsOf(flags) }
  return { selection: selectionOf(filters, flags), settings, record, shard, against: againstOf(flags) }
}

function againstOf({ against: ref, updateBaseline, syncBaseline, shard, watch }: Flags): Request['against'] {
  if (ref === undefined) return undefined
  const refusal = [
    // As from a CI variable that is not set.
    ref === '' && '--against was given an empty ref. Name one, such as origin/main.',
    (updateBaseline || syncBaseline) && 'Recording a baseline compares with no other code. Drop --against.',
    shard &&
      '--against decides what to run next from all the cases, so it cannot be shared out. Drop --shard and raise --concurrency, or give the shards a baseline.',
    watch && 'Watch mode compares with the last save and the baseline. Drop --against, or --watch.',
  ].find(Boolean)
  if (refusal) throw new UsageError('BAD_FLAGS', refusal)
  return { ref }
}

export function selectionOf(files: readonly string[], flags: Flags): Selection {
  const { testNamePattern, tag, changed, sample, seed } = flags
  if (seed !== undefined && sample === undefined)
    throw new UsageError('BAD_FLAGS', '--seed chooses the cases of a sample. Add --sample <count>.')
  // As from a CI variable that is not set. Taking it for "uncommitted changes" would run nothing.
  if (changed === '')
    throw new UsageError('BAD_REF', '--changed was given an empty ref. Name one, such as origin/main.')
  return {
    changed: changed === undefined ? undefined : { ref: changed === true ? undefined : changed },
    sample: sample === undefined ? undefined : { size: sample, seed: seed ?? 0 },
    files,
    cwd: process.cwd(),
    tags: tag,
    namePattern: testNamePattern ? parsePattern(testNamePattern) : undefined,
  }
}

export function parsePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern)
  } catch (error) {
    throw new UsageError(
      'BAD_PATTERN',
      `-t: ${(error as Error).message}. Put a backslash before special characters.`,
    )
  }
}
