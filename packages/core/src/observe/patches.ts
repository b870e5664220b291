import { processWide } from '../base/process-wide'
import { callObserver } from './calls/observe-calls'
import type { RunContext } from './context'
import { watchProcesses } from './processes'
import { watchServers } from './servers'
import { captureSpans, watchAppTracers } from './spans/global-api'
import { interceptRequests } from './transports'

// Seeing an app as it is takes patches of globals. They are in place only while something holds them.

interface HoldOptions {
  /** For a thread that is ours alone: gives the context of a request that is made outside any step. */
  contextOutsideSteps?: () => RunContext
}

const patches = processWide('patches', () => ({ holders: 0, remove: [] as (() => void)[] }))

/** Gives the function that lets go. */
export function holdPatches({ contextOutsideSteps }: HoldOptions = {}): () => void {
  if (patches.holders++ === 0) {
    // Such a thread has run none of the user's code yet, so no tracer can have got past us.
    const mayHaveTracers = !contextOutsideSteps
    patches.remove = [
      captureSpans({ mayHaveTracers }),
      watchProcesses(),
      watchServers(),
      interceptRequests(callObserver(contextOutsideSteps)),
    ]
  }
  watchAppTracers()
  return release
}

function release(): void {
  if (--patches.holders === 0) for (const remove of patches.remove.splice(0)) remove()
}
