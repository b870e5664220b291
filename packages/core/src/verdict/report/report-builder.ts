import type { ErrorRecord } from '../../model/records/error-record'
import type { Compared, RunEvent } from '../../model/records/events'
import type { Report } from '../../model/records/report'
import type { TrialResult } from '../../model/records/trial-result'
import { EvaluationResults } from './evaluation-results'
import { upgradeResult } from './upgrade'
import { toReport, type RunFacts } from './verdict'

export function withComparisons(facts: RunFacts, compared: Compared | undefined): RunFacts {
  const evaluations = facts.evaluations.map((each, index) => ({
    ...each,
    comparison: compared?.comparisons[index],
  }))
  return { ...facts, gate: compared?.gate, evaluations }
}

/** Folds events into a report. A run that never finished reads as interrupted. */
export class ReportBuilder {
  readonly evaluations: EvaluationResults[] = []
  readonly #errors: ErrorRecord[] = []
  #start: Extract<RunEvent, { type: 'started' }> | undefined
  #compared: Compared | undefined
  #end: Pick<RunFacts, 'durationMs' | 'interrupted' | 'calls' | 'spent' | 'waited'> = {
    durationMs: 0,
    interrupted: true,
  }

  apply(event: RunEvent): void {
    switch (event.type) {
      case 'started':
        this.#start = event
        break
      case 'planned':
        this.evaluations.push(new EvaluationResults(event.info, event.cases))
        break
      case 'result':
        this.evaluations[event.evaluation]?.add(event.caseId, this.#upgraded(event.run))
        break
      case 'rerun':
        this.evaluations[event.evaluation]?.addRerun(event.caseId, this.#upgraded(event.run))
        break
      case 'judged':
        this.evaluations[event.evaluation]?.addPair(event.caseId, event.pair)
        break
      case 'analysed':
        this.evaluations[event.evaluation]?.addAnalysed(event)
        break
      case 'compared':
        this.#compared = event
        break
      case 'error':
        ;(this.evaluations[event.evaluation ?? -1]?.errors ?? this.#errors).push(event.error)
        break
      case 'finished':
        this.#end = event
    }
  }

  facts(): RunFacts {
    if (!this.#start) throw new Error('A report needs a "started" event.')
    const { run, skipped } = this.#start
    const { durationMs, interrupted, calls, spent, waited } = this.#end
    const evaluations = this.evaluations.map((results) => results.facts())
    return withComparisons(
      { ...run, durationMs, interrupted, calls, spent, waited, errors: this.#errors, skipped, evaluations },
      this.#compared,
    )
  }

  build(): Report {
    return toReport(this.facts())
  }

  #upgraded(result: TrialResult): TrialResult {
    return this.#start?.formatVersion === 1 ? upgradeResult(result) : result
  }
}
