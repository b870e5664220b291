import { existsSync } from 'node:fs'
import { UsageError } from '@evals/core'
import type { Config, RunSettings } from '../config/config'
import type { LocatedProject } from '../config/project'
import type { BaselineWriter } from './baseline-writer'
import type { Comparer } from './comparing'
import { locateBaseline } from './location'

export const BASELINE_TRIALS = 5

interface BaselineRequest {
  project: LocatedProject
  config: Config
  flags: RunSettings
  record: 'update' | 'sync' | undefined
  /** A filter may leave evaluations out. */
  filtered: boolean
  shard?: boolean
  /** Set with `--against`, which needs no baseline. */
  hasOldCode?: boolean
}

export interface BaselineUse {
  record?: 'update' | 'sync'
  comparer?: Comparer
  writer?: BaselineWriter
}

export function sampleIsNoBaseline(): UsageError {
  return new UsageError(
    'BAD_FLAGS',
    'A run with --sample has only some of the cases, so it cannot be recorded as the baseline. Run without --sample.',
  )
}

/** Reads the baseline before anything is paid for. A run without one loads none of this. */
export async function useBaseline({
  project,
  config,
  flags,
  record,
  filtered,
  shard,
  hasOldCode,
}: BaselineRequest): Promise<BaselineUse> {
  const location = locateBaseline(project, config, flags)
  if (record && !location)
    throw new UsageError(
      'NO_BASELINE',
      'Recording a baseline and --no-baseline contradict each other. Drop one.',
    )
  // A file that the user named must exist; the default is used only if it does.
  const isUsed = location && (record || config.baseline !== undefined || existsSync(location.file))
  if (!isUsed && !hasOldCode) {
    if (flags.gate && location)
      throw new UsageError(
        'NO_BASELINE',
        '--gate needs a baseline, or --against. Record one with: npx evals run -u',
      )
    return {}
  }
  // A shard leaves the writing to the merge.
  if (record && shard) return { record }

  const isGone = (await import('./planned')).isGoneFrom(project.root)
  if (record && location) {
    const { BaselineWriter } = await import('./baseline-writer')
    return {
      record,
      writer: new BaselineWriter(location, record === 'update' && !filtered, isGone),
    }
  }
  const { readBaseline } = await import('./baseline-file')
  const { Comparer } = await import('./comparing')
  return {
    comparer: new Comparer(isUsed ? readBaseline(location) : undefined, { mode: config.gate, shard, isGone }),
  }
}
