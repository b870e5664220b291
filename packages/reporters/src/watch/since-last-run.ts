import { canonicalText, summarize, type CaseReport, type EvaluationReport, type Summary } from '@evals/core'
import { caseStatus, evaluationLabel } from '../account'

/** The gravest first. */
export const MOVE_KINDS = ['broken', 'fixed', 'changed', 'new'] as const

export interface CaseMove {
  kind: (typeof MOVE_KINDS)[number]
  before: CaseReport | undefined
  after: CaseReport
}

/** What differs from the last time that an evaluation ran. */
export interface Rerun {
  label: string
  /** The gravest first. */
  moves: CaseMove[]
  removed: number
  /** Of the cases that ran both times. */
  averages: { before: Summary; after: Summary; cases: CaseReport[] }
  stillFailing: string[]
}

export function sinceLastRun(previous: EvaluationReport, current: EvaluationReport): Rerun {
  const earlier = new Map(previous.cases.map((testCase) => [testCase.id, testCase]))
  const moves = current.cases
    .flatMap((after) => {
      const before = earlier.get(after.id)
      const kind = kindOfMove(before, after)
      return kind ? { kind, before, after } : []
    })
    .sort((a, b) => MOVE_KINDS.indexOf(a.kind) - MOVE_KINDS.indexOf(b.kind))

  const shared = current.cases.filter(({ id }) => earlier.has(id))
  const moved = new Set(moves.map(({ after }) => after))
  return {
    label: evaluationLabel(current),
    moves,
    removed: current.filtered ? 0 : earlier.size - shared.length,
    averages: {
      before: summarize(shared.map(({ id }) => earlier.get(id) as CaseReport)),
      after: summarize(shared),
      cases: shared,
    },
    stillFailing: current.cases.flatMap((each) =>
      caseStatus(each) === 'passed' || moved.has(each) ? [] : each.name,
    ),
  }
}

function kindOfMove(before: CaseReport | undefined, after: CaseReport): CaseMove['kind'] | undefined {
  if (!before) return 'new'
  const health = (testCase: CaseReport): number =>
    caseStatus(testCase) === 'errored' ? -1 : (testCase.passRate ?? 1)
  if (health(after) !== health(before))
    return health(after) < health(before) ? 'broken' : health(after) > 0 ? 'fixed' : 'changed'
  const contents = ({ runs }: CaseReport): string =>
    runs
      .slice(0, Math.min(before.runs.length, after.runs.length))
      .map((result) => {
        const values = [result.assertions, result.scores, result.labels].map((results) =>
          Object.entries<{ value: boolean | number | string }>(results).map(([name, { value }]) => [
            name,
            value,
          ]),
        )
        return canonicalText([result.output ?? null, values, result.errors.map(({ message }) => message)])
      })
      .join()
  return contents(before) === contents(after) ? undefined : 'changed'
}
