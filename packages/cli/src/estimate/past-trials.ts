import { createReadStream, readdirSync } from 'node:fs'
import path from 'node:path'
import {
  addTo,
  evaluationKey,
  isRecord,
  JOURNAL_FORMAT_VERSION,
  totalUsage,
  tryParseJson,
  type EvaluationRef,
  type JudgedPair,
} from '@evals/core'
import type { Job } from '../run/collect'
import { RUNS_FOLDER } from '../store/journal'
import type { JournalLine } from '../store/journal-format'

// An estimate needs three numbers of each trial, so this skims the journals and builds no report.

export interface PastTrial {
  calls: number
  /** As if every call had been live. `null` if a price is unknown. */
  dollars: number | null
  durationMs: number
}

/** By case id, its trials in the latest run that has any. */
export type PastCases = Map<string, PastTrial[]>

const MAX_JOURNALS = 200
/** No further journal is opened after this many bytes. */
const MAX_READ = 256e6
/** For each evaluation. Thousands of trials tell the mean of the rest. */
const MAX_PARSED = 8e6
const NEWLINE = 10
const LINE_START = /^\{"type":"(\w+)"(?:,"evaluation":(\d+))?/

interface Search {
  missing: Set<string>
  found: PastCases
  parsed: number
}

const isOpen = (search: Search | undefined): search is Search =>
  !!search && search.missing.size > 0 && search.parsed < MAX_PARSED

/** By evaluation key. */
export async function readPastTrials(root: string, jobs: readonly Job[]): Promise<Map<string, PastCases>> {
  const searches = new Map<string, Search>(
    jobs.map(({ info, cases }) => [
      evaluationKey(info),
      { missing: new Set(cases.map(({ id }) => id)), found: new Map(), parsed: 0 },
    ]),
  )
  let bytes = 0
  for (const file of latestJournals(root)) {
    if (bytes > MAX_READ || ![...searches.values()].some(isOpen)) break
    const input = createReadStream(file, { highWaterMark: 1 << 20 })
    // A journal that is damaged or gone gives what it gave so far. `evals runs` is what reports it.
    await skim(linesOf(input), searches).catch(() => {})
    bytes += input.bytesRead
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

async function skim(chunks: AsyncIterable<Buffer[]>, searches: Map<string, Search>): Promise<void> {
  const planned: (Search | undefined)[] = []
  for await (const lines of chunks) {
    let hasResults = false
    for (const bytes of lines) {
      const [, type, evaluation] = LINE_START.exec(bytes.toString('latin1', 0, 50)) ?? []
      const search = planned[Number(evaluation)]
      hasResults ||= type === 'result'
      if (type === 'planned') planned.push(searches.get(evaluationKey(infoOf(bytes))))
      if (
        type !== 'started' &&
        type !== 'request' &&
        !((type === 'result' || type === 'judged') && isOpen(search))
      )
        continue

      const line = JSON.parse(bytes.toString()) as JournalLine
      if (line.type === 'started' && line.formatVersion > JOURNAL_FORMAT_VERSION) return
      // It ran no task, so it would make them all look free.
      if (line.type === 'request' && line.request.rescored) return
      if (line.type === 'judged' && search?.missing.has(line.caseId))
        addPair(search.found.get(line.caseId)?.[0], line.pair)
      if (line.type !== 'result' || !search?.missing.has(line.caseId)) continue
      search.parsed += bytes.length
      const trial = pastTrialOf(line)
      if (trial) addTo(search.found, line.caseId, trial)
    }
    if (hasResults && !planned.some(isOpen)) return
  }
}

/** The line goes on to hold a whole dataset, which is not worth parsing. */
function infoOf(line: Buffer): EvaluationRef {
  for (let end = line.indexOf(',"cases":['); end >= 0; end = line.indexOf(',"cases":[', end + 1)) {
    const head = tryParseJson(`${line.toString('utf8', 0, end)}}`)
    if (isRecord(head)) return head.info as unknown as EvaluationRef
  }
  return (JSON.parse(line.toString()) as { info: EvaluationRef }).info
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

/** The whole lines of each chunk. A torn last line is left out. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  let pending: Buffer[] = []
  for await (const chunk of input) {
    const lines: Buffer[] = []
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end)
      lines.push(pending.length > 0 ? Buffer.concat([...pending, tail]) : tail)
      pending = []
      start = end + 1
    }
    pending.push(chunk.subarray(start))
    yield lines
  }
}
