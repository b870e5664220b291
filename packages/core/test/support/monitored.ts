import { vi } from 'vitest'
import { check, monitor } from '../../src/online'

/** A monitor whose calls are kept, with the warnings that it gave. */
export function monitored(fn, options = {}) {
  const [calls, warnings] = [[], []]
  vi.spyOn(process, 'emitWarning').mockImplementation((message) => void warnings.push(message))
  const call = monitor(fn, {
    name: 'answers',
    evaluators: [check('ran', () => true)],
    sink: (scored) => void calls.push(scored),
    ...options,
  })
  const flushed = async () => (await call.flush(), calls)
  return { call, warnings, flushed, outputs: async () => (await flushed()).map(({ output }) => output) }
}

export const never = () => new Promise(() => {})
