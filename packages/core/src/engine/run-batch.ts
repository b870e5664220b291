import { setImmediate as nextTurn } from 'node:timers/promises'
import { elapsedMs } from '../base/clock'
import type { Trial } from './run-trial'
import type { BatchOutcome } from './scheduler'

/** Long enough to spread the cost of handing out a batch, short enough that no trial waits behind a slow one. */
const SLICE_MS = 20
/** How long quick trials may follow each other in one turn of the event loop. Less than a timer can tell. */
const TURN_MS = 0.5

/**
 * Runs trials one after another, until its time slice is used. `run` gives `false` if it was interrupted.
 * `isIdle` tells that no other work is under way in this thread.
 */
export async function runBatch(
  trials: readonly Trial[],
  run: (trial: Trial) => Promise<boolean>,
  isIdle = (): boolean => false,
): Promise<BatchOutcome> {
  let now = elapsedMs()
  const sliceEnd = now + SLICE_MS
  let [done, turnEnd] = [0, 0]
  for (const trial of trials) {
    // A turn of its own, or one synchronous task would add to the duration of another that is about to end.
    if (now > turnEnd || !isIdle()) {
      await nextTurn()
      turnEnd = elapsedMs() + TURN_MS
    }
    if (!(await run(trial))) return { done, sliceUsed: true }
    done++
    now = elapsedMs()
    if (now > sliceEnd) return { done, sliceUsed: true }
  }
  return { done, sliceUsed: false }
}
