import { PHASES } from '@evals/core'
import type { Blocked } from './protocol'

/** Shared memory through which a worker shows whose code it is running, even when that code never yields. */
export type Pulse = Float64Array
export const PULSE = { beats: 0, call: 1, phase: 2, timeoutMs: 3, deadline: 4 }

const POLL_MS = 100
const GRACE_MS = 400

/** Added to `performance.now()`, it gives a clock that all threads share. */
export const CLOCK_OFFSET = Number(process.hrtime.bigint()) / 1e6 - performance.now()

export function createPulse(): Pulse {
  return new Float64Array(new SharedArrayBuffer(Object.keys(PULSE).length * Float64Array.BYTES_PER_ELEMENT))
}

/** From another thread, reports again and again while the beats have stopped. */
export function watchPulse(pulse: Pulse, report: (blocked: Blocked) => void): NodeJS.Timeout {
  const read = (field: keyof typeof PULSE): number => pulse[PULSE[field]] ?? 0
  let lastBeats = 0
  let silentPolls = 0
  return setInterval(() => {
    silentPolls = read('beats') === lastBeats ? silentPolls + 1 : 0
    lastBeats = read('beats')
    if (lastBeats === 0 || silentPolls * POLL_MS < GRACE_MS) return
    report({
      type: 'blocked',
      call: read('call'),
      phase: PHASES[read('phase')] ?? 'runner',
      timeoutMs: read('timeoutMs'),
      overdue: performance.now() + CLOCK_OFFSET > read('deadline') + GRACE_MS,
    })
  }, POLL_MS)
}
