import { statSync, type Stats } from 'node:fs'
import path from 'node:path'
import {
  JOURNAL_FORMAT_VERSION,
  ReportBuilder,
  upgradeResult,
  UsageError,
  type CaseInfo,
  type Report,
  type RunInfo,
  type TrialResult,
} from '@evals/core'
import type { Source } from '../run/sources'
import type { Variable } from '../run/variables'
import { journalLabel } from './journal'
import type { Range } from './journal-bytes'
import type { JournalLine, StoredRequest } from './journal-format'
import { JournalScan, type JournalVisitor } from './journal-scan'
import { shareEmptyFields } from './lean-result'
import {
  CASE_CONTENT,
  SMALL_RECORD,
  TRIAL_CONTENT,
  withContentAt,
  withoutContent,
  type Place,
} from './left-on-disk'
import { isStillGoing } from './liveness'

export interface StoredRun {
  id: string
  /** Large inputs and outputs are getters that read the journal, so a page of cases costs only that page. */
  report: Report
  /** It also has the cases that never ran. Take their inputs from the report. */
  builder: ReportBuilder
  request: StoredRequest
  /** With paths relative to the project root. */
  sources: Source[]
  variables: Variable[]
  /** Set if it never finished: the process that ran it. */
  unfinishedBy: number | undefined
  isRunning: boolean
  /** By evaluation, how many trials had failed before their checks were compared with those of other trials. */
  failedAlone: number[]
}

/** One stored run. Each `read` takes only what was appended since the last. */
export class RunReader {
  #reading: Reading | undefined
  #queue: Promise<unknown> = Promise.resolve()

  /** With `caseId`, the run is read as if it had no other case. */
  constructor(
    readonly root: string,
    readonly id: string,
    readonly caseId?: string,
  ) {}

  /** Gives the same report for as long as the journal has nothing new. */
  read(): Promise<StoredRun> {
    const read = this.#queue.then(() => whileReading(this.id, () => this.#catchUp()))
    this.#queue = read.catch(() => (this.#reading = undefined))
    return read
  }

  async #catchUp(): Promise<StoredRun> {
    const stats = statSync(path.join(this.root, journalLabel(this.id)))
    if (!this.#reading?.isContinuedBy(stats)) this.#reading = new Reading(this.root, this.id, this.caseId)
    return this.#reading.catchUp(stats)
  }
}

/** What a run's first lines say, whatever the size of the rest. */
export function readStart(root: string, id: string): Promise<{ run: RunInfo; pid: number }> {
  return whileReading(id, async () => {
    const file = path.join(root, journalLabel(id))
    const start: { run?: RunInfo; pid?: number } = {}
    const scan = new JournalScan(file, journalLabel(id), {
      onLine(line): 'stop' | undefined {
        if (line.type === 'started') start.run = line.run
        if (line.type === 'request') start.pid = line.pid
        return start.pid ? 'stop' : undefined
      },
    })
    await scan.readTo(statSync(file).size)
    if (!start.run || !start.pid) throw neverBegan(id)
    return { run: start.run, pid: start.pid }
  })
}

async function whileReading<T>(id: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read()
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException
    if (!syscall) throw error
    throw code === 'ENOENT'
      ? missingRun(id)
      : new UsageError('UNREADABLE', `Could not read ${journalLabel(id)}: ${message}`)
  }
}

export function missingRun(id: string): UsageError {
  return new UsageError('NO_RUN', `This project has no run ${id}. It may have been pruned.`)
}

function neverBegan(id: string): UsageError {
  return new UsageError(
    'DAMAGED',
    `${journalLabel(id)} ends before its run began. Name another run, or delete it.`,
  )
}

