import type { Change, Detectable, EvaluationReport, GateNote, Report } from '@evals/core'
import { describeDetectable, describeDrop } from '@evals/core/portable'
import { mentionsOf } from './causes'
import { statement } from './statement'
import { isErrored } from './trials'
import type { Account, Figure, Note } from './types'

// What the gate found that is not red, and what it could have found.

const TITLES: Record<GateNote['kind'], string> = {
  drift: 'Drift',
  doubt: 'In doubt',
  'looked-again': 'Looked again',
  renamed: 'Renamed',
  'not-compared': 'Not compared',
}

export function gateNotesOfEvaluation(evaluation: EvaluationReport): Note[] {
  return (evaluation.comparison?.notes ?? []).map(({ kind, message, details = [], cases = [], check }) =>
    statement(kind, TITLES[kind], message, {
      cases: mentionsOf(cases, evaluation, check),
      caseLines: details,
    }),
  )
}

export function gateNotesOfRun({ gate, evaluations }: Report): Note[] {
  const notes: Note[] = (gate?.notes ?? []).map(({ kind, message }) => statement(kind, TITLES[kind], message))
  const weakest = weakestOf(evaluations)
  // It qualifies a pass. A red run has found its drop.
  if (!weakest || gate?.verdict === 'regressed') return notes
  const { evaluation, name, detectable } = weakest
  const which = evaluations.length > 1 ? `${name} of "${evaluation.name}"` : name
  return [...notes, statement('can-see', 'Noise', describeDetectable(which, detectable))]
}

export function detectableFigures(evaluation: EvaluationReport): Figure[] {
  const weakest = weakestOf([evaluation])
  if (!weakest) return []
  const which = (evaluation.comparison?.checks.length ?? 0) > 1 ? ` in ${weakest.name}` : ''
  return [
    { kind: 'detectable', label: 'Least drop caught', value: describeDrop(weakest.detectable.drop) + which },
  ]
}

/** The check whose noise hides the largest drop. */
function weakestOf(
  evaluations: readonly EvaluationReport[],
): { evaluation: EvaluationReport; name: string; detectable: Detectable } | undefined {
  return evaluations
    .flatMap((evaluation) =>
      (evaluation.comparison?.checks ?? []).flatMap(({ name, detectable }) =>
        detectable && !detectable.steady ? { evaluation, name, detectable } : [],
      ),
    )
    .sort((a, b) => b.detectable.drop - a.detectable.drop)[0]
}

/** What the run was compared with, and the gate's word on it. */
export function baselineOf({ gate, evaluations }: Report): Account['baseline'] {
  if (!gate) return undefined
  const { against, baseline } = gate
  const oldCode = against && `${against.ref} (${against.commit.slice(0, 7)})`
  return {
    label: against?.alone ? 'Against' : 'Baseline',
    file: !oldCode ? baseline : against.alone ? oldCode : `${baseline} and ${oldCode}`,
    verdict: verdictOf(gate.verdict, evaluations),
  }
}

function verdictOf(change: Change, evaluations: readonly EvaluationReport[]): string {
  const has = (kind: GateNote['kind']): boolean =>
    evaluations.some(({ comparison }) => comparison?.notes?.some((note) => note.kind === kind))
  if (change === 'regressed') return change
  if (evaluations.some(lacksEvidence)) return 'cannot tell'
  if (change === 'improved') return change
  if (has('drift')) return 'drift'
  if (has('doubt')) return 'in doubt'
  return evaluations.some(({ comparison }) => comparison?.checks.length) ? 'unchanged' : 'nothing compared'
}

/** A trial that errored may be the one that would have shown a fall. So may old code that gave no answer. */
function lacksEvidence({ summary, cases, comparison }: EvaluationReport): boolean {
  return (
    summary.errored > 0 ||
    cases.some(({ reruns }) => reruns?.some(isErrored)) ||
    !!comparison?.findings.some(({ code }) => code === 'unchecked')
  )
}
