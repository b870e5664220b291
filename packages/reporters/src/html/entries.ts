import type { CaseReport, EvaluationReport } from '@evals/core'
import { addTo, isEmpty, mean, sliceName, slicesOfCase } from '@evals/core/portable'
import { movesByCase } from '../account/cases'
import type { EvaluationAccount } from '../account/types'
import type { CaseEntry } from './source'

/** Shared by the many cases that have none. */
const NO_SCORES = {}

export function entriesOf(evaluation: EvaluationReport, account: EvaluationAccount): CaseEntry[] {
  const { cases, comparison, slices, sliceKeys = [] } = evaluation
  const notes = new Map<string, string | undefined>()
  for (const cause of account.causes)
    for (const { id, note } of cause.cases) if (note && !notes.has(id)) notes.set(id, note)
  const moves = movesByCase(comparison)

  return account.cases.map(({ id, name, state, marks, causes, trial }, index) => {
    const testCase = cases[index]
    // Spelt out, because a spread makes a larger and slower object, and there may be 100,000.
    return {
      id,
      name,
      state,
      marks,
      causes,
      trial,
      passRate: testCase?.passRate ?? null,
      scores: testCase ? meanScores(testCase) : NO_SCORES,
      durationMs: testCase?.runs.length ? mean(testCase.runs.map(({ durationMs }) => durationMs)) : 0,
      labels: testCase && labelsOf(testCase),
      tags: testCase?.tags,
      slices: slices && testCase && otherSlices(testCase, sliceKeys),
      note: notes.get(id),
      moves: moves.get(id),
    }
  })
}

function otherSlices(testCase: CaseReport, keys: readonly string[]): string[] {
  return slicesOfCase(testCase, keys).flatMap((slice) =>
    slice.key !== undefined || slice.value === null ? sliceName(slice) : [],
  )
}

function meanScores({ runs }: CaseReport): Record<string, number> {
  if (runs.every(({ scores }) => isEmpty(scores))) return NO_SCORES
  const values = new Map<string, number[]>()
  for (const { scores } of runs)
    for (const [name, { value }] of Object.entries(scores)) addTo(values, name, value)
  return Object.fromEntries(Array.from(values, ([name, all]) => [name, mean(all)]))
}

function labelsOf({ runs }: CaseReport): string[] | undefined {
  if (runs.every(({ labels }) => isEmpty(labels))) return undefined
  return runs.flatMap(({ labels }) => Object.entries(labels).map(([name, { value }]) => `${name}: ${value}`))
}