/** What the lines so far add up to. */
class Reading implements JournalVisitor {
  readonly #scan: JournalScan
  readonly #builder = new ReportBuilder()
  readonly #sources: Source[] = []
  readonly #variables: Variable[] = []
  readonly #failedAlone: number[] = []
  /** For each evaluation and the one to come, where its large cases are. */
  readonly #places = [new Map<string, Place>()]
  readonly #fieldLists = new Map<string, string[]>()
  #asked: Extract<JournalLine, { type: 'request' }> | undefined
  #isFirstFormat = false
  #hasFinished = false
  #stats: Stats | undefined
  #report: Report | undefined

  constructor(
    root: string,
    readonly id: string,
    caseId: string | undefined,
  ) {
    this.#scan = new JournalScan(path.join(root, journalLabel(id)), journalLabel(id), this, caseId)
  }

  /** Not if the file was replaced or edited. */
  isContinuedBy({ ino, size, mtimeMs }: Stats): boolean {
    const known = this.#stats
    if (known?.ino !== ino) return false
    return this.#hasFinished ? size === known.size && mtimeMs === known.mtimeMs : size >= known.size
  }

  async catchUp(stats: Stats): Promise<StoredRun> {
    if (stats.size !== this.#stats?.size) await this.#scan.readTo(stats.size)
    this.#stats = stats
    if (!this.#asked) throw neverBegan(this.id)
    const { pid, request } = this.#asked
    return {
      id: this.id,
      report: (this.#report ??= this.#build()),
      builder: this.#builder,
      request,
      sources: this.#sources,
      variables: this.#variables,
      unfinishedBy: this.#hasFinished ? undefined : pid,
      isRunning: !this.#hasFinished && isStillGoing(pid, stats.mtimeMs),
      failedAlone: this.#failedAlone,
    }
  }

  onCase(info: CaseInfo, range: Range): CaseInfo {
    const place = this.#placeOf(info, CASE_CONTENT, range)
    if (!place) return info
    this.#places.at(-1)?.set(info.id, place)
    return withoutContent(info, place)
  }

  onLine(line: JournalLine, range: Range): undefined {
    if (line.type === 'request') this.#asked = line
    else if (line.type === 'source') this.#sources.push(line)
    else if (line.type === 'variable') this.#variables.push(line)
    else if (line.type === 'started') {
      // Its trials are upgraded here, while their content is still at hand.
      this.#isFirstFormat = line.formatVersion === 1
      this.#builder.apply({ ...line, formatVersion: JOURNAL_FORMAT_VERSION })
    } else {
      if (line.type === 'result' || line.type === 'rerun') line.run = this.#lean(line.run, range)
      if (line.type === 'result' && line.run.status === 'failed')
        this.#failedAlone[line.evaluation] = (this.#failedAlone[line.evaluation] ?? 0) + 1
      if (line.type === 'planned') this.#places.push(new Map())
      this.#hasFinished ||= line.type === 'finished'
      this.#builder.apply(line)
      this.#report = undefined
    }
  }

  #lean(stored: TrialResult, range: Range): TrialResult {
    const result = this.#isFirstFormat ? upgradeResult(stored) : stored
    shareEmptyFields(result)
    const place = this.#placeOf(result, TRIAL_CONTENT, range)
    return place ? withContentAt(result, place) : result
  }

  #placeOf<T>(record: T, content: readonly (keyof T & string)[], { start, end }: Range): Place | undefined {
    if (end - start <= SMALL_RECORD) return undefined
    const present = content.filter((field) => record[field] !== undefined)
    const fields = this.#fieldLists.get(present.join()) ?? present
    this.#fieldLists.set(present.join(), fields)
    return { file: this.#scan.file, label: this.#scan.label, start, end, fields }
  }

  #build(): Report {
    const report = this.#builder.build()
    report.evaluations.forEach(({ cases }, evaluation) => {
      const places = this.#places[evaluation]
      if (!places?.size) return
      cases.forEach((testCase, index) => {
        const place = places.get(testCase.id)
        if (place) cases[index] = withContentAt(testCase, place)
      })
    })
    return report
  }
}
