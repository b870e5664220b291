import { readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import {
  addTo,
  evaluationKey,
  JOURNAL_FORMAT_VERSION,
  totalUsage,
  type EvaluationRef,
  type JudgedPair,
} from '@evals/core'
import type { Job } from '../run/collect'
import { RUNS_FOLDER } from '../store/journal'
import { JournalBytes } from '../store/journal-bytes'
import type { JournalLine } from '../store/journal-format'
import { splitPlanned } from '../store/planned-line'

// An estimate needs three numbers of each trial, so this skims the journals and builds no report.

export interface PastTrial {
  calls: number
  /** As if every call had been live. `null` if a price is unknown. */
  dollars: number | null
  durationMs: number
}

/** By case id, its trials in the latest run that has any. */
type PastCases = Map<string, PastTrial[]>

const MAX_JOURNALS = 200
/** No further journal is opened after this many bytes. */
const MAX_READ = 256e6
/** For each evaluation. Thousands of trials tell the mean of the rest. */
const MAX_PARSED = 8e6
const LINE_START = /^\{"type":"(\w+)"(?:,"evaluation":(\d+))?/

interface Search {
  missing: Set<string>
  found: PastCases
  parsed: number
}

const isOpen = (search: Search | undefined): search is Search =>
  !!search && search.missing.size > 0 && search.parsed < MAX_PARSED

/** By evaluation key. */
export function readPastTrials(root: string, jobs: readonly Job[]): Map<string, PastCases> {
  const searches = new Map<string, Search>(
    jobs.map(({ info, cases }) => [
      evaluationKey(info),
      { missing: new Set(cases.map(({ id }) => id)), found: new Map(), parsed: 0 },
    ]),
  )
  let read = 0
  for (const file of latestJournals(root)) {
    if (read > MAX_READ || ![...searches.values()].some(isOpen)) break
    let bytes: JournalBytes | undefined
    try {
      bytes = new JournalBytes(file, statSync(file).size)
      read += skim(bytes, searches)
    } catch {
      // A journal that is damaged or gone gives what it gave so far. `evals runs` is what reports it.
    } finally {
      bytes?.close()
    }
    for (const { found, missing } of searches.values()) for (const id of found.keys()) missing.delete(id)
  }
  return new Map(Array.from(searches, ([key, { found }]) => [key, found]))
}

function latestJournals(root: string): string[] {
  const folder = path.join(root, RUNS_FOLDER)
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.jsonl'))
    return names
      .sort()
      .reverse()
      .slice(0, MAX_JOURNALS)
      .map((name) => path.join(folder, name))
  } catch {
    return []
  }
}

/** Gives how many bytes it went through. */
function skim(bytes: JournalBytes, searches: Map<string, Search>): number {
  const planned: (Search | undefined)[] = []
  for (let start = 0, end: number; start < bytes.size; start = end + 1) {
    end = bytes.endOfLine(start)
    const [, type, evaluation] = LINE_START.exec(bytes.text({ start, end: Math.min(end, start + 50) })) ?? []
    if (type === 'planned') {
      // The line goes on to hold a whole dataset, which is not worth parsing.
      const head = splitPlanned(bytes, { start, end })?.head ?? bytes.json({ start, end })
      planned.push(searches.get(evaluationKey((head as { info: EvaluationRef }).info)))
    }
    const search = planned[Number(evaluation)]
    if (type === 'result' && !isOpen(search) && !planned.some(isOpen)) return end
    const isOfTrial = type === 'result' || type === 'judged'
    if (type !== 'started' && type !== 'request' && !(isOfTrial && isOpen(search))) continue

    const line = bytes.json({ start, end }) as JournalLine
    if (line.type === 'started' && line.formatVersion > JOURNAL_FORMAT_VERSION) return end
    // It ran no task, so it would make them all look free.
    if (line.type === 'request' && line.request.rescored) return end
    if (line.type === 'judged' && search?.missing.has(line.caseId))
      addPair(search.found.get(line.caseId)?.[0], line.pair)
    if (line.type !== 'result' || !search?.missing.has(line.caseId)) continue
    search.parsed += end - start
    const trial = pastTrialOf(line)
    if (trial) addTo(search.found, line.caseId, trial)
  }
  return bytes.size
}

function pastTrialOf({ run }: Extract<JournalLine, { run: { trial: number } }>): PastTrial | undefined {
  // One that errored stopped short, and one that took less than its task was rescored.
  if (run.status === 'errored' || (run.totalDurationMs < run.durationMs && !run.replayed)) return undefined
  const usage = totalUsage([run.usage?.task, run.usage?.judges])
  const calls = Math.max(usage?.requests ?? 0, (run.calls?.live ?? 0) + (run.calls?.replayed ?? 0))
  const dollars = usage ? usage.cost : calls > 0 ? null : 0
  const durationMs = Math.max(run.totalDurationMs, run.durationMs)
  return Number.isFinite(calls + durationMs + (dollars ?? 0)) ? { calls, dollars, durationMs } : undefined
}

/** Only the mean of a case's trials is used, so any one of them can carry its pairs. */
function addPair(trial: PastTrial | undefined, { usage }: JudgedPair): void {
  if (!trial || !usage) return
  trial.calls += usage.requests
  trial.dollars = trial.dollars === null || usage.cost === null ? null : trial.dollars + usage.cost
}
