import type { Detectable, EvaluationReport, GateNote, Report } from '@evals/core'
import { describeDetectable, describeDrop } from '@evals/core/portable'
import { mentionsOf } from './causes'
import { statement } from './statement'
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
  if (!weakest) return notes
  const { evaluation, name, detectable } = weakest
  const which = evaluations.length > 1 ? `${name} of "${evaluation.name}", its weakest check,` : name
  const sentence = `The gate catches ${describeDetectable(which, detectable)}.`
  return [
    ...notes,
    statement('can-see', 'Catches', sentence, { brief: describeDetectable(which, detectable) }),
  ]
}

export function detectableFigures(evaluation: EvaluationReport): Figure[] {
  const weakest = weakestOf([evaluation])
  if (!weakest) return []
  const which = (evaluation.comparison?.checks.length ?? 0) > 1 ? ` in ${weakest.name}` : ''
  return [
    { kind: 'detectable', label: 'Least drop caught', value: describeDrop(weakest.detectable.drop) + which },
  ]
}

/** The check that hides the largest drop. */
function weakestOf(
  evaluations: readonly EvaluationReport[],
): { evaluation: EvaluationReport; name: string; detectable: Detectable } | undefined {
  return evaluations
    .flatMap((evaluation) =>
      (evaluation.comparison?.checks ?? []).flatMap(({ name, detectable }) =>
        detectable ? { evaluation, name, detectable } : [],
      ),
    )
    .sort((a, b) => b.detectable.drop - a.detectable.drop)[0]
}

/** What the run was compared with, and the gate's word on it. */
export function baselineOf({ gate, evaluations }: Report): Account['baseline'] {
  if (!gate) return undefined
  const { against, baseline } = gate
  const oldCode = against && `${against.ref} (${against.commit.slice(0, 7)})`
  const has = (kind: GateNote['kind']): boolean =>
    evaluations.some(({ comparison }) => comparison?.notes?.some((note) => note.kind === kind))
  const hasCompared = evaluations.some(({ comparison }) => comparison?.checks.length)
  const unchanged = has('drift')
    ? 'drift'
    : has('doubt')
      ? 'in doubt'
      : hasCompared
        ? 'unchanged'
        : 'nothing compared'
  return {
    file: !oldCode ? baseline : against.alone ? oldCode : `${baseline} and ${oldCode}`,
    verdict: gate.verdict === 'unchanged' ? unchanged : gate.verdict,
  }
}
