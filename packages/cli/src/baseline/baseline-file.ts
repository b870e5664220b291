import { statSync } from 'node:fs'
import {
  conflictLine,
  describeDetectable,
  detectableIn,
  hashJson,
  isUsageError,
  plural,
  readText,
  sum,
  UsageError,
  writeFile,
  type Measurements,
  type Report,
} from '@evals/core'
import { formatBaseline, parseConflictedBaseline, readStored, type Stored } from '@evals/core/formats'
import { runCommandLine } from '../output/run-command'
import { keepHeapSmall } from '../store/small-heap'
import type { BaselineLocation } from './location'

const MAX_CHECKS_TOLD = 3
/** About 20,000 cases. */
const LARGE_FILE_BYTES = 2e6

export interface Baseline extends BaselineLocation {
  measurements: Measurements
  hash: string
  /** Set if the file is a JSON report. */
  report?: Report
}

export function readBaseline(location: BaselineLocation): Baseline {
  if ((statSync(location.file, { throwIfNoEntry: false })?.size ?? 0) > LARGE_FILE_BYTES) keepHeapSmall()
  const { measurements, report } = readOrExplainConflict(location)
  if (report?.shard) {
    throw new UsageError(
      'SHARD',
      `${location.label} holds one shard only. Join the shards first with: npx evals merge`,
    )
  }
  return { ...location, measurements, report, hash: hashJson(formatBaseline(measurements)) }
}

function howToRepair(location: BaselineLocation): string {
  return `Restore it from git, or record it again with: ${updateCommand(location)}`
}

function readOrExplainConflict(location: BaselineLocation): Stored {
  const { file, label } = location
  try {
    return readStored(file, label, howToRepair(location))
  } catch (error) {
    const line = isUsageError(error) && error.code === 'DAMAGED' && conflictLine(readText(file, label))
    if (!line) throw error
    throw new UsageError(
      'CONFLICT',
      `${label} has merge-conflict markers at line ${line}. Resolve them with: ${updateCommand(location, '--sync-baseline')}`,
    )
  }
}

/** What an update builds on. A damaged file may be replaced, but only by a run of everything. */
export function readForUpdate(location: BaselineLocation, replacesAll: boolean): Measurements | undefined {
  try {
    const text = readText(location.file, location.label)
    if (conflictLine(text)) return parseConflictedBaseline(text, location.label, howToRepair(location))
    const { measurements, report } = readBaseline(location)
    if (!report) return measurements
    throw new UsageError(
      'REPORT',
      `${location.label} is a JSON report, and recording would overwrite it. Name another file.`,
    )
  } catch (error) {
    if (isUsageError(error) && (error.code === 'ENOENT' || (error.code === 'DAMAGED' && replacesAll)))
      return undefined
    throw error
  }
}

/** Gives what to tell the user. */
export function writeBaseline({ file, label }: BaselineLocation, measurements: Measurements): string {
  writeFile(file, formatBaseline(measurements), { label })
  const { evaluations } = measurements
  const cases = sum(evaluations.map((evaluation) => evaluation.cases.length))
  const hasSingleRuns = evaluations.some((evaluation) => evaluation.cases.some(({ runs }) => runs === 1))
  return (
    `Wrote ${label}: ${plural(cases, 'case')} in ${plural(evaluations.length, 'evaluation')}. Commit it.` +
    (hasSingleRuns
      ? '\nWith one run per case it cannot show noise. Unless your outputs never vary, record 5.'
      : '') +
    whatItCanSee(measurements)
  )
}

/** The checks that hide the largest drops. */
function whatItCanSee(measurements: Measurements): string {
  const all = detectableIn(measurements).sort((a, b) => b.detectable.drop - a.detectable.drop)
  const lines = all
    .slice(0, MAX_CHECKS_TOLD)
    .map(({ evaluation, name, detectable }) =>
      describeDetectable(
        measurements.evaluations.length > 1 ? `${name} of "${evaluation.name}"` : name,
        detectable,
      ),
    )
  const rest = all.length - lines.length
  if (rest > 0) lines.push(`It could hide less in ${plural(rest, 'other check')}.`)
  return lines.map((line) => `\n${line}`).join('')
}

export function updateCommand(
  { flags = [] }: BaselineLocation,
  flag = '-u',
  files: readonly string[] = [],
): string {
  return runCommandLine([...files, flag, ...flags])
}
