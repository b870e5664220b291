import {
  canonicalText,
  evaluationKey,
  getOwn,
  isUsageError,
  mapValues,
  summarize,
  TRIAL_STATUSES,
  type CaseReport,
  type EvaluationRef,
  type TrialResult,
} from '@evals/core'
import type { CaseHistory, CaseStretch, HistoryPoint, RunSummary } from '@evals/reporters'
import { RunReader } from '../store/run-reader'
import { timelineOf } from './history'
import { lastingFall } from './lasting-fall'

interface CaseInRun {
  run: string
  evaluation: EvaluationRef
  id: string
  /** How many points to look at. */
  limit: number
}

/** One case across the runs of its evaluation, with those that gave the same result joined. */
export async function caseHistory(
  root: string,
  runs: readonly RunSummary[],
  wanted: CaseInRun,
): Promise<CaseHistory> {
  const all = timelineOf(runs, wanted.evaluation, wanted.run)
  const points = all.filter(({ run }, index) => index >= all.length - wanted.limit || run === wanted.run)
  const stretches: CaseStretch[] = []
  let last: { fingerprint: string; result: string } | undefined
  for (const point of points) {
    const summary = runs.find(({ id }) => id === point.run) as RunSummary
    const testCase = await readCase(root, summary, wanted)
    if (!testCase) continue
    const stretch = stretchOf(testCase, point, !!last && last.fingerprint !== testCase.fingerprint)
    const { status, passed, trials, output, error, scores } = stretch
    const result = canonicalText([status, passed / trials, output ?? null, error ?? null, scores])
    const previous = stretches.at(-1)
    if (previous && !stretch.isEdited && last?.result === result)
      Object.assign(previous, { last: point, count: previous.count + 1 })
    else stretches.push(stretch)
    last = { fingerprint: testCase.fingerprint, result }
  }
  return { stretches, turn: turnOf(stretches), earlier: all.length - points.length }
}

async function readCase(
  root: string,
  run: RunSummary,
  { evaluation, id }: CaseInRun,
): Promise<CaseReport | undefined> {
  const isWanted = (each: EvaluationRef): boolean => evaluationKey(each) === evaluationKey(evaluation)
  const alone = run.evaluations.find(isWanted)?.isInterdependent ? undefined : id
  try {
    const { report } = await new RunReader(root, run.id, alone).read()
    return report.evaluations.find(isWanted)?.cases.find((each) => each.id === id)
  } catch (error) {
    // It was pruned just now.
    if (isUsageError(error) && error.code === 'NO_RUN') return undefined
    throw error
  }
}

function stretchOf(testCase: CaseReport, point: HistoryPoint, isEdited: boolean): CaseStretch {
  const { passed, runs: trials, scores } = summarize([testCase])
  const gravity = ({ status }: TrialResult): number => TRIAL_STATUSES.indexOf(status)
  const { status, output, errors } = testCase.runs.toSorted(
    (a, b) => gravity(a) - gravity(b),
  )[0] as TrialResult
  return {
    first: point,
    last: point,
    count: 1,
    status: testCase.passRate === null ? 'scored' : status,
    passed,
    trials,
    output,
    media: testCase.media,
    error: errors[0]?.message,
    scores: mapValues(scores, ({ mean }) => mean),
    isEdited,
  }
}

/** Where the case last stopped passing, or else lost score for good. An error in between says nothing either way. */
function turnOf(stretches: readonly CaseStretch[]): CaseHistory['turn'] {
  const from = stretches.findLastIndex(({ status }) => status === 'passed')
  const to = stretches.findIndex(
    ({ status }, index) => index > from && (status === 'failed' || status === 'unchecked'),
  )
  if (from >= 0 && to >= 0) return { from, to }
  for (const { name, isLowerBetter } of stretches.at(-1)?.last.scores ?? []) {
    const fall = lastingFall(
      [...stretches.keys()],
      (index) => getOwn(stretches[index]?.scores ?? {}, name),
      isLowerBetter,
    )
    if (fall) return { ...fall, score: name }
  }
  return undefined
}
