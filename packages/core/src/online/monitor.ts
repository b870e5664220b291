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

type AnyFunction = (...args: never[]) => unknown
type ArgumentsOf<Fn> = Fn extends (...args: infer Args) => unknown ? Args : never
type ResultOf<Fn> = Fn extends (...args: never[]) => infer Result ? Awaited<Result> : never
type OptionsOf<Fn, Input = ArgumentsOf<Fn>[0], Output = ResultOf<Fn>> = MonitorOptions<
  ArgumentsOf<Fn>,
  ResultOf<Fn>,
  Input,
  Output
>

/**
 * Gives a function like `fn`, a sample of whose calls are scored in the background.
 * @example
 * const monitored = monitor(answer, {
 *   evaluators: [check('is brief', ({ output }) => output.length < 500)],
 *   sampleRate: 0.1,
 * })
 */
export function monitor<Fn extends AnyFunction>(
  fn: Fn,
  options: OptionsOf<Fn> & { input?: undefined; output?: undefined },
): Fn & Monitor
/**
 * `input` gives what evaluators see of the arguments.
 * @example
 * monitor(async (request: Request) => answer(await request.text()), {
 *   name: 'chat',
 *   input: (request) => request.clone().text(),
 *   evaluators: [toxicity()],
 * })
 */
export function monitor<Fn extends AnyFunction, Input>(
  fn: Fn,
  options: OptionsOf<Fn, Input> & { output?: undefined },
): Fn & Monitor
/**
 * `output` gives what they see of the result.
 * @example
 * monitor(answer, { output: (text) => text.trim(), evaluators: [toxicity()] })
 */
export function monitor<Fn extends AnyFunction, Output>(
  fn: Fn,
  options: OptionsOf<Fn, ArgumentsOf<Fn>[0], Output> & { input?: undefined },
): Fn & Monitor
/**
 * With both `input` and `output`.
 * @example
 * monitor(answer, { input: (text) => text.trim(), output: (text) => text.trim(), evaluators: [toxicity()] })
 */
export function monitor<Fn extends AnyFunction, Input, Output>(
  fn: Fn,
  options: OptionsOf<Fn, Input, Output>,
): Fn & Monitor
export function monitor(fn: AnyFunction, options: unknown): AnyFunction & Monitor {
  checkValue('The first argument of monitor()', fn, rules.function)
  checkValue('The second argument of monitor()', options, rules.record)
  const settings = settingsOf(options as MonitorOptions, fn.name)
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
  return Object.assign(monitored, fn, methods)
}

/** Not if an eval makes the call, nor if an evaluator or a sink does, which would never end. */
function isTraffic(step: Step | undefined): boolean {
  if (!step) return true
  return !!step.options.isLive && (step.finished || step.options.phase === 'task')
}
