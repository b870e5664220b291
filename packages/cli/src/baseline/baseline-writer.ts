import {
  byEvaluation,
  evaluationKey,
  followRenames,
  Gate,
  hashJson,
  measureRun,
  pairCases,
  updateBaseline,
  withLock,
  type Compared,
  type MeasuredEvaluation,
  type Measurements,
  type Report,
  type RunFacts,
} from '@evals/core'
import { formatBaseline } from '@evals/core/formats'
import type { Collection } from '../run/collect'
import { isComplete } from '../run/completeness'
import { readForUpdate, updateCommand, writeBaseline } from './baseline-file'
import type { BaselineLocation } from './location'
import { measurePlan } from './planned'

/** Records a run as the baseline. */
export class BaselineWriter {
  #old: Measurements
  readonly #replacesAll: boolean
  /** For a sync: all that it was asked for, though it runs only some. */
  #asked: Collection | undefined

  /** Reads the file, so that a bad one is found before the run is paid for. */
  constructor(
    readonly location: BaselineLocation,
    replacesAll: boolean,
    readonly isGone: (file: string) => boolean,
  ) {
    this.#replacesAll = replacesAll
    this.#old = readForUpdate(location, replacesAll) ?? { evaluations: [] }
  }

  /** Narrows a collection to its new and edited cases. */
  sync(collection: Collection): Collection {
    this.#asked = collection
    this.#old = followRenames(this.#old, measurePlan(collection), this.isGone)
    const known = byEvaluation(this.#old.evaluations)
    const jobs = collection.jobs.flatMap((job) => {
      const old = known.get(evaluationKey(job.info))
      const { pairs } = pairCases(old?.cases ?? [], job.cases)
      const cases = pairs.flatMap(({ before, after, edited }) => (before && !edited ? [] : after))
      const info = { ...job.info, filtered: true, booleanChecks: old?.booleanChecks?.slice() }
      return cases.length > 0 ? { ...job, cases, info } : []
    })
    return { ...collection, jobs, filtered: true, scope: undefined }
  }

  /** For a sync: the edited cases that got worse, if there are any. */
  compareEdits(facts: RunFacts): Compared | undefined {
    if (!this.#asked) return undefined
    const current = measureRun(facts)
    const gate = new Gate(this.#old)
    const comparisons = current.evaluations.map((evaluation) => gate.compareEdits(evaluation))
    const files = current.evaluations.flatMap(({ file }, index) =>
      comparisons[index]?.verdict === 'regressed' ? file : [],
    )
    if (files.length === 0) return undefined
    return {
      comparisons,
      gate: {
        verdict: 'regressed',
        mode: gate.mode,
        missing: [],
        singleRuns: false,
        baseline: this.location.label,
        baselineHash: hashJson(formatBaseline(this.#old)),
        acceptWith: updateCommand(this.location, '-u', [...new Set(files)]),
      },
    }
  }

  /** Writes the baseline unless the run is incomplete, and gives what to tell the user. */
  async write(report: Report, howToFinish: string): Promise<string> {
    const { file, label } = this.location
    if (!isComplete(report)) {
      const cause = report.status === 'interrupted' ? 'was interrupted' : 'had errors to fix first'
      return `${label} was not written, because the run ${cause}. ${howToFinish}`
    }
    // With --pass-with-no-tests, a wrong folder or glob must not wipe the baseline.
    if ((this.#asked?.jobs ?? report.evaluations).length === 0)
      return `${label} was not written, because nothing ran.`

    const change = (): string => {
      // Another process may have recorded other files since this run began.
      const stored = readForUpdate(this.location, this.#replacesAll)
      const whole = this.#asked ? measurePlan(this.#asked) : measureRun(report)
      const old = stored && followRenames(stored, whole, this.isGone)
      const current = this.#asked ? synced(whole, report, old) : whole
      return writeBaseline(this.location, updateBaseline(old, current))
    }
    return withLock(file, change, { label })
  }
}

/** All that a sync was asked for: what ran and is accepted, and the old record of the rest. */
function synced(whole: Measurements, report: Report, old: Measurements | undefined): Measurements {
  const [known, ran] = [byEvaluation(old?.evaluations), byEvaluation(measureRun(report).evaluations)]
  const refused = new Map(report.evaluations.map((each) => [evaluationKey(each), each.comparison?.blamed]))
  const evaluations = whole.evaluations.map((evaluation): MeasuredEvaluation => {
    const key = evaluationKey(evaluation)
    const fresh = new Map(ran.get(key)?.cases.map((each) => [each.id, each]))
    for (const id of refused.get(key) ?? []) fresh.delete(id)
    const { pairs } = pairCases(known.get(key)?.cases ?? [], evaluation.cases)
    return {
      ...evaluation,
      booleanChecks: [known, ran].flatMap((side) => side.get(key)?.booleanChecks ?? []),
      cases: pairs.flatMap(({ before, after: { id } }) => fresh.get(id) ?? (before ? { ...before, id } : [])),
    }
  })
  return { ...whole, evaluations }
}
