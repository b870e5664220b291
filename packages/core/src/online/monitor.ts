import type { Duration } from '../model/duration'
import { checkValue, rules } from '../model/option-rules'
import { currentStep, type Step } from '../observe/step'
import { Backlog } from './backlog'
import { LiveCall } from './live-call'
import { settingsOf, type MonitorOptions } from './options'
import { Tally, type MonitorStats } from './tally'

export interface Monitor {
  /**
   * Waits until the calls made so far are scored and sent, and never rejects. `timeout` is 60 s by default.
   * @example
   * await monitored.flush()
   */
  flush: (options?: { timeout?: Duration }) => Promise<MonitorStats>
  /**
   * The counts so far, in this process.
   * @example
   * console.log(monitored.stats().dropped)
   */
  stats: () => MonitorStats
}

type ArgumentsOf<Fn> = Fn extends (...args: infer Args) => unknown ? Args : never
type ResultOf<Fn> = Fn extends (...args: never[]) => infer Result ? Awaited<Result> : never

/**
 * Gives a function like `fn`, a sample of whose calls are scored in the background.
 * @example
 * const monitored = monitor(answer, {
 *   evaluators: [check('is brief', ({ output }) => output.length < 500)],
 *   sampleRate: 0.1,
 * })
 */
export function monitor<
  Fn extends (...args: never[]) => unknown,
  Input = ArgumentsOf<Fn>[0],
  Output = ResultOf<Fn>,
>(fn: Fn, options: MonitorOptions<ArgumentsOf<Fn>, ResultOf<Fn>, Input, Output>): Fn & Monitor {
  checkValue('The first argument of monitor()', fn, rules.function)
  checkValue('The second argument of monitor()', options, rules.record)
  const settings = settingsOf(options as unknown as MonitorOptions, fn.name)
  const { sampleRate } = settings
  const tally = new Tally(settings.name)
  const backlog = new Backlog(settings, tally)

  function monitored(this: unknown, ...args: never[]): unknown {
    tally.calls++
    if (Math.random() >= sampleRate || !isTraffic(currentStep()) || !backlog.admit())
      return fn.apply(this, args)
    return new LiveCall(settings, backlog).run(() => fn.apply(this, args), args)
  }
  // Frameworks tell handlers apart by their number of parameters.
  Object.defineProperties(monitored, { name: { value: fn.name }, length: { value: fn.length } })
  const methods: Monitor = { flush: (given) => backlog.flush(given?.timeout), stats: () => tally.stats() }
  return Object.assign(monitored as Fn, fn, methods)
}

/** Not if an eval makes the call, nor if an evaluator or a sink does, which would never end. */
function isTraffic(step: Step | undefined): boolean {
  if (!step) return true
  return !!step.options.isLive && (step.finished || step.options.phase === 'task')
}
