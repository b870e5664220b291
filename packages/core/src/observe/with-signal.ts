import type { Step } from './step'

const STEP = Symbol('step')
/** Every context shares this one getter: a getter of its own would make each a slow kind of object. */
const SIGNAL = {
  enumerable: true,
  configurable: true,
  get(this: { [STEP]: () => AbortSignal }): AbortSignal {
    return this[STEP]()
  },
}

/** Gives this very object the step's signal, without making one unless it is read. */
export function withSignal<T extends object>(context: T, step: Step): T & { signal: AbortSignal } {
  // Not enumerable, since `toEqual` and `console.log` see symbols too.
  Object.defineProperty(context, STEP, { value: () => step.signal, configurable: true })
  return Object.defineProperty(context, 'signal', SIGNAL) as T & { signal: AbortSignal }
}
