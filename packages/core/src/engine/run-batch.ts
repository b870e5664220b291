import { setImmediate } from 'node:timers'
import { elapsedMs } from '../base/clock'
import type { Trial } from './run-trial'
import type { BatchOutcome } from './scheduler'

/** Long enough to spread the cost of handing out a batch, short enough that no trial waits behind a slow one. */
const SLICE_MS = 20

/** Runs trials one after another, until its time slice is used. `run` gives `false` if it was interrupted. */
export function runBatch(
  trials: readonly Trial[],
  run: (trial: Trial) => Promise<boolean>,
): Promise<BatchOutcome> {
  const sliceEnd = elapsedMs() + SLICE_MS
  // With callbacks: a loop that awaits makes a quick trial a tenth slower.
  return new Promise((resolve, reject) => {
    let done = 0
    function queueNext(): void {
      if (done === trials.length) resolve({ done, sliceUsed: false })
      // A turn of its own, or one synchronous task would add to the duration of the last.
      else setImmediate(start)
    }
    function start(): void {
      try {
        run(trials[done] as Trial).then(onEnd, reject)
      } catch (error) {
        // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors
        reject(error)
      }
    }
    function onEnd(hasResult: boolean): void {
      if (hasResult) done++
      if (hasResult && elapsedMs() <= sliceEnd) queueNext()
      else resolve({ done, sliceUsed: true })
    }
    queueNext()
  })
}
