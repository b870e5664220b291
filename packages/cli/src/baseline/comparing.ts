import {
  evaluationMissing,
  followRenames,
  Gate,
  measureRun,
  measureNames,
  OldCode,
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
  type GateNote,
  type GateReport,
  type MeasuredEvaluation,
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

interface ComparerOptions {
  mode: GateMode | undefined
  shard?: boolean
  /** Whether a file is gone from the project, if that is known. */
  isGone?: (file: string) => boolean
}

/** What `--against` named, and the evaluations and cases that it has. */
export interface OldSuite {
  ref: string
  commit: string
  suite: Measurements
  /** The servers that both sides may call. */
  services: readonly string[]
}

/** The gate, and what it compares with: a file, the old code, or both. */
export class Comparer {
  gate: Gate
  oldCode: OldCode | undefined
  #against: GateReport['against']

  constructor(
    readonly baseline: Baseline | undefined,
    readonly options: ComparerOptions,
  ) {
    this.gate = new Gate(baseline?.measurements, options)
  }

  /** Lines both up with the run, whatever was renamed or moved. `run` needs no values. */
  lineUp(run: Measurements, old?: OldSuite): void {
    const { baseline, options } = this
    const follow = (record: Measurements): Measurements => followRenames(record, run, options.isGone)
    this.oldCode = old && new OldCode(follow(old.suite), old.services)
    this.#against = old && { ref: old.ref, commit: old.commit, alone: baseline ? undefined : true }
    this.gate = new Gate(baseline && follow(baseline.measurements), { ...options, old: this.oldCode })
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
    if (this.baseline) requireCoverage(this.baseline, wanted)
  }

  /** `current` is what was measured of `facts`. */
  compare(current: Measurements, facts: readonly EvaluationFacts[]): Compared {
    const comparison = this.gate.compare(current)
    const { evaluations, ...result } = comparison
    const [{ baseline }, against] = [this, this.#against]
    const comparisons = evaluations.map((each, index) => {
      const record = this.gate.recordOf(current.evaluations[index] as MeasuredEvaluation)
      return { ...each, slices: slicesBefore(facts[index] as EvaluationFacts, { evaluations: [record] }) }
    })
    const { label, hash } = baseline ?? { label: against?.ref ?? '', hash: against?.commit ?? '' }
    const acceptWith = baseline && !baseline.report ? acceptCommand(baseline, comparison, current) : undefined
    return { gate: { ...result, baseline: label, baselineHash: hash, against, acceptWith }, comparisons }
  }

  /** The verdict on a run that is over, from the re-runs that it holds. */
  verdictOn(facts: RunFacts): Report {
    this.lineUp(measureNames(facts))
    const evaluations = facts.evaluations.map((evaluation) => {
      const info = this.infoFor(evaluation)
      const cases = settleChecks(evaluation.cases, info.booleanChecks)
      const summary = cases === evaluation.cases ? evaluation.summary : summarize(cases)
      return { ...evaluation, ...info, cases, summary }
    })
    const settled = { ...facts, evaluations }
    return toReport(withComparisons(settled, this.compare(measureRun(settled), evaluations)))
  }
}

/** The cheapest command that accepts every finding, or else brings the baseline up to date. */
function acceptCommand(
  baseline: Baseline,
  { evaluations, missing }: Comparison,
  current: Measurements,
): string | undefined {
  const findings = [
    ...evaluations.flatMap((each) => each.findings),
    ...missing.map(evaluationMissing),
  ].filter(({ accept }) => accept)
  const hasNote = (kind: GateNote['kind']): boolean =>
    evaluations.some(({ notes }) => notes?.some((note) => note.kind === kind))
  if (findings.length === 0 && hasNote('drift')) return updateCommand(baseline)
  if (findings.length === 0)
    return hasNote('renamed') ? updateCommand(baseline, '--sync-baseline') : undefined
  // A sync would refuse such a case, though this gate may have let it pass.
  const hasWorseEdit = evaluations.some(({ cases }) => cases.worse.some(({ edited }) => edited))
  if (!hasWorseEdit && findings.every(({ accept }) => accept === 'sync'))
    return updateCommand(baseline, '--sync-baseline')
  const files = new Set(
    current.evaluations.flatMap(({ file }, index) => (evaluations[index]?.findings.length ? file : [])),
  )
  const isPart = missing.length === 0 && files.size <= MAX_FILES_IN_COMMAND
  const hasOthers = baseline.measurements.evaluations.some(({ file }) => !files.has(file))
  return updateCommand(baseline, '-u', isPart && hasOthers ? [...files] : [])
}
