import {
  evaluationMissing,
  Gate,
  measureRun,
  plural,
  settleChecks,
  slicesBefore,
  sum,
  summarize,
  toReport,
  uncoveredBy,
  UsageError,
  withComparisons,
  type Compared,
  type Comparison,
  type EvaluationFacts,
  type EvaluationInfo,
  type GateMode,
  type Measurements,
  type Report,
  type RunFacts,
} from '@evals/core'
import { updateCommand, type Baseline } from './baseline-file'

const MAX_FILES_IN_COMMAND = 3
const MAX_NAMED = 3

/** Throws if a report left out, or never reached, cases that it is to be compared on. */
export function requireCoverage(
  { label, measurements }: Baseline,
  wanted: Parameters<typeof uncoveredBy>[1],
): void {
  const gaps = uncoveredBy(measurements, wanted)
  if (gaps.length === 0) return
  const named = gaps.slice(0, MAX_NAMED).map(({ file, name }) => `"${name}" in ${file}`)
  throw new UsageError(
    'PARTIAL',
    `${label} is of a run that was filtered, stopped early or did not load. It lacks ` +
      `${plural(sum(gaps.map(({ count }) => count)), 'case')} that the other side has, of ${named.join(', ')}${gaps.length > MAX_NAMED ? ' and more' : ''}. ` +
      'Compare whole runs, or two that are filtered alike.',
  )
}

/** The gate, and the file that it compares with. */
export class Comparer {
  readonly gate: Gate

  constructor(
    readonly baseline: Baseline,
    options: { mode: GateMode | undefined; shard?: boolean },
  ) {
    this.gate = new Gate(baseline.measurements, options)
  }

  /** What an evaluation takes from the baseline. */
  infoFor(info: EvaluationInfo): Pick<EvaluationInfo, 'baseline' | 'booleanChecks'> {
    return {
      baseline: this.gate.covers(info) ? 'compare' : undefined,
      booleanChecks: this.gate.booleanChecks(info),
    }
  }

  /** Throws if the baseline is a partial report that lacks some of these cases. */
  requireCoverage(wanted: Parameters<typeof uncoveredBy>[1]): void {
    requireCoverage(this.baseline, wanted)
  }

  /** `current` is what was measured of `facts`. */
  compare(current: Measurements, facts: readonly EvaluationFacts[]): Compared {
    const comparison = this.gate.compare(current)
    const { evaluations, ...result } = comparison
    const comparisons = evaluations.map((each, index) => ({
      ...each,
      slices: slicesBefore(facts[index] as EvaluationFacts, this.baseline.measurements),
    }))
    const { label, hash, report } = this.baseline
    const acceptWith = report ? undefined : this.#acceptCommand(comparison, current)
    return { gate: { ...result, baseline: label, baselineHash: hash, acceptWith }, comparisons }
  }

  /** The verdict on a run that is over, from the re-runs that it holds. */
  verdictOn(facts: RunFacts): Report {
    const evaluations = facts.evaluations.map((evaluation) => {
      const info = this.infoFor(evaluation)
      const cases = settleChecks(evaluation.cases, info.booleanChecks)
      const summary = cases === evaluation.cases ? evaluation.summary : summarize(cases)
      return { ...evaluation, ...info, cases, summary }
    })
    const settled = { ...facts, evaluations }
    return toReport(withComparisons(settled, this.compare(measureRun(settled), evaluations)))
  }

  /** The cheapest command that accepts every finding. */
  #acceptCommand({ evaluations, missing }: Comparison, current: Measurements): string | undefined {
    const findings = [...evaluations.flatMap((each) => each.findings), ...missing.map(evaluationMissing)]
    if (findings.length === 0) return undefined
    // A sync would refuse such a case, though this gate may have let it pass.
    const hasWorseEdit = evaluations.some(({ cases }) => cases.worse.some(({ edited }) => edited))
    if (!hasWorseEdit && findings.every(({ accept }) => accept === 'sync'))
      return updateCommand(this.baseline, '--sync-baseline')
    const files = new Set(
      current.evaluations.flatMap(({ file }, index) => (evaluations[index]?.findings.length ? file : [])),
    )
    const isPart = missing.length === 0 && files.size <= MAX_FILES_IN_COMMAND
    const hasOthers = this.baseline.measurements.evaluations.some(({ file }) => !files.has(file))
    return updateCommand(this.baseline, '-u', isPart && hasOthers ? [...files] : [])
  }
}
