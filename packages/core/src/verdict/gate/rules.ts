import { mean } from '../../base/statistics/basics'
import type {
  CaseChange,
  Change,
  CheckComparison,
  EvaluationComparison,
} from '../../model/records/comparison'
import type { Problem } from '../../model/records/report'
import { gainOf } from './averages'
import { blamedForCollapse } from './collapse'
import { averageFell, caseRef, casesGotWorse, checkCollapsed, newCasesFail, wentUnchecked } from './findings'
import type { MeasuredCase } from './measurements'
import { suspectsOf, type PairedSeries, type Review } from './review'
import type { Suspect } from './suspect'

export function overall(parts: readonly { verdict: Change }[]): Change {
  return (
    (['regressed', 'improved'] as const).find((change) => parts.some(({ verdict }) => verdict === change)) ??
    'unchanged'
  )
}

interface RuleOptions {
  /** No more re-runs will come. */
  isFinal: boolean
  /** Nor is there any sign of noise, so a suspect counts as it stands. */
  isSteady: boolean
  byCase: boolean
  shard?: boolean
}

/** Applies the rules to one evaluation. `averages` are in the order of the review. */
export function compareEvaluation(
  reviewed: Review,
  averages: readonly CheckComparison[],
  { isSteady, isFinal, byCase, shard }: RuleOptions,
): EvaluationComparison {
  const checks = averages.map((check) => ({ ...check }))
  const counts = (suspect: Suspect | undefined): suspect is Suspect =>
    byCase &&
    (suspect?.state === 'confirmed' ||
      (suspect?.state === 'open' && isSteady && suspect.needs.includes('confirm')))
  const findings: Problem[] = []
  const edited = new Set(reviewed.edited)
  const collapsed = new Set(
    shard ? [] : [...reviewed.checks.values()].flatMap((pairs) => blamedForCollapse(pairs, isFinal)),
  )
  const isBlamed = (suspect: Suspect | undefined): boolean =>
    counts(suspect) || (!!suspect && collapsed.has(suspect))

  const moves = Array.from(reviewed.checks.values(), (pairs, index) => {
    const check = checks[index] as CheckComparison
    const { worse, better } = movesOf(pairs, edited, (suspect) => byCase || collapsed.has(suspect))
    const blamed = worse.filter((move): move is Move & { suspect: Suspect } => isBlamed(move.suspect))
    if (check.verdict === 'regressed')
      findings.push(
        averageFell(
          check,
          worse.map(({ change }) => change),
          better.length,
        ),
      )
    else if (blamed.length > 0)
      findings.push(
        (blamed.some(({ suspect }) => counts(suspect)) ? casesGotWorse : checkCollapsed)(check, blamed),
      )

    if (blamed.length > 0) check.verdict = 'regressed'
    else if (isSteady && better.length > 0 && worse.length === 0) check.verdict = 'improved'
    return { worse, better }
  })

  const record = reviewed.isOfOldCode ? 'the old code' : 'the baseline'
  const failing = reviewed.newFailures.filter(counts)
  if (failing.length > 0)
    findings.push(newCasesFail(failing, new Set([...reviewed.added, ...reviewed.edited]), record))
  const removed = reviewed.removed.map(caseRef)
  const lapses = reviewed.lapses.filter(({ suspect }) => (suspect?.state ?? 'confirmed') === 'confirmed')
  findings.push(...wentUnchecked(reviewed.isOfOldCode ? [] : removed, lapses, record))

  const suspects = byCase ? suspectsOf(reviewed) : [...collapsed]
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
    blamed: casesOf(suspects.filter(isBlamed)).map(({ id }) => id),
    unconfirmed: casesOf(suspects.filter((suspect) => suspect.state === 'open' && !isBlamed(suspect))).map(
      caseRef,
    ),
  }
}

interface Move {
  change: CaseChange
  suspect: Suspect | undefined
  gain: number
}

function movesOf(
  pairs: readonly PairedSeries[],
  edited: ReadonlySet<MeasuredCase>,
  matters: (suspect: Suspect) => boolean,
): { worse: Move[]; better: Move[] } {
  const moves = pairs.flatMap((pair): Move | [] => {
    const gain = gainOf(pair)
    if (gain === 0) return []
    const { testCase, after } = pair
    const suspect = pair.suspect && matters(pair.suspect) ? pair.suspect : undefined
    const change: CaseChange = {
      ...caseRef(testCase),
      check: after.name,
      kind: after.kind,
      ...levelsOf(pair, suspect),
      confirmed: suspect?.state === 'confirmed',
      edited: edited.has(testCase) || undefined,
      suspicion:
        suspect?.state === 'open' || suspect?.state === 'unanswered' ? 'unconfirmed' : suspect?.state,
    }
    return { change, suspect, gain }
  })
  moves.sort(surestFirst)
  return { worse: moves.filter(({ gain }) => gain < 0), better: moves.filter(({ gain }) => gain > 0) }
}

/** The trial that made a case a suspect may be its worst, so a confirmed one is told by what confirmed it. */
function levelsOf(
  { before, after }: PairedSeries,
  suspect: Suspect | undefined,
): Pick<CaseChange, 'before' | 'after'> {
  const found = suspect?.state === 'confirmed' ? suspect.found : undefined
  if (found?.before?.length && found.after.length > 0)
    return { before: mean(found.before), after: mean(found.after) }
  return { before: mean(before.values), after: mean([...after.values, ...(found?.after ?? [])]) }
}

function surestFirst(a: Move, b: Move): number {
  const sureness = ({ suspect }: Move): number => ['open', 'confirmed'].indexOf(suspect?.state ?? '')
  return sureness(b) - sureness(a) || Math.abs(b.gain) - Math.abs(a.gain)
}
