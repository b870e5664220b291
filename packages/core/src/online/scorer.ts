import { randomUUID } from 'node:crypto'
import { elapsedMs } from '../base/clock'
import { maskJson, maskName } from '../base/secrets/mask'
import { encodeDefined } from '../base/values/encode'
import { setOwn } from '../base/values/records'
import { waitToRetry } from '../engine/retry'
import { keepObservation, roundMs } from '../engine/stored-observation'
import { defineEvaluator, type Evaluator } from '../model/evaluator'
import { toErrorRecord } from '../model/records/error-record'
import { maskResult } from '../model/records/mask-records'
import type { ScoredCall } from '../model/records/scored-call'
import { emptyResult, statusOf, type TrialResult } from '../model/records/trial-result'
import { createContext, type RunContext } from '../observe/context'
import { Limiter } from '../observe/limiter'
import type { Observation } from '../observe/observation'
import { currentStep, Step } from '../observe/step'
import { score } from '../score/score'
import { listSources } from '../score/sources'
import { emitEvents } from './events'
import { learnFromFields } from './field-secrets'
import { JudgeUsage } from './judge-usage'
import type { Kept, LiveCall } from './live-call'
import type { Settings } from './options'
import { observationOfCall, refuseUnknown, unknownsOf } from './sight'
import type { Tally } from './tally'

/** A run gives up on a judge that is out of credit. A server asks again after this long. */
const LIMITS_LAST_MS = 60_000

/** Scores a monitor's finished calls, and sends the results on. */
export class Scorer {
  #limits = { limiter: new Limiter(), since: elapsedMs() }

  /** `onHeld` hears how long an evaluator or the sink held the thread. */
  constructor(
    readonly settings: Settings,
    readonly tally: Tally,
    readonly onHeld: (ms: number) => void,
  ) {}

  async score(call: LiveCall): Promise<TrialResult['status']> {
    const context = this.#newContext()
    const scored = await this.#scored(call, context)
    const { status } = scored
    // What the function threw is the app's to report.
    for (const { phase, evaluator, message } of scored.errors.filter(({ phase }) => phase !== 'task'))
      this.tally.warn(`${phase} ${evaluator}`, evaluator ? `${evaluator} failed: ${message}` : message)
    try {
      emitEvents(scored, call.parent)
    } catch (error) {
      this.tally.warn('events', `OpenTelemetry failed: ${toErrorRecord(error, 'runner', context).message}`)
    }
    await this.#save(scored, context)
    return status
  }

  /** One for each call, so that a secret in one user's input is not looked for in another's. */
  #newContext(): RunContext {
    if (elapsedMs() - this.#limits.since > LIMITS_LAST_MS)
      this.#limits = { limiter: new Limiter(), since: elapsedMs() }
    const { judge, prices } = this.settings
    return createContext({ judge, prices, limiter: this.#limits.limiter })
  }

  async #scored(call: LiveCall, context: RunContext): Promise<ScoredCall> {
    const { name, evaluators, sampleRate } = this.settings
    const { secrets } = context
    const startMs = elapsedMs()
    const result = emptyResult(0)
    const input = await this.#inputOf(call, context)
    const storedInput = 'value' in input ? encodeDefined(input.value) : undefined
    const observation = observationOfCall(call, context)
    keepObservation(result, observation)
    try {
      observation.output = await call.output()
      result.output = encodeDefined(observation.output)
    } catch (error) {
      result.errors.push(toErrorRecord(error, 'task', context))
    }
    for (const fault of call.notes.faults.slice(0, 1))
      result.errors.push(toErrorRecord(fault, 'runner', context))
    // In the chunks of a stream, a field called `token` is a piece of text.
    const output = Array.isArray(result.output) ? undefined : result.output
    learnFromFields([storedInput, output, result.attributes, result.toolCalls, result.spans], secrets)
    if (result.errors.length === 0) await this.#evaluate(result, observation, input, context)

    result.status = statusOf(result)
    result.totalDurationMs = roundMs(result.durationMs + elapsedMs() - startMs)
    const { trial, ...masked } = maskResult(result, secrets)
    const [firstSpan] = result.spans ?? []
    return {
      id: randomUUID(),
      name: maskName(name, secrets),
      startedAt: new Date(call.startedAt).toISOString(),
      sampleRate,
      traceId: call.parent?.traceId ?? firstSpan?.traceId,
      spanId: call.parent?.spanId ?? firstSpan?.id,
      input: maskJson(storedInput, secrets),
      ...masked,
      evaluators: listSources(evaluators, new Map(), secrets).evaluators ?? {},
    }
  }

  async #inputOf({ input }: LiveCall, context: RunContext): Promise<Kept> {
    if (!(input instanceof Promise)) return input
    return this.#inStep(context, () => input).catch((error: unknown) => ({ error }))
  }

  async #evaluate(
    result: TrialResult,
    observation: Observation,
    input: Kept,
    context: RunContext,
  ): Promise<void> {
    const unknowns = { ...unknownsOf(observation), ...('error' in input && { input: () => input.error }) }
    const live = (evaluator: Evaluator): Evaluator => {
      for (const [name, value] of Object.entries(evaluator.headers ?? {}))
        context.secrets.learn(name, String(value))
      const copy = defineEvaluator({
        name: evaluator.name || 'evaluator',
        evaluate(given) {
          // It throws if a judge has no model or key, which is then this evaluator's error.
          copy.version = evaluator.versionWith?.(context.judge) ?? evaluator.version
          return evaluator(refuseUnknown(given, unknowns, currentStep() as Step))
        },
      })
      return Object.assign(copy, evaluator)
    }
    // The result holds these too, and an evaluator may change what it is given.
    const { spans, retrieval, chunks } = observation
    const seen = { ...observation, ...structuredClone({ spans, retrieval, chunks }) }
    const usage = new JudgeUsage()
    const scores = await score(seen, this.settings.evaluators.map(live), context, {
      subject: { name: this.settings.name, input: 'value' in input ? input.value : undefined },
      attempt: (_, code) => this.#retrying(context, code, usage),
      onResult(name, _, label) {
        if (label !== name) setOwn((result.sources ??= {}), name, label)
      },
    })
    const judges = usage.total(context.prices)
    Object.assign(result, scores, judges && { usage: { judges } })
  }

  async #retrying(
    context: RunContext,
    code: (step: Step) => unknown,
    usage: JudgeUsage,
    failures = 0,
  ): Promise<unknown> {
    try {
      return await this.#inStep(context, code, usage)
    } catch (error) {
      await waitToRetry(error, failures, { retries: undefined, supervisor: {}, context, onRetry() {} })
      return this.#retrying(context, code, usage, failures + 1)
    }
  }

  async #save(scored: ScoredCall, context: RunContext): Promise<void> {
    const { sink } = this.settings
    if (!sink) return
    const lost = this.tally.takeLost()
    try {
      await this.#inStep(context, ({ signal }) =>
        sink(lost ? { ...scored, lost: { ...lost } } : scored, { signal }),
      )
    } catch (error) {
      this.tally.unsaved(toErrorRecord(error, 'runner', context).message, lost)
    }
  }

  #inStep<T>(context: RunContext, code: (step: Step) => T | Promise<T>, usage?: JudgeUsage): Promise<T> {
    const step = new Step({
      phase: 'evaluator',
      timeoutMs: this.settings.timeoutMs,
      supervisor: {},
      context,
      isLive: true,
      onJudgeCall: usage?.add,
    })
    const startMs = elapsedMs()
    const outcome = step.run(code)
    this.onHeld(elapsedMs() - startMs)
    return outcome
  }
}
