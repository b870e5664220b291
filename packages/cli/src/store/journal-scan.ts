import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  JOURNAL_FORMAT_VERSION,
  refuseNewerFormat,
  tryParseJson,
  UsageError,
  type CaseInfo,
} from '@evals/core'
import { JournalBytes, type Range } from './journal-bytes'
import type { JournalLine } from './journal-format'
import { JournalCheck } from './journal-schema'
import { splitPlanned, type PlannedLine } from './planned-line'

export interface JournalVisitor {
  /** Hears of a case before its plan, and gives what the plan is to have of it. */
  onCase?(info: CaseInfo, range: Range): CaseInfo
  /** Gives `'stop'` to read no further. */
  onLine(line: JournalLine, range: Range): 'stop' | undefined
}

const BYTES_PER_TURN = 4 << 20
const LINE_OF_A_CASE = /^\{"type":"\w+","evaluation":\d+,"caseId":/

/** Reads and checks a journal's lines, each once, going on from where it last stopped. */
export class JournalScan {
  readonly #check = new JournalCheck()
  /** The id of the one case that is wanted, as JSON. */
  readonly #only: Buffer | undefined
  #offset = 0
  #number = 1

  /** With `caseId`, the lines of other cases are passed over unparsed. */
  constructor(
    readonly file: string,
    readonly label: string,
    readonly visitor: JournalVisitor,
    readonly caseId?: string,
  ) {
    this.#only = caseId === undefined ? undefined : Buffer.from(JSON.stringify(caseId))
  }

  /** How much of the file has been taken. */
  get offset(): number {
    return this.#offset
  }

  async readTo(size: number): Promise<void> {
    const bytes = new JournalBytes(this.file, size)
    try {
      for (let pauseAt = this.#offset + BYTES_PER_TURN; this.#offset < size;) {
        if (!this.#takeLine(bytes)) return
        if (this.#offset < pauseAt) continue
        // A server must go on answering.
        await nextTurn()
        pauseAt = this.#offset + BYTES_PER_TURN
      }
    } finally {
      bytes.close()
    }
  }

  /** Gives whether to go on. */
  #takeLine(bytes: JournalBytes): boolean {
    const range = { start: this.#offset, end: bytes.endOfLine(this.#offset) }
    let answer: 'stop' | undefined
    // An empty one is the newline of a line that was taken before that had been written.
    if (range.end > range.start && !this.#isOfOtherCase(bytes, range)) {
      const planned = splitPlanned(bytes, range)
      const line = planned ? planned.head : bytes.json(range)
      // Only the last line can be torn, by a crash or by a write that is under way, and what that leaves is never JSON.
      if (line === undefined && range.end + 1 >= bytes.size) return false
      if (this.#number === 1) refuseNewerFormat(this.label, line, JOURNAL_FORMAT_VERSION)
      this.#refuse(line === undefined ? 'it is not JSON' : this.#check.problemWith(line))
      if (planned) planned.head.cases = this.#casesOf(bytes, planned)
      answer = this.visitor.onLine(line as JournalLine, range)
    }
    this.#offset = Math.min(range.end + 1, bytes.size)
    if (range.end < bytes.size) this.#number++
    return answer !== 'stop'
  }

  #isOfOtherCase(bytes: JournalBytes, range: Range): boolean {
    if (!this.#only || range.end === bytes.size) return false
    const start = bytes.text({ start: range.start, end: Math.min(range.end, range.start + 60) })
    if (!LINE_OF_A_CASE.test(start)) return false
    return (
      !bytes.includes(range, this.#only) || (bytes.json(range) as { caseId?: string })?.caseId !== this.caseId
    )
  }

  #casesOf(bytes: JournalBytes, { batches }: PlannedLine): CaseInfo[] {
    const cases: CaseInfo[] = []
    let count = 0
    for (const batch of batches) {
      const first = count
      count += batch.marks.length - 1
      if (this.#only && !bytes.includes(batch, this.#only)) continue
      const parsed = tryParseJson(`[${bytes.text(batch)}]`) as unknown as CaseInfo[] | undefined
      this.#refuse(parsed ? this.#check.problemWithCases(parsed, first) : 'it is not JSON')
      parsed?.forEach((info, index) => {
        if (this.#only && info.id !== this.caseId) return
        const range = { start: (batch.marks[index] as number) + 1, end: batch.marks[index + 1] as number }
        cases.push(this.visitor.onCase?.(info, range) ?? info)
      })
    }
    return cases
  }

  #refuse(problem: string | undefined): void {
    if (!problem) return
    throw new UsageError(
      'DAMAGED',
      `${this.label} is damaged at line ${this.#number}: ${problem}. Name another run, or delete it.`,
    )
  }
}
