import type { Span, SpanContext, Tracer } from '@opentelemetry/api'
import type { Evaluator } from '../../model/evaluator'
import { toErrorRecord, type ErrorRecord, type Masking } from '../../model/records/error-record'
import { maskSpan } from '../../model/records/mask-records'
import type { CaseInfo, EvaluationFacts, EvaluationInfo } from '../../model/records/report'
import type { SpanRecord } from '../../model/records/span'
import type { TrialResult } from '../../model/records/trial-result'
import { appTracer, contextManager } from '../../observe/spans/global-api'
import { OwnSpan, SPAN_KEY } from '../../observe/spans/own-tracer'
import { toSpanRecord, type ReadableSpan } from '../../observe/spans/readable-span'
import type { Step } from '../../observe/step'
import {
  caseFields,
  experimentFields,
  resultFields,
  SCOPE,
  SPAN_NAMES,
  summaryFields,
  toAttributes,
  type Fields,
} from './attributes'

/** Where an evaluation's own spans go. */
export interface Tracing {
  tracer: Pick<Tracer, 'startSpan'>
  masking: Masking
  /** Takes the spans that the tracer does not export by itself, the app's among them. */
  onSpans?(spans: ReadableSpan[]): void
  /** The experiment's span, which may be in another thread. */
  parent?: SpanContext
}

/** For a library call: the caller's provider, if there is one. */
export function callersTracing(masking: Masking): Tracing | undefined {
  const tracer = appTracer(SCOPE)
  return tracer && { tracer, masking }
}

/** For the runner, which exports plain records itself. `wantsAppSpans` is false if the app sends its own there. */
export function collectingTracing(
  masking: Masking,
  onRecords: (records: SpanRecord[]) => void,
  parent?: SpanContext,
  wantsAppSpans = () => true,
): Tracing {
  return {
    tracer: {
      startSpan: (name, options = {}, context = contextManager().active()) =>
        new OwnSpan(SCOPE, name, options, context),
    },
    onSpans: (spans) =>
      onRecords(
        spans
          .filter((span) => span instanceof OwnSpan || wantsAppSpans())
          .map((span) => maskSpan(toSpanRecord(span), masking.secrets)),
      ),
    parent,
    masking,
  }
}

/** One of our spans, and the steps that run under it. They are handed over together, so that none lacks its parent. */
export class EvaluationSpan {
  readonly #span: Span
  readonly #finished: Span[] = []

  constructor(
    readonly tracing: Tracing,
    readonly name: string,
    readonly fields: Fields,
    parent = tracing.parent,
  ) {
    const active = contextManager().active()
    const context = parent ? active.setValue(SPAN_KEY, { spanContext: () => parent }) : active
    this.#span = tracing.tracer.startSpan(
      name,
      { attributes: toAttributes(name, fields, tracing.masking.secrets) },
      context,
    )
  }

  /** For the spans below this one. */
  get below(): Tracing {
    return { ...this.tracing, parent: this.#span.spanContext() }
  }

  /** Runs a step so that the app's spans nest here, or under a new child if one is named. */
  async run<T>(step: Step, start: () => Promise<T>, name?: string, fields: Fields = {}): Promise<T> {
    const child = name === undefined ? undefined : new EvaluationSpan(this.below, name, fields).#span
    try {
      return await contextManager().with(
        contextManager()
          .active()
          .setValue(SPAN_KEY, child ?? this.#span),
        start,
      )
    } catch (error) {
      if (child) fail(child, toErrorRecord(error, step.options.phase, this.tracing.masking))
      throw error
    } finally {
      child?.end()
      this.#finished.push(...(child ? [child] : []), ...(step.spans ?? []))
    }
  }

  end(more: Fields = {}, error?: ErrorRecord): void {
    this.#span.setAttributes(
      toAttributes(this.name, { ...this.fields, ...more }, this.tracing.masking.secrets),
    )
    if (error) fail(this.#span, error)
    this.#span.end()
    this.tracing.onSpans?.([this.#span, ...this.#finished] as ReadableSpan[])
  }
}

/** For a step that has a span to itself. */
export async function runInSpan<T>(
  tracing: Tracing,
  name: string,
  fields: Fields,
  step: Step,
  start: () => Promise<T>,
): Promise<T> {
  const span = new EvaluationSpan(tracing, name, fields)
  let failure: ErrorRecord | undefined
  try {
    return await span.run(step, start)
  } catch (error) {
    failure = toErrorRecord(error, step.options.phase, tracing.masking)
    throw error
  } finally {
    span.end({}, failure)
  }
}

function fail(span: Span, { name = 'Error', message, stack }: ErrorRecord): void {
  span.recordException({ name, message, stack })
  span.setStatus({ code: 2, message: `${name}: ${message}` })
}

export function startExperiment(tracing: Tracing, info: EvaluationInfo, cases: number): EvaluationSpan {
  return new EvaluationSpan(tracing, SPAN_NAMES.experiment, experimentFields(info, cases))
}

export function endExperiment(span: EvaluationSpan, facts: EvaluationFacts): void {
  span.end(summaryFields(facts, span.fields.n_cases as number))
}

export function startCase(
  tracing: Tracing,
  info: EvaluationInfo,
  testCase: CaseInfo,
  trial: number,
): EvaluationSpan {
  return new EvaluationSpan(tracing, SPAN_NAMES.case, caseFields(info, testCase, trial))
}

/** `result` is absent if it was interrupted. An evaluator's error is on its own span, and leaves the case its results. */
export function endCase(
  span: EvaluationSpan,
  result: TrialResult | undefined,
  sources: ReadonlyMap<string, Evaluator> = new Map(),
): void {
  const error = result
    ? result.errors.find(({ phase }) => phase !== 'evaluator')
    : { phase: 'runner' as const, name: 'AbortError', message: 'The run was interrupted.' }
  span.end(result && !error ? resultFields(result, sources) : {}, error)
}
