import type {
  Comparison,
  EvaluationComparison,
  GateMode,
  MissingEvaluation,
} from '../../model/records/comparison'
import type { EvaluationRef } from '../../model/records/report'
import { assess, type Assessment, type Basis } from './assess'
import type { Ask } from './confirm'
import { addDetectable } from './detectable'
import { caseRef } from './findings'
import { investigate } from './investigate'
import { mayBeNoisy } from './looks'
import {
  byEvaluation,
  disagrees,
  evaluationKey,
  rerunsOf,
  type MeasuredEvaluation,
  type Measurements,
  type Series,
} from './measurements'
import { noLongerRuns, notesOn } from './notes'
import type { OldCode } from './old-code'
import { review, type Review } from './review'
import { compareEvaluation, overall } from './rules'
import { hiddenBy } from './scope'
import { compareEdits } from './sync'
import { leftUnanswered } from './unanswered'

interface GateOptions {
  mode?: GateMode
  /** A shard sees part of the cases, so averages and what is missing are left to the merge. */
  shard?: boolean
  /** For `--against`. */
  old?: OldCode
}

/** Decides whether a run is worse than a baseline, the old code, or both. It is pure: running is handed to it. */
export class Gate {
  readonly mode: GateMode
  /** What is compared with: the baseline, or else the old code's cases. */
  readonly #record: Measurements
  readonly #known: Map<string, MeasuredEvaluation>
  readonly #noisyPairs: number
  readonly #basis: Basis
  /** A review holds until its evaluation gets a further look: its suspects follow their own re-runs. */
  readonly #reviews = new WeakMap<MeasuredEvaluation, { lookTrials: number; review: Review }>()

  constructor(
    readonly baseline: Measurements | undefined,
    { mode = 'cases', shard = false, old }: GateOptions = {},
  ) {
    this.mode = mode
    this.#record = baseline ?? old?.suite ?? { evaluations: [] }
    this.#known = byEvaluation(this.#record.evaluations)
    this.#noisyPairs = countSeries(this.#record, (series) => series.values.length === 1 || disagrees(series))
    this.#basis = { mode, shard, old, review: baseline && ((each) => this.#review(each)) }
  }

  /** Whether a rule can fail this evaluation. If none can, every assertion must pass as if there were no baseline. */
  covers(evaluation: EvaluationRef): boolean {
    return (this.mode === 'cases' && !!this.baseline) || this.#known.has(evaluationKey(evaluation))
  }

  /** The `check()`s that returned booleans when the baseline was recorded. */
  booleanChecks(evaluation: EvaluationRef): string[] | undefined {
    const names = this.#known.get(evaluationKey(evaluation))?.booleanChecks
    return names?.length ? [...names] : undefined
  }

  /** What the evaluation is compared with: its part of the baseline, or else the old code's trials. */
  recordOf(evaluation: MeasuredEvaluation): MeasuredEvaluation {
    const { file, name } = evaluation
    const cases = this.baseline
      ? this.#known.get(evaluationKey(evaluation))?.cases
      : this.#basis.old?.recordOf(evaluation)
    return { file, name, cases: cases ?? [] }
  }

