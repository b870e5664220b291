import { expect, test } from 'vitest'
import { runBatch, Scheduler } from '../src'

/** Work whose trials stay in flight until the test ends them. */
function held(inFlight, name, count, concurrency?) {
  return {
    owner: { settings: { concurrency } },
    trials: Array.from({ length: count }, (_, trial) => ({ caseId: name, trial })),
    runBatch: ({ length }) =>
      new Promise((resolve) =>
        inFlight.push({ name, end: () => resolve({ done: length, sliceUsed: false }) }),
      ),
  }
}

test('an evaluation with a higher limit of its own starts though earlier ones wait', () => {
  const inFlight = []
  const scheduler = new Scheduler()
  for (const work of [held(inFlight, 'a', 20), held(inFlight, 'b', 20), held(inFlight, 'wide', 20, 12)])
    void scheduler.run(work)

  expect(inFlight.map(({ name }) => name)).toEqual([...Array(10).fill('a'), 'wide', 'wide'])
})

test('work with nothing to run ends behind a full limit, and stopping ends the work that waits', async () => {
  const inFlight = []
  const scheduler = new Scheduler({ limit: 1 })
  const [running, waiting] = ['a', 'b'].map((name) => scheduler.run(held(inFlight, name, 1)))
  await scheduler.run(held(inFlight, 'empty', 0))
  expect(scheduler.leftWorkUndone).toBe(false)

  scheduler.stop()
  await waiting
  inFlight[0].end()
  await running

  expect(inFlight).toHaveLength(1)
  expect(scheduler.leftWorkUndone).toBe(true)
})

test.each([
  ['beside other work', false, 0],
  ['after one that held the thread', true, 2],
])('a trial waits for a turn of its own %s', async (_, isIdle, holdMs) => {
  const seen = []
  const run = async ({ trial }) => {
    seen.push(trial)
    setImmediate(() => seen.push('turn'))
    for (const end = performance.now() + holdMs; performance.now() < end;);
    return true
  }
  let trials = held([], 'a', 2).trials
  // A busy machine may use up the time slice.
  while (trials.length > 0) trials = trials.slice((await runBatch(trials, run, () => isIdle)).done)

  expect(seen).toEqual([0, 'turn', 1])
})
