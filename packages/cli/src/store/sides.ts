import path from 'node:path'
import { hashJson, UsageError, type Report } from '@evals/core'
import { formatBaseline, readStored, reportAsStored } from '@evals/core/formats'
import type { RunSummary } from '@evals/reporters'
import { updateCommand, type Baseline } from '../baseline/baseline-file'
import { isFile } from '../config/project'
import { journalLabel } from './journal'
import { shareEmptyFields } from './lean-result'
import { findRun, readRun, type StoredRun } from './runs'
import { findPrevious, readSummary } from './summary'
import { stateAfter } from './watched-state'

// The two things that a user names to be compared: each a JSON report, a baseline file or a stored run.

export const PREVIOUS = 'previous'

/** A run is named by its id, the start or end of that, `latest`, or `previous`: the last whole run before the other. */
export async function openSides(root: string, before: string, after: string): Promise<[Baseline, Baseline]> {
  // The search for `previous` reads the later run first and the earlier one last, so those need not be read twice.
  const read: StoredRun[] = []
  const summaryOf = (id: string): Promise<RunSummary> =>
    readSummary(root, id, async () => (read[Math.min(read.length, 1)] = await readRun(root, id)))

  async function idOf(word: string, later?: string): Promise<string | undefined> {
    if (isFileName(word)) return undefined
    if (word !== PREVIOUS) return findRun(root, word)
    const id = later ?? findRun(root)
    const previous = await findPrevious(root, id, summaryOf)
    if (!previous) throw noPrevious(id)
    return previous
  }
  async function open(word: string, id: string | undefined): Promise<Baseline> {
    if (id === undefined) return fileAsSide(word)
    const stored = read.find((each) => each.id === id) ?? (await readRun(root, id))
    return runAsSide(root, id, (await stateAfter(stored, (earlier) => readRun(root, earlier))).report)
  }
  const afterId = await idOf(after)
  return [await open(before, await idOf(before, afterId)), await open(after, afterId)]
}

/** No id has a dot or a slash, so a file that is missing is reported as a file. */
function isFileName(word: string): boolean {
  return /[./\\]/.test(word) || isFile(word)
}

export function noPrevious(id: string): UsageError {
  return new UsageError(
    'NO_RUN',
    `No run before ${id} has all of its evaluations, whole and without errors. Name one from: npx evals runs`,
  )
}

export function runAsSide(root: string, id: string, report: Report): Baseline {
  const file = path.join(root, journalLabel(id))
  return Object.assign(reportAsStored(report), { file, label: `run ${id}`, hash: hashJson(id) })
}

function fileAsSide(name: string): Baseline {
  const location = { file: path.resolve(name), label: name, flags: ['--baseline', name] }
  const stored = readStored(
    location.file,
    name,
    `Restore it from git, or record it again with: ${updateCommand(location)}`,
  )
  for (const { cases } of stored.report?.evaluations ?? [])
    for (const { runs } of cases) runs.forEach(shareEmptyFields)
  const hash = hashJson(stored.report?.id ?? formatBaseline(stored.measurements))
  return Object.assign(stored, location, { hash })
}
