// A summary is kept beside its journal to save reading that again. One that is lost, stale or damaged is made anew.
import { readFileSync, rmSync, statSync } from 'node:fs'
import path from 'node:path'
import { hashJson, writeFile } from '@evals/core'
import type { RunSummary } from '@evals/reporters'
import { journalLabel, STORE_FOLDER } from './journal'

/** The build names this file after its contents, so another release does not take our summaries for its own. */
const BUILD = path.basename(import.meta.url)

function fileOf(root: string, id: string): string {
  return path.join(root, STORE_FOLDER, 'summaries', `${id}.json`)
}

/** It changes whenever the journal does. */
export function stampOf(root: string, id: string): string {
  const stats = statSync(path.join(root, journalLabel(id)), { throwIfNoEntry: false })
  return stats ? `${stats.size} ${stats.mtimeMs}` : 'missing'
}

/** One hash shows both that the summary is of this journal, and that it is as it was written. */
function sealOf(id: string, stamp: string, summary: unknown): string {
  return hashJson([BUILD, id, stamp, JSON.stringify(summary)])
}

export function keptSummary(root: string, id: string, stamp: string): RunSummary | undefined {
  try {
    const { seal, summary } = JSON.parse(readFileSync(fileOf(root, id), 'utf8')) as Record<string, unknown>
    return seal === sealOf(id, stamp, summary) ? (summary as RunSummary) : undefined
  } catch {
    return undefined
  }
}

export function keepSummary(root: string, stamp: string, summary: RunSummary): void {
  const text = JSON.stringify({ seal: sealOf(summary.id, stamp, summary), summary })
  try {
    writeFile(fileOf(root, summary.id), text, { sync: false })
  } catch {
    // In a folder that cannot be written, the journal is read each time.
  }
}

export function dropSummary(root: string, id: string): void {
  rmSync(fileOf(root, id), { force: true, recursive: true })
}
