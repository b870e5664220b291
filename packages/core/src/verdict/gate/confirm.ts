import { greatest, least } from '../../base/statistics/basics'
import { addTo } from '../../base/values/records'
import { plural } from '../../base/wording'
import { rerunsOf, type MeasuredCase, type Purpose } from './measurements'
import type { Suspect } from './suspect'

/** The most cases to re-run side by side. */
const MAX_SIDE_BY_SIDE = 10
/** Until the run is red, the re-runs that those cases may need together: only a confirmation caps the cost. */
const MAX_PENDING_RERUNS = 120
const BUDGET_ONCE_RED = 50

export interface TrialRequest {
  testCase: MeasuredCase
  purpose: Purpose
}

/** Runs the trials, and adds them to their cases. False if it could not. `why` completes "Running again, …". */
export type Ask = (requests: readonly TrialRequest[], why: string) => Promise<boolean>

export function hasErroredRerun(testCase: MeasuredCase): boolean {
  return (['confirm', 'look', 'pair-new'] as const).some((each) =>
    rerunsOf(testCase, each).includes(undefined),
  )
}

/** Re-runs suspects in rounds, so which re-runs are made never depends on timing and recordings can replay them. */
export class Confirmer {
  #budget = BUDGET_ONCE_RED

  constructor(readonly ask: Ask) {}

  /** Goes on until each is settled, or the budget is spent. */
  async confirm(suspects: readonly Suspect[], wasRed: boolean): Promise<'idle' | 'ran' | 'stopped'> {
    const waiting = new Map<MeasuredCase, Suspect[]>()
    for (const suspect of suspects) addTo(waiting, suspect.testCase, suspect)
    let isRed = wasRed || suspects.some(({ state }) => state === 'confirmed')

    for (let outcome: 'idle' | 'ran' = 'idle'; ; outcome = 'ran') {
      const round = nextRound(waiting, isRed ? this.#budget : MAX_PENDING_RERUNS)
      if (round.length === 0) return outcome
      if (isRed) this.#budget -= round.length
      const requests = round.flatMap((testCase) => requestsFor(testCase, waiting.get(testCase) ?? []))
      const beside = requests.some(({ purpose }) => purpose === 'pair-old') ? ', beside the old code' : ''
      const why = `to confirm or clear ${plural(waiting.size, 'suspect')}${beside}`
      if (!(await this.ask(requests, why))) return 'stopped'
      isRed ||= round.some(
        (each) => hasErroredRerun(each) || waiting.get(each)?.some(({ state }) => state === 'confirmed'),
      )
    }
  }
}

/** A resumed run may have half a pair. */
function requestsFor(testCase: MeasuredCase, suspects: readonly Suspect[]): TrialRequest[] {
  const purposes = suspects.flatMap(({ state, needs }) => {
    if (state !== 'open') return []
    const fewest = least(needs.map((purpose) => rerunsOf(testCase, purpose).length))
    return needs.filter((purpose) => rerunsOf(testCase, purpose).length === fewest)
  })
  return Array.from(new Set(purposes), (purpose) => ({ testCase, purpose }))
}

/** The first open cases whose confirmation the budget can pay for in full. */
function nextRound(waiting: Map<MeasuredCase, Suspect[]>, budget: number): MeasuredCase[] {
  const round: MeasuredCase[] = []
  let left = budget
  for (const [testCase, suspects] of waiting) {
    const open = hasErroredRerun(testCase) ? [] : suspects.filter(({ state }) => state === 'open')
    const cost = greatest([0, ...open.map(({ missing }) => missing)])
    if (cost === 0) waiting.delete(testCase)
    if (cost === 0 || cost > left) continue
    left -= cost
    if (round.push(testCase) === MAX_SIDE_BY_SIDE) break
  }
  return round
}
