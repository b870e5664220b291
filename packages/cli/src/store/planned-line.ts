import { isRecord, tryParseJson } from '@evals/core'
import type { JournalBytes, Range } from './journal-bytes'

/** The line of a plan holds a whole dataset, so it is parsed a batch of cases at a time. */
export interface PlannedLine {
  /** The line without its cases. */
  head: Record<string, unknown>
  batches: Batch[]
}

export interface Batch extends Range {
  /** Where its cases are: one lies between each mark and the next. */
  marks: number[]
}

const START = '{"type":"planned",'
const KEY = '"cases":'
const BATCH_BYTES = 64 * 1024

/** `undefined` for any other line, and for a plan that is not laid out as we write it, which is then parsed whole. */
export function splitPlanned(bytes: JournalBytes, line: Range): PlannedLine | undefined {
  if (bytes.text({ start: line.start, end: Math.min(line.end, line.start + START.length) }) !== START)
    return undefined
  const marks = bytes.listMarks(line)
  if (!marks) return undefined
  const before = bytes.text({ start: line.start, end: marks[0] as number })
  const head = tryParseJson(`${before}[${bytes.text({ start: marks.at(-1) as number, end: line.end })}`)
  if (!before.endsWith(KEY) || !isRecord(head)) return undefined

  const batches: Batch[] = []
  let first = 0
  for (let last = 1; last < marks.length; last++) {
    const [start, end] = [(marks[first] as number) + 1, marks[last] as number]
    if (end - start < BATCH_BYTES && last < marks.length - 1) continue
    batches.push({ start, end, marks: marks.slice(first, last + 1) })
    first = last
  }
  return { head, batches }
}
