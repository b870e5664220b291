import {
  evaluationMissing,
  Gate,
  measureRun,
  toReport,
  withComparisons,
  type Compared,
  type Comparison,
  type EvaluationInfo,
  type GateMode,
  type Measurements,
  type Report,
  type RunFacts,
} from '@evals/core'
import { updateCommand, type Baseline } from './baseline-file'

const MAX_FILES_IN_COMMAND = 3

/** The gate, and the file that it compares with. */
export class Comparer {
  readonly gate: Gate

  constructor(
    readonly baseline: Baseline,
    options: { mode: GateMode | undefined; shard?: boolean },
  ) {
    this.gate = new Gate(baseline.measurements, options)
  }

  useFor(info: EvaluationInfo): EvaluationInfo['baseline'] {
    return this.gate.covers(info) ? 'compare' : undefined
  }

  compare(current: Measurements): Compared {
    const comparison = this.gate.compare(current)
    const { evaluations: comparisons, ...result } = comparison
    const { label, hash, report } = this.baseline
    const acceptWith = report ? undefined : this.#acceptCommand(comparison, current)
    return { gate: { ...result, baseline: label, baselineHash: hash, acceptWith }, comparisons }
  }

  /** The verdict on a run that is over, from the re-runs that it holds. */
  judge(facts: RunFacts): Report {
    const evaluations = facts.evaluations.map((evaluation) => ({
      ...evaluation,
      baseline: this.useFor(evaluation),
    }))
    return toReport(withComparisons({ ...facts, evaluations }, this.compare(measureRun(facts))))
  }

  /** The cheapest command that accepts every finding. */
  #acceptCommand({ evaluations, missing }: Comparison, current: Measurements): string | undefined {
    const findings = [...evaluations.flatMap((each) => each.findings), ...missing.map(evaluationMissing)]
    if (findings.length === 0) return undefined
    if (findings.every(({ accept }) => accept === 'sync'))
      return updateCommand(this.baseline, '--sync-baseline')
    const files = new Set(
      current.evaluations.flatMap(({ file }, index) => (evaluations[index]?.findings.length ? file : [])),
    )
    const isPart = missing.length === 0 && files.size <= MAX_FILES_IN_COMMAND
    const hasOthers = this.baseline.measurements.evaluations.some(({ file }) => !files.has(file))
    return updateCommand(this.baseline, '-u', isPart && hasOthers ? [...files] : [])
  }
}
