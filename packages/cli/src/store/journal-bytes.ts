// Finds the lines of a journal, and the cases of a plan, with no more than a chunk of the file in memory.
import { closeSync, openSync, readSync } from 'node:fs'
import { tryParseJson } from '@evals/core'

export interface Range {
  start: number
  end: number
}

const CHUNK = 1 << 20
const [NEWLINE, QUOTE, COMMA, BACKSLASH] = Buffer.from('\n",\\')
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}')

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
      const found = this.#chunk.indexOf(NEWLINE as number, at - this.#start)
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
    const marks: number[] = []
    let [depth, isText, at] = [0, false, start]
    while (at < end) {
      this.#load(at, at + 1)
      const [chunk, offset] = [this.#chunk, this.#start]
      for (const stop = Math.min(end, offset + chunk.length); at < stop; at++) {
        const byte = chunk[at - offset]
        if (byte === QUOTE) isText = !isText
        else if (isText) at += byte === BACKSLASH ? 1 : 0
        else if (byte === COMMA) {
          if (depth === 2 && marks.length > 0) marks.push(at)
        } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
          if (++depth === 2 && byte === OPEN_LIST) marks.push(at)
        } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
          if (--depth === 1 && marks.length > 0) return [...marks, at]
        }
      }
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

/** The JSON in this part of a file. `undefined` if that is no longer what is there. */
export function readJsonAt(file: string, range: Range): unknown {
  const bytes = new JournalBytes(file, range.end)
  try {
    return bytes.json(range)
  } finally {
    bytes.close()
  }
}
