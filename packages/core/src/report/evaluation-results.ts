import { summarize, summarizeCase } from './summary'
import type { CaseInfo, ErrorRecord, EvaluationInfo, EvaluationReport, Run } from './types'
import { evaluationVerdict, type Circumstances, type EvaluationFacts } from './verdict'

/** Gathers one evaluation's runs in whatever order they finish. */
export class EvaluationResults {
  readonly errors: ErrorRecord[] = []
  readonly #runs = new Map<string, Run[]>()

  constructor(
    readonly info: EvaluationInfo,
    readonly cases: readonly CaseInfo[],
  ) {}

  add(caseId: string, run: Run): void {
    const runs = this.#runs.get(caseId) ?? []
    this.#runs.set(caseId, runs)
    runs[run.trial] = run
  }

  toReport(circumstances: Circumstances): EvaluationReport {
    const cases = this.cases.flatMap((info) => {
      // `filter` closes the gaps that unfinished trials leave.
      const runs = this.#runs.get(info.id)?.filter(Boolean)
      return runs ? [summarizeCase(info, runs)] : []
    })
    const summary = summarize(cases)
    const notRun = this.cases.length * this.info.repeat - summary.runs
    const facts: EvaluationFacts = { ...this.info, errors: this.errors, notRun, summary, cases }
    return { ...this.info, ...evaluationVerdict(facts, circumstances), ...facts }
  }
}
