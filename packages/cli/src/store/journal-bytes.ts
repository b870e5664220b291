// Finds the lines of a journal, and the cases of a plan, with no more than a chunk of the file in memory.
import { closeSync, openSync, readSync } from 'node:fs'
import { tryParseJson } from '@evals/core'

export interface Range {
  start: number
  end: number
}

const CHUNK = 1 << 20
const NEWLINE = 0x0a
const QUOTE = 0x22
const COMMA = 0x2c
const BACKSLASH = 0x5c
const OPEN_LIST = 0x5b
const CLOSE_LIST = 0x5d
const OPEN_OBJECT = 0x7b
const CLOSE_OBJECT = 0x7d

/** An open file, and the part of it that was last read. */
export class JournalBytes {
  readonly #descriptor: number
  #buffer = Buffer.alloc(0)
  #chunk = this.#buffer
  #start = 0

  /** `size` is where to stop: whatever is appended meanwhile is for the next reading. */
  constructor(
    file: string,
    readonly size: number,
  ) {
    this.#descriptor = openSync(file, 'r')
  }

  close(): void {
    closeSync(this.#descriptor)
  }

  /** Where the line that starts here ends: at its newline, or with the file. */
  endOfLine(start: number): number {
    for (let at = start; at < this.size; at = this.#start + this.#chunk.length) {
      this.#load(at, at + 1)
      const found = this.#chunk.indexOf(NEWLINE, at - this.#start)
      if (found >= 0) return this.#start + found
    }
    return this.size
  }

  text({ start, end }: Range): string {
    this.#load(start, end)
    return this.#chunk.toString('utf8', start - this.#start, end - this.#start)
  }

  /** `undefined` if it is not JSON. */
  json(range: Range): unknown {
    return tryParseJson(this.text(range))
  }

  includes({ start, end }: Range, bytes: Buffer): boolean {
    this.#load(start, end)
    return this.#chunk.subarray(start - this.#start, end - this.#start).includes(bytes)
  }

  /**
   * For the first list that is a value of this line's object: the places of its `[`, of each comma between its items,
   * and of its `]`. `undefined` if it has none, or the line ends within it.
   */
  listMarks({ start, end }: Range): number[] | undefined {
    const search = { marks: [], depth: 0, isText: false, isEscaped: false }
    for (let at = start; at < end; at += CHUNK) {
      const stop = Math.min(end, at + CHUNK)
      this.#load(at, stop)
      if (markList(this.#chunk.subarray(at - this.#start, stop - this.#start), at, search))
        return search.marks
    }
    return undefined
  }

  #load(start: number, end: number): void {
    if (start >= this.#start && end <= this.#start + this.#chunk.length) return
    const length = Math.max(end - start, Math.min(CHUNK, this.size - start))
    if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafeSlow(length)
    const count = readSync(this.#descriptor, this.#buffer, 0, length, start)
    if (count < end - start)
      throw Object.assign(new Error('it shrank while it was read'), { syscall: 'read' })
    this.#chunk = this.#buffer.subarray(0, count)
    this.#start = start
  }
}

/** Takes the search through bytes that begin at `offset` in the file. Gives whether the list ended in them. */
function markList(
  bytes: Uint8Array,
  offset: number,
  search: { marks: number[]; depth: number; isText: boolean; isEscaped: boolean },
): boolean {
  const { marks } = search
  let { depth, isText, isEscaped } = search
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index]
    if (isEscaped) isEscaped = false
    else if (byte === QUOTE) isText = !isText
    else if (isText) isEscaped = byte === BACKSLASH
    else if (byte === COMMA) {
      if (depth === 2 && marks.length > 0) marks.push(offset + index)
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth === 2 && byte === OPEN_LIST) marks.push(offset + index)
    } else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --depth === 1 && marks.length > 0) {
      marks.push(offset + index)
      return true
    }
  }
  Object.assign(search, { depth, isText, isEscaped })
  return false
}

/** The JSON in this part of a file. `undefined` if that is no longer what is there. */
export function readJsonAt(file: string, range: Range): unknown {
  const bytes = new JournalBytes(file, range.end)
  try {
    return bytes.json(range)
  } finally {
    bytes.close()
  }
}
