import { EvaluationResults } from './evaluation-results'
import {
  REPORT_FORMAT_VERSION,
  type CaseInfo,
  type ErrorRecord,
  type EvaluationInfo,
  type EvaluationRef,
  type Report,
  type Run,
  type RunInfo,
} from './types'
import { runVerdict } from './verdict'

export const JOURNAL_FORMAT_VERSION = 1

/**
 * Everything that happens in a run; a journal has one per line.
 * `evaluation` is a position among the `planned` events, which come in path order.
 */
export type RunEvent =
  | { type: 'started'; formatVersion: typeof JOURNAL_FORMAT_VERSION; run: RunInfo; skipped: EvaluationRef[] }
  | { type: 'planned'; info: EvaluationInfo; cases: CaseInfo[] }
  | { type: 'result'; evaluation: number; caseId: string; run: Run }
  | { type: 'error'; evaluation?: number; error: ErrorRecord }
  | { type: 'finished'; durationMs: number; interrupted: boolean }

/** Folds events into a report. A run that never finished reads as interrupted. */
export class ReportBuilder {
  readonly evaluations: EvaluationResults[] = []
  readonly #errors: ErrorRecord[] = []
  #start: Extract<RunEvent, { type: 'started' }> | undefined
  #end = { durationMs: 0, interrupted: true }

  apply(event: RunEvent): void {
    switch (event.type) {
      case 'started':
        this.#start = event
        break
      case 'planned':
        this.evaluations.push(new EvaluationResults(event.info, event.cases))
        break
      case 'result':
        this.evaluations[event.evaluation]?.add(event.caseId, event.run)
        break
      case 'error':
        ;(this.evaluations[event.evaluation ?? -1]?.errors ?? this.#errors).push(event.error)
        break
      case 'finished':
        this.#end = event
    }
  }

  build(): Report {
    if (!this.#start) throw new Error('A report needs a "started" event.')
    const evaluations = this.evaluations.map((results) => results.toReport(this.#end))
    return {
      formatVersion: REPORT_FORMAT_VERSION,
      status: runVerdict(evaluations, this.#errors, this.#end),
      ...this.#start.run,
      durationMs: this.#end.durationMs,
      errors: this.#errors,
      skipped: this.#start.skipped,
      evaluations,
    }
  }
}
