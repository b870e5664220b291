import { MAX_TIMEOUT_MS } from '../model/settings'
import type { RunContext } from './context'
import { drained } from './drain'
import { observationOf, type Observation } from './observation'
import { holdPatches } from './patches'
import { Step, type StartStep, type Supervisor } from './step'

interface ObserveOptions {
  /** Default: none. */
  timeoutMs?: number
  supervisor?: Supervisor
  start?: StartStep
}

const startAlone: StartStep = (step, code) => step.run(code)

/** Runs a function, and gives what it did: its output or error, model calls, spans, tool calls and usage. It never throws. */
export function observe(
  task: (step: Step) => unknown,
  context: RunContext,
  { timeoutMs = MAX_TIMEOUT_MS, supervisor = {}, start = startAlone }: ObserveOptions = {},
): Promise<Observation> {
  const release = holdPatches()
  const step = new Step({
    phase: 'task',
    timeoutMs,
    supervisor,
    context,
    notes: { metrics: {}, attributes: {} },
  })
  const end = (output: unknown, failure?: Observation['failure']): Observation => {
    try {
      const observation = observationOf(step)
      if (failure) observation.failure = failure
      else observation.output = output
      return observation
    } finally {
      release()
    }
  }
  return Promise.resolve(start(step, () => drained(task(step), step))).then(end, (error: unknown) =>
    end(undefined, { error }),
  )
}
