import { addTo } from '../../base/values/records'
import type { Analysed } from '../../model/records/analysis'
import type { ErrorRecord } from '../../model/records/error-record'
import { comparePairs, type JudgedPair } from '../../model/records/pairwise'
import type { CaseInfo, CaseReport, EvaluationFacts, EvaluationInfo } from '../../model/records/report'
import { isOfOldCode, type TrialResult } from '../../model/records/trial-result'
import { settleChecks } from './checks'
import { summarize, summarizeCase } from './summary'

/** Gathers one evaluation's trials in whatever order they finish. */
export class EvaluationResults {
  readonly errors: ErrorRecord[] = []
  readonly #trials = new Map<string, TrialResult[]>()
  readonly #reruns = new Map<string, TrialResult[]>()
  readonly #oldRuns = new Map<string, TrialResult[]>()
  readonly #pairs = new Map<string, JudgedPair[]>()
  #analyses: Analysed['analyses'] | undefined

  constructor(
    readonly info: EvaluationInfo,
    readonly cases: readonly CaseInfo[],
  ) {}

  add(caseId: string, result: TrialResult): void {
    const trials = this.#trials.get(caseId) ?? new Array<TrialResult>(this.info.repeat)
    trials[result.trial] = result
    this.#trials.set(caseId, trials)
  }

  addRerun(caseId: string, result: TrialResult): void {
    addTo(isOfOldCode(result) ? this.#oldRuns : this.#reruns, caseId, result)
  }

  addPair(caseId: string, pair: JudgedPair): void {
    addTo(this.#pairs, caseId, pair)
  }

  addAnalysed({ analyses, errors }: Analysed): void {
    this.#analyses = analyses
    this.errors.push(...errors)
  }

  facts(): EvaluationFacts {
    const finished: CaseReport[] = []
    for (const info of this.cases) {
      const trials = this.#trials.get(info.id)
      // `filter` closes the gaps that unfinished trials leave.
      if (trials)
        finished.push(
          summarizeCase(
            info,
            trials.includes(undefined as never) ? trials.filter(Boolean) : trials,
            this.#reruns.get(info.id),
          ),
        )
    }
    if (this.#pairs.size > 0)
      for (const testCase of finished) testCase.pairs = this.#pairs.get(testCase.id)?.toSorted(comparePairs)
    if (this.#oldRuns.size > 0)
      for (const testCase of finished) testCase.oldRuns = this.#oldRuns.get(testCase.id)
    const cases = settleChecks(finished, this.info.booleanChecks)
    const summary = summarize(cases)
    const notRun = this.cases.length * this.info.repeat - summary.runs
    return {
      ...this.info,
      errors: this.errors,
      notRun,
      summary,
      comparison: undefined,
      analyses: this.#analyses,
      cases,
    }
  }
}
