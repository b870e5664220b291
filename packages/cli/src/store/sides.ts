import path from 'node:path'
import { hashJson, UsageError, type Report } from '@evals/core'
import { formatBaseline, readStored, reportAsStored } from '@evals/core/formats'
import { updateCommand, type Baseline } from '../baseline/baseline-file'
import { isFile } from '../config/project'
import { journalLabel } from './journal'
import { shareEmptyFields } from './lean-result'
import { findRun, readRun } from './runs'
import { findPrevious } from './summary'
import { stateAfter } from './watched-state'

// The two things that a user names to be compared: each a JSON report, a baseline file or a stored run.

export const PREVIOUS = 'previous'

/** A run is named by its id, the start or end of that, `latest`, or `previous`: the last whole run before the other. */
export async function openSides(root: string, before: string, after: string): Promise<[Baseline, Baseline]> {
  const afterId = isFileName(after) ? undefined : await findNamed(root, after, undefined)
  const beforeId = isFileName(before) ? undefined : await findNamed(root, before, afterId)
  const open = async (word: string, id: string | undefined): Promise<Baseline> => {
    if (id === undefined) return fileAsSide(word)
    const { report } = await stateAfter(await readRun(root, id), (earlier) => readRun(root, earlier))
    return runAsSide(root, id, report)
  }
  return [await open(before, beforeId), await open(after, afterId)]
}

/** No id has a dot or a slash, so a file that is missing is reported as a file. */
function isFileName(word: string): boolean {
  return /[./\\]/.test(word) || isFile(word)
}

async function findNamed(root: string, word: string, later: string | undefined): Promise<string> {
  if (word !== PREVIOUS) return findRun(root, word)
  const id = later ?? findRun(root)
  const previous = await findPrevious(root, id)
  if (previous) return previous
  throw noPrevious(id)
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
