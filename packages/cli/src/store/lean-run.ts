// The report keeps every run until the end, so each must take little memory.
import { readSync } from 'node:fs'
import { isEmpty, type Run } from '@evals/core'

const NOTHING = Object.freeze({})
const NO_ERRORS = Object.freeze([]) as never[]

/** One empty object for all the runs, in place of several each. */
export function shareEmptyFields(run: Run): void {
  for (const key of ['metrics', 'attributes', 'assertions', 'scores', 'labels'] as const)
    if (isEmpty(run[key])) run[key] = NOTHING
  if (run.errors.length === 0) run.errors = NO_ERRORS
}

/** From now on, its large fields are read from its line in the journal each time they are wanted. */
export function leaveOnDisk(run: Run, descriptor: number, start: number, length: number): void {
  function read(): Run {
    const bytes = Buffer.alloc(length)
    readSync(descriptor, bytes, 0, length, start)
    return (JSON.parse(bytes.toString()) as { run: Run }).run
  }
  for (const key of ['output', 'spans', 'retrieval'] as const) {
    if (run[key] !== undefined) Object.defineProperty(run, key, { enumerable: true, get: () => read()[key] })
  }
}
