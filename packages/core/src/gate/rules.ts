import type { Problem } from '../report/types'
import { mean } from '../statistics/basics'
import { gainOf } from './averages'
import { averageFell, caseRef, casesGotWorse, newCasesFail, wentUnchecked } from './findings'
import { suspectsOf, type PairedSeries, type Review } from './review'
import type { Suspect } from './suspect'
import type { CaseChange, Change, CheckComparison, EvaluationComparison } from './types'

export function overall(parts: readonly { verdict: Change }[]): Change {
  return (
    (['regressed', 'improved'] as const).find((change) => parts.some(({ verdict }) => verdict === change)) ??
    'unchanged'
  )
}

/** Applies the rules to one evaluation. `checks` are its averages, in the order of the review. */
export function compareEvaluation(
  reviewed: Review,
  checks: CheckComparison[],
  { isSteady, byCase }: { isSteady: boolean; byCase: boolean },
): EvaluationComparison {
  const counts = (suspect: Suspect | undefined): suspect is Suspect =>
    byCase && (suspect?.state === 'confirmed' || (suspect?.state === 'open' && isSteady))
  const findings: Problem[] = []

  const moves = Array.from(reviewed.checks.values(), (pairs, index) => {
    const check = checks[index] as CheckComparison
    const { worse, better } = movesOf(pairs, byCase)
    const blamed = worse.filter((move): move is Move & { suspect: Suspect } => counts(move.suspect))
    if (check.verdict === 'regressed')
      findings.push(
        averageFell(
          check,
          worse.map(({ change }) => change),
          better.length,
        ),
      )
    else if (blamed.length > 0) findings.push(casesGotWorse(check, blamed))

    if (blamed.length > 0) check.verdict = 'regressed'
    else if (isSteady && better.length > 0 && worse.length === 0) check.verdict = 'improved'
    return { worse, better }
  })

  const failing = reviewed.newFailures.filter(counts)
  if (failing.length > 0)
    findings.push(newCasesFail(failing, new Set([...reviewed.added, ...reviewed.edited])))
  const removed = reviewed.removed.map(caseRef)
  findings.push(...wentUnchecked(removed, reviewed.lapses))

  const suspects = byCase ? suspectsOf(reviewed) : []
  const casesOf = (some: Suspect[]): Suspect['testCase'][] => [
    ...new Set(some.map(({ testCase }) => testCase)),
  ]
  const changesOf = (side: 'worse' | 'better'): CaseChange[] =>
    moves
      .flatMap((each) => each[side])
      .sort(surestFirst)
      .map(({ change }) => change)
  return {
    verdict: findings.length > 0 ? 'regressed' : overall(checks),
    checks,
    cases: {
      worse: changesOf('worse'),
      better: changesOf('better'),
      added: reviewed.added.map(caseRef),
      removed,
      edited: reviewed.edited.map(caseRef),
    },
    findings,
    blamed: casesOf(suspects.filter(counts)).map(({ id }) => id),
    unconfirmed: casesOf(suspects.filter((suspect) => suspect.state === 'open' && !isSteady)).map(caseRef),
  }
}

interface Move {
  change: CaseChange
  suspect: Suspect | undefined
  gain: number
}

function movesOf(pairs: readonly PairedSeries[], byCase: boolean): { worse: Move[]; better: Move[] } {
  const moves = pairs.flatMap((pair): Move | [] => {
    const gain = gainOf(pair)
    if (gain === 0) return []
    const { testCase, before, after } = pair
    const suspect = byCase ? pair.suspect : undefined
    const change: CaseChange = {
      ...caseRef(testCase),
      check: after.name,
      kind: after.kind,
      before: mean(before.values),
      after: mean(after.values),
      confirmed: suspect?.state === 'confirmed',
      suspicion: suspect?.state === 'open' ? 'unconfirmed' : suspect?.state,
    }
    return { change, suspect, gain }
  })
  moves.sort(surestFirst)
  return { worse: moves.filter(({ gain }) => gain < 0), better: moves.filter(({ gain }) => gain > 0) }
}

function surestFirst(a: Move, b: Move): number {
  const sureness = ({ suspect }: Move): number => ['open', 'confirmed'].indexOf(suspect?.state ?? '')
  return sureness(b) - sureness(a) || Math.abs(b.gain) - Math.abs(a.gain)
}
