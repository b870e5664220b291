import { addTo } from '../../base/values/records'
import type { EvaluationRef } from '../../model/records/report'
import {
  byEvaluation,
  evaluationKey,
  type MeasuredCase,
  type MeasuredEvaluation,
  type Measurements,
} from './measurements'
import { pairCases } from './pairing'
import { goneFrom, hiddenBy } from './scope'

// What was renamed or moved is known by its cases' contents, if only one thing can be meant.

/**
 * `record` under the names that `current` uses. `current` needs no values, but all of a sharded run's cases.
 * `isGone` tells of files that a filter hides from the run.
 */
export function followRenames(
  record: Measurements,
  current: Measurements,
  isGone: (file: string) => boolean = () => false,
): Measurements {
  const today = byEvaluation(current.evaluations)
  const known = new Set(record.evaluations.map(evaluationKey))
  const lost = record.evaluations.filter(
    (each) =>
      !today.has(evaluationKey(each)) && (isGone(each.file) || !each.cases.some(hiddenBy(current, each))),
  )
  const heirs = matchEvaluations(
    lost,
    current.evaluations.filter((each) => !known.has(evaluationKey(each))),
  )
  const evaluations = record.evaluations.map((before) => {
    const heir = heirs.get(before)
    const after = heir ?? today.get(evaluationKey(before))
    if (!after) return before
    const formerly = heir && { file: before.file, name: before.name }
    return {
      ...before,
      file: after.file,
      name: after.name,
      formerly,
      cases: followCases(before.cases, after),
    }
  })
  return { ...record, evaluations }
}

/** A variant's name ends in its key, as in `answers [small]`. A baseline has only the name. */
const variantOf = ({ name }: EvaluationRef): string => / \[.*\]$/.exec(name)?.[0] ?? ''

/** Variants share their cases, so a kept name, file or variant comes first. */
const LIKENESSES: ((evaluation: EvaluationRef) => string)[] = [
  ({ name }) => name,
  (each) => JSON.stringify([each.file, variantOf(each)]),
  ({ file }) => file,
  variantOf,
  () => '',
]

function matchEvaluations(
  lost: readonly MeasuredEvaluation[],
  found: readonly MeasuredEvaluation[],
): Map<MeasuredEvaluation, MeasuredEvaluation> {
  const heirs = new Map<MeasuredEvaluation, MeasuredEvaluation>()
  if (lost.length === 0) return heirs
  const candidates = candidatesFor(lost, found)
  for (const likeness of LIKENESSES) {
    const taken = new Set(heirs.values())
    const open = candidates.filter(
      ([before, after]) => !heirs.has(before) && !taken.has(after) && likeness(before) === likeness(after),
    )
    const counts = new Map<MeasuredEvaluation, number>()
    for (const each of open.flat()) counts.set(each, (counts.get(each) ?? 0) + 1)
    for (const [before, after] of open)
      if (counts.get(before) === 1 && counts.get(after) === 1) heirs.set(before, after)
  }
  return heirs
}

/** The pairs in which over half of the lost evaluation's cases are in the other. */
function candidatesFor(
  lost: readonly MeasuredEvaluation[],
  found: readonly MeasuredEvaluation[],
): [MeasuredEvaluation, MeasuredEvaluation][] {
  const holders = new Map<string, MeasuredEvaluation[]>()
  for (const each of found) {
    for (const { fingerprint } of each.cases) addTo(holders, `content ${fingerprint}`, each)
    // Of the cases that did not run, only the ids are known.
    for (const id of [...(each.leftOut ?? []), ...(each.skipped ?? [])]) addTo(holders, `id ${id}`, each)
  }
  return lost.flatMap((before) => {
    const shared = new Map<MeasuredEvaluation, number>()
    for (const { id, fingerprint } of before.cases) {
      const own = new Set([`content ${fingerprint}`, `id ${id}`].flatMap((key) => holders.get(key) ?? []))
      for (const after of own) shared.set(after, (shared.get(after) ?? 0) + 1)
    }
    return Array.from(shared).flatMap(([after, count]) =>
      count * 2 > before.cases.length ? [[before, after] as [MeasuredEvaluation, MeasuredEvaluation]] : [],
    )
  })
}

/** Contents come before names, which shift if they are numbered and a case is put in. */
function followCases(record: MeasuredCase[], current: MeasuredEvaluation): MeasuredCase[] {
  const { pairs, removed } = pairCases(record, current.cases)
  const lost = byContent([
    ...removed.filter(goneFrom(current)),
    ...pairs.flatMap(({ before, edited }) => (edited && before) || []),
  ])
  const found = byContent(pairs.flatMap(({ before, after, edited }) => (edited || !before ? after : [])))
  const newIds = new Map<MeasuredCase | undefined, string | undefined>()
  for (const [content, own] of lost) {
    const heirs = found.get(content)
    if (own.length === 1 && heirs?.length === 1) newIds.set(own[0], heirs[0]?.id)
  }
  if (newIds.size === 0) return record
  const taken = new Set(newIds.values())
  return record.map((each) => {
    const id = newIds.get(each) ?? (taken.has(each.id) ? `${each.id} (as it was)` : each.id)
    return id === each.id ? each : { ...each, id, formerId: each.id }
  })
}

function byContent(cases: readonly MeasuredCase[]): Map<string, MeasuredCase[]> {
  const groups = new Map<string, MeasuredCase[]>()
  for (const each of cases) addTo(groups, each.fingerprint, each)
  return groups
}
