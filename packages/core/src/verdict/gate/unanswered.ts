import { plural } from '../../base/wording'
import type { Problem } from '../../model/records/report'
import type { Assessment } from './assess'
import { caseRef, describeSharing, HOW_NOT_TO_SHARE, listed } from './findings'
import type { MeasuredCase } from './measurements'
import { erroredInOld } from './old-code'

// Where the old code's trials say nothing of the old code, the run cannot pass on their word.

export function leftUnanswered(assessment: Assessment): Problem[] {
  const { sharedServers, review } = assessment
  if (sharedServers.length === 0) return oldCodeErrored(assessment)
  // A baseline has decided without them.
  if (!review.isOfOldCode) return []
  const message = `${describeSharing(sharedServers)}, so nothing shows whether the new code is worse. ${HOW_NOT_TO_SHARE}`
  return [{ code: 'unchecked', message }]
}

/** An error of the old code may be what the change fixes. It matters where the new code could be worse. */
function oldCodeErrored({ evaluation, review, suspects, owedByOld }: Assessment): Problem[] {
  const errored = erroredInOld(evaluation)
  const failsNow = ({ checks, unchecked }: MeasuredCase): boolean =>
    !!unchecked || [...checks.values()].some(({ kind, values }) => kind === 'assertion' && values.includes(0))
  const isMost = errored.length * 2 > owedByOld.length
  const cases = new Set([
    ...errored.filter((each) => isMost || (review.isOfOldCode && failsNow(each))),
    ...suspects.flatMap(({ state, testCase }) => (state === 'unanswered' ? testCase : [])),
  ])
  if (cases.size === 0) return []
  return [
    {
      code: 'unchecked',
      message:
        `The old code errored on ${plural(cases.size, 'case')}, so nothing shows whether the new code is worse. ` +
        'If it lacks a build or a file that git ignores, set "oldCode" in the config. Else run without --against.',
      details: listed([...cases], (each) => `${caseRef(each).name}: ${each.oldError?.split('\n')[0]}`),
      cases: Array.from(cases, ({ id }) => id),
    },
  ]
}
