import {
  evaluationKey,
  measureRun,
  pairCases,
  updateBaseline,
  type MeasuredEvaluation,
  type Measurements,
  type Report,
} from '@evals/core'
import type { Collection } from '../run/collect'
import { writeBaseline } from './baseline-file'
import type { BaselineLocation } from './location'

/** Records a run as the baseline. */
export class Recorder {
  /** For a sync: each evaluation with the entries that need no run. */
  #unchanged: MeasuredEvaluation[] | undefined

  constructor(
    readonly location: BaselineLocation,
    readonly old: Measurements | undefined,
  ) {}

  /** Narrows a collection to its new and edited cases. */
  sync(collection: Collection): Collection {
    const known = new Map(
      this.old?.evaluations.map((evaluation) => [evaluationKey(evaluation), evaluation.cases]),
    )
    const unchanged: MeasuredEvaluation[] = (this.#unchanged = [])
    const jobs = collection.jobs.flatMap((job) => {
      const { pairs } = pairCases(known.get(evaluationKey(job.info)) ?? [], job.cases)
      const kept = pairs.flatMap(({ before, after, edited }) =>
        before && !edited ? { ...before, id: after.id } : [],
      )
      unchanged.push({ ...job.info, cases: kept })
      const cases = pairs.flatMap(({ before, after, edited }) => (before && !edited ? [] : after))
      return cases.length > 0 ? { ...job, cases, info: { ...job.info, filtered: true } } : []
    })
    return { ...collection, jobs }
  }

  /** Writes the baseline unless the run is incomplete, and gives what to tell the user. */
  record(report: Report, howToFinish: string): string {
    if (!isComplete(report)) {
      const cause = report.status === 'interrupted' ? 'was interrupted' : 'had errors to fix first'
      return `${this.location.label} was not written, because the run ${cause}. ${howToFinish}`
    }
    const current = measureRun(report)
    const ran = new Map(
      current.evaluations.map((evaluation) => [evaluationKey(evaluation), evaluation.cases]),
    )
    const synced = this.#unchanged?.map((each) => ({
      ...each,
      cases: [...each.cases, ...(ran.get(evaluationKey(each)) ?? [])],
    }))
    const evaluations = synced ?? current.evaluations
    // With --passWithNoTests, a wrong folder or glob must not wipe the baseline.
    if (evaluations.length === 0) return `${this.location.label} was not written, because nothing ran.`
    return writeBaseline(this.location, updateBaseline(this.old, { ...current, evaluations }))
  }
}

/** A missed threshold is the only problem that still leaves a whole set of results. */
function isComplete({ status, errors, evaluations }: Report): boolean {
  const problems = evaluations.flatMap((evaluation) => evaluation.problems)
  return status !== 'interrupted' && errors.length === 0 && problems.every(({ code }) => code === 'threshold')
}
