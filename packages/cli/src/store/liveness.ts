/** How often a run touches its journal, to show that it is still going. */
export const HEARTBEAT_MS = 1000
/** Long enough for a host that is busy with a large report. */
const SILENCE_MS = 15_000

/** Whether an unfinished run goes on. Its pid alone cannot tell, as a later process may have been given it. */
export function isStillGoing(pid: number, touchedAt: number): boolean {
  return Date.now() - touchedAt < SILENCE_MS && isAlive(pid)
}

export function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks. In a container, an earlier run may have had our own number.
    return pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}
