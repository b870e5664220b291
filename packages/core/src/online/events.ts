import { ROOT_CONTEXT, trace, TraceFlags, type SpanContext } from '@opentelemetry/api'
import { logs, SeverityNumber, type LogAttributes } from '@opentelemetry/api-logs'
import { getOwn, withoutEmpty } from '../base/values/records'
import type { ScoredCall } from '../model/records/scored-call'

/** One log record for each result and each evaluator's error, through the app's own provider if it has one. */
export function emitEvents(call: ScoredCall, parent: SpanContext | undefined): void {
  const { assertions, scores, labels, errors, traceId, spanId, evaluators, sources = {} } = call
  const logger = logs.getLogger('evals-runner')
  const span = parent ?? (traceId && spanId && { traceId, spanId, traceFlags: TraceFlags.SAMPLED })
  const context = span ? trace.setSpanContext(ROOT_CONTEXT, span) : ROOT_CONTEXT

  function emit(name: string, summary: string, severity: 'INFO' | 'WARN', attributes: LogAttributes): void {
    const source = getOwn(evaluators, getOwn(sources, name) ?? name)
    logger.emit({
      eventName: 'gen_ai.evaluation.result',
      severityNumber: SeverityNumber[severity],
      severityText: severity,
      body: `${call.name}: ${name} ${summary}`,
      context,
      attributes: withoutEmpty({
        'gen_ai.evaluation.name': name,
        'gen_ai.evaluation.target': call.name,
        'gen_ai.evaluation.evaluator.source': source && JSON.stringify(source),
        ...attributes,
      }),
    })
  }

  for (const name of new Set([assertions, scores, labels].flatMap(Object.keys))) {
    const [assertion, score, label] = [getOwn(assertions, name), getOwn(scores, name), getOwn(labels, name)]
    const word = assertion ? (assertion.value ? 'pass' : 'fail') : label?.value
    const value = score?.value ?? (assertion && Number(assertion.value))
    const { reason, version } = assertion ?? score ?? label ?? {}
    emit(name, `= ${word ?? value}`, 'INFO', {
      'gen_ai.evaluation.score.value': value,
      'gen_ai.evaluation.score.label': word,
      'gen_ai.evaluation.explanation': reason,
      'gen_ai.evaluation.evaluator.version': version,
    })
  }
  // A call that threw has nothing to judge. One that could not be kept has gone unjudged by every evaluator.
  for (const { phase, evaluator, name: type = '_OTHER', message } of errors) {
    if (phase === 'task') continue
    for (const name of evaluator ? [evaluator] : Object.keys(evaluators))
      emit(name, 'could not be judged', 'WARN', {
        'error.type': type,
        'gen_ai.evaluation.explanation': message,
      })
  }
}

export async function flushEvents(): Promise<void> {
  await (logs.getLoggerProvider() as { forceFlush?(): Promise<void> }).forceFlush?.()
}
