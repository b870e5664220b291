import { rmSync, statSync } from 'node:fs'
import path from 'node:path'
import { checkValue, parseDuration, plural, rules, sum, UsageError } from '@evals/core'
import { originNotes, type RunSummary } from '@evals/reporters'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { printJson, printLines } from '../output/terminal'
import { journalLabel } from '../store/journal'
import { isAlive } from '../store/liveness'
import { readRun, runIds } from '../store/runs'
import { readSummary } from '../store/summary'
import { dropSummary } from '../store/summary-files'
import type { Flags } from './flags'

interface RunsFlags extends Flags {
  json?: boolean
  keep?: string
  olderThan?: string
}

const LISTED = 20

interface Listing extends Pick<RunSummary, 'id' | 'status' | 'commit' | 'origin'> {
  bytes: number
  runs?: number
  passed?: number
  evaluations?: string[]
}

async function listingOf(root: string, id: string): Promise<Listing> {
  const bytes = statSync(path.join(root, journalLabel(id)), { throwIfNoEntry: false })?.size ?? 0
  const { status, problem, commit, origin, evaluations } = await readSummary(root, id)
  if (problem) return { id, status, bytes }
  return {
    id,
    status,
    bytes,
    runs: sum(evaluations.map(({ runs }) => runs)),
    passed: sum(evaluations.map(({ passed }) => passed)),
    commit,
    origin,
    evaluations: evaluations.map(({ name }) => name),
  }
}

/** A run that is only suspended shows no sign of life, so here a live pid is reason enough to spare it. */
async function mayBeRunning(root: string, id: string): Promise<boolean> {
  const { status } = await readSummary(root, id)
  if (status !== 'interrupted') return status === 'running'
  const { unfinishedBy } = await readRun(root, id)
  return unfinishedBy !== undefined && isAlive(unfinishedBy)
}

export async function runsCommand(flags: RunsFlags): Promise<number> {
  const { root } = findProject(flags)
  const ids = runIds(root).reverse()
  const listings: Listing[] = []
  for (const id of flags.all || flags.json ? ids : ids.slice(0, LISTED))
    listings.push(await listingOf(root, id))

  if (flags.json) {
    printJson(listings, 1)
    return EXIT_CODES.passed
  }
  const lines = listings.map(({ id, status, runs, passed, commit = '', origin, evaluations = [], bytes }) => {
    const notes = originNotes(origin).join(', ')
    const names = evaluations.length > 2 ? plural(evaluations.length, 'evaluation') : evaluations.join(', ')
    const result = runs === undefined ? '' : `${passed}/${runs}`
    return [
      id,
      status.padEnd(11),
      result.padStart(11),
      `${Math.ceil(bytes / 1024)} KiB`.padStart(10),
      commit.slice(0, 7).padEnd(7),
      notes ? `${names} (${notes})` : names,
    ].join('  ')
  })
  if (ids.length > listings.length)
    lines.push(`… and ${plural(ids.length - listings.length, 'older run')}; --all lists them`)
  printLines(lines.length > 0 ? lines : ['No stored runs.'])
  return EXIT_CODES.passed
}

export async function pruneCommand(flags: RunsFlags): Promise<number> {
  const { keep = '0', olderThan } = flags
  if (flags.keep === undefined && olderThan === undefined) {
    throw new UsageError(
      'BAD_FLAGS',
      'Say which runs to delete: --keep <count>, --older-than <time such as 30d>, or both.',
    )
  }
  checkValue('--keep', /^\d+$/.test(keep) ? Number(keep) : keep, rules.count)
  // A bare number would be milliseconds, and delete everything.
  if (olderThan !== undefined && !(/[a-z]$/.test(olderThan) && parseDuration(olderThan))) {
    throw new UsageError(
      'BAD_FLAGS',
      `--older-than must be a time with a unit, such as 30d or 12h, but is "${olderThan}".`,
    )
  }
  const { root } = findProject(flags)
  const cutoff = Date.now() - (parseDuration(olderThan) ?? -Infinity)
  let deleted = 0
  for (const id of runIds(root).reverse().slice(Number(keep))) {
    const file = path.join(root, journalLabel(id))
    // Another prune may have got there first.
    const changedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (changedAt > cutoff || (await mayBeRunning(root, id))) continue
    rmSync(file, { force: true })
    dropSummary(root, id)
    deleted++
  }
  printLines([`Deleted ${plural(deleted, 'run')}; ${runIds(root).length} left.`])
  return EXIT_CODES.passed
}
