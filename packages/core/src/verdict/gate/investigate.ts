import { plural } from '../../base/wording'
import type { Assessment } from './assess'
import { Confirmer, hasErroredRerun, type Ask, type TrialRequest } from './confirm'
import { rerunsOf, type MeasuredCase } from './measurements'

interface Investigation {
  ask: Ask
  assess: (mayLook: boolean) => Assessment[]
  isRed: (assessments: readonly Assessment[]) => boolean
}

/**
 * Asks for trials until no more can change the verdict. Each step follows from the trials so far
 * and from nothing else, so a resumed run goes on where it stopped, and a replay asks for the same.
 */
export async function investigate({ ask, assess, isRed }: Investigation): Promise<void> {
  const confirmer = new Confirmer(ask)
  for (let mayLook = true; ;) {
    const assessments = assess(mayLook)
    const unfinished = assessments.flatMap(({ evaluation, looks }) =>
      lacking(evaluation.cases, 'look', looks - 1),
    )
    const ofOld = assessments.flatMap(({ owedByOld, looks }) => lacking(owedByOld, 'old', looks))
    if (unfinished.length + ofOld.length > 0) {
      const [requests, why] =
        unfinished.length > 0 ? [unfinished, 'to finish a look'] : [ofOld, 'with the old code']
      if (await ask(requests, why)) continue
      return
    }

    const hasErrors = assessments.some(({ evaluation }) => evaluation.cases.some(hasErroredRerun))
    const hasFailed = hasErrors || isRed(assessments)
    const outcome = await confirmer.confirm(
      assessments.flatMap(({ suspects }) => suspects),
      hasFailed,
    )
    if (outcome === 'stopped') return
    if (outcome === 'ran') continue
    if (!mayLook) return

    // A run that is red anyway still should not blame the code for drift.
    const doubted = assessments.filter(({ doubt }) => (doubt === 'blame' ? !hasErrors : doubt && !hasFailed))
    const requests = doubted.flatMap(({ evaluation, looks }) => lacking(evaluation.cases, 'look', looks))
    if (requests.length > 0 && (await ask(requests, whyLook(doubted)))) continue
    // With no more looks a single test decides, and may find something to ask the old code about.
    if (!assessments.some(({ doubt }) => doubt)) return
    mayLook = false
  }
}

/** The trials that these cases lack of that many looks. */
function lacking(cases: readonly MeasuredCase[], purpose: 'look' | 'old', looks: number): TrialRequest[] {
  return cases.flatMap((testCase) => {
    const length = testCase.errored ? 0 : looks * testCase.runs - rerunsOf(testCase, purpose).length
    return length > 0 ? Array.from({ length }, () => ({ testCase, purpose })) : []
  })
}

function whyLook(doubted: readonly Assessment[]): string {
  const [{ evaluation, checks, looks }] = doubted as [Assessment]
  const name = checks.find(({ inDoubt, drift }) => inDoubt ?? drift)?.name
  const others = doubted.length > 1 ? ` and ${plural(doubted.length - 1, 'other evaluation')}` : ''
  return `as ${name} may have fallen in "${evaluation.name}"${others} (look ${looks + 1})`
}