  /** For a sync, which has run only the new and edited cases. */
  compareEdits(evaluation: MeasuredEvaluation): EvaluationComparison {
    return compareEdits(this.#review(evaluation))
  }

  /** Whether more of its trials may be wanted, whatever the other evaluations give. */
  mayAskAgain(evaluation: MeasuredEvaluation): boolean {
    if (this.#basis.old) return this.covers(evaluation)
    return assess([evaluation], this.#basis, true).some(
      ({ suspects, checks, review: { checks: pairs } }) =>
        suspects.some(({ state }) => state === 'open') ||
        // Beside other evaluations' checks, a fall that is sure here may be in doubt.
        (checks.some(({ inDoubt, verdict }) => inDoubt ?? verdict === 'regressed') &&
          [...pairs.values()].some(mayBeNoisy)),
    )
  }

  /** Asks for the trials that the verdict needs. They are added to their cases in `current`. */
  investigate(current: Measurements, ask: Ask, hasFailed: boolean): Promise<void> {
    const isRed = hasFailed || (!!this.baseline && this.#missingFrom(current).length > 0)
    return investigate({
      ask,
      assess: (mayLook) => assess(current.evaluations, this.#basis, mayLook),
      isRed: (assessments) =>
        isRed || assessments.some((each) => this.#applyRules(each, false, false).findings.length > 0),
    })
  }

  /** A suspect that was not re-run to the end counts as a regression, unless repeats show that there is noise. */
  compare(current: Measurements): Comparison {
    const isSteady =
      !!this.baseline && [this.baseline, current].every((side) => countSeries(side, disagrees) === 0)
    const assessments = assess(current.evaluations, this.#basis, false)
    if (!this.#basis.shard) addDetectable(assessments, !!this.#basis.old && this.mode === 'cases')
    const evaluations = assessments.map((each) => {
      const comparison = this.#applyRules(each, true, isSteady)
      const notes = notesOn(each, comparison, this.#known.get(evaluationKey(each.evaluation)))
      return { ...comparison, notes: notes.length > 0 ? notes : undefined }
    })

    const gone = this.#missingFrom(current)
    const missing = this.baseline ? gone : []
    return {
      verdict: missing.length > 0 ? 'regressed' : overall(evaluations),
      mode: this.mode,
      missing,
      notes: gone.length > missing.length ? gone.map(noLongerRuns) : undefined,
      singleRuns: [...this.#record.evaluations, ...current.evaluations].every(({ cases }) =>
        cases.every(({ runs, reruns }) => runs === 1 && !reruns),
      ),
      evaluations,
    }
  }

  #applyRules(assessment: Assessment, isFinal: boolean, isSteady: boolean): EvaluationComparison {
    const { review: reviewed, checks } = assessment
    const circumstances = { isFinal, isSteady, byCase: this.mode === 'cases', shard: this.#basis.shard }
    const comparison = compareEvaluation(reviewed, checks, circumstances)
    comparison.findings.push(...leftUnanswered(assessment))
    if (reviewed.isOfOldCode) for (const finding of comparison.findings) finding.accept = undefined
    return comparison
  }

  #review(evaluation: MeasuredEvaluation): Review {
    const lookTrials = evaluation.cases.reduce((count, each) => count + rerunsOf(each, 'look').length, 0)
    const last = this.#reviews.get(evaluation)
    if (last?.lookTrials === lookTrials) return last.review
    const whole = review(
      this.#known.get(evaluationKey(evaluation))?.cases ?? [],
      evaluation,
      this.#noisyPairs,
    )
    const result = this.#basis.shard ? { ...whole, removed: [], lapses: [] } : whole
    this.#reviews.set(evaluation, { lookTrials, review: result })
    return result
  }

  #missingFrom(current: Measurements): MissingEvaluation[] {
    if (this.#basis.shard) return []
    const present = new Set(current.evaluations.map(evaluationKey))
    const leftOut = new Set(current.scope?.leftOut.map(evaluationKey))
    return this.#record.evaluations.flatMap((evaluation) => {
      const key = evaluationKey(evaluation)
      if (present.has(key)) return []
      const isHidden = hiddenBy(current, evaluation)
      const cases = evaluation.cases.filter((each) => !isHidden(each)).map(caseRef)
      const { file, name } = evaluation
      return cases.length > 0 ? { file, name, cases, partly: leftOut.has(key) || undefined } : []
    })
  }
}

function countSeries({ evaluations }: Measurements, counts: (series: Series) => boolean): number {
  let count = 0
  for (const { cases } of evaluations)
    for (const { checks } of cases) for (const series of checks.values()) if (counts(series)) count++
  return count
}
