import { getOwn } from '../../base/values/records'
import { sum } from '../../base/statistics/basics'
import { groupDigits, plural } from '../../base/wording'
import { suggest } from '../../model/option-rules'
import {
  REPORT_FORMAT_VERSION,
  type EvaluationFacts,
  type EvaluationReport,
  type Problem,
  type Report,
  type Status,
} from '../../model/records/report'
import { checkFigures } from './figures'
import { pairErrorProblems, withPairwise } from './pairwise'
import { slicesOf } from './slices'
import { hasLeastPassRate, thresholdProblems, uncheckedThresholds } from './thresholds'
import { compareVariants } from './variants'

export interface Circumstances {
  interrupted: boolean
  shard?: Report['shard']
}

export interface RunFacts extends Omit<Report, 'formatVersion' | 'status' | 'evaluations'>, Circumstances {
  evaluations: readonly EvaluationFacts[]
}

/** The one place that decides whether a run passed. */
export function toReport(facts: RunFacts): Report {
  const { interrupted, evaluations: given, ...run } = facts
  const evaluations = withPairwise(given).map((evaluation) => withVerdict(evaluation, facts))
  const any = (status: Status): boolean => evaluations.some((evaluation) => evaluation.status === status)
  const couldNotRun = any('error') || run.errors.some(({ phase }) => phase !== 'unhandled')
  const failed = any('failed') || run.errors.length > 0 || run.gate?.verdict === 'regressed'
  const status = interrupted ? 'interrupted' : couldNotRun ? 'error' : failed ? 'failed' : 'passed'
  const variants = facts.shard ? [] : compareVariants(evaluations)
  // `status` comes first in the JSON, and wins over that of a report whose verdict is worked out again.
  return Object.assign({ formatVersion: REPORT_FORMAT_VERSION, status } as const, run, {
    status,
    variants: variants.length > 0 ? variants : undefined,
    evaluations,
  })
}

export function withVerdict(given: EvaluationFacts, circumstances: Circumstances): EvaluationReport {
  const { file, name } = given
  const { held } = checkFigures(given)
  const facts = { ...given, slices: slicesOf(given), figures: held.length > 0 ? held : undefined }
  const verdict = evaluationVerdict(facts, circumstances)
  return Object.assign({ file, name, ...verdict }, facts, verdict)
}

function evaluationVerdict(
  facts: EvaluationFacts,
  { interrupted, shard }: Circumstances,
): Pick<EvaluationReport, 'status' | 'problems'> {
  const { summary, threshold, notRun, comparison, pairwise = [] } = facts
  const ownProblems = facts.onlyCompared
    ? []
    : [...errorProblems(facts), ...assertionProblems(facts), ...(comparison?.findings ?? [])]
  const problems = [...ownProblems, ...pairErrorProblems(facts)]
  const pairsLeft = sum(pairwise.map((each) => each.notRun))
  if (notRun > 0 || pairsLeft > 0) {
    const undone =
      notRun > 0 ? `${plural(notRun, 'run')} did not finish` : `${plural(pairsLeft, 'pair')} went unjudged`
    problems.push({ code: 'incomplete', message: `Stopped early: ${undone}.` })
    return { status: interrupted ? 'interrupted' : 'failed', problems }
  }
  if (facts.onlyCompared) return { status: problems.length > 0 ? 'failed' : 'ungated', problems }
  // A shard or a sync runs an arbitrary part of the cases, which says nothing of the whole.
  const isWhole = !shard && facts.baseline !== 'sync'
  if (isWhole) {
    // An error may be why a result is missing, and fails the run anyway.
    if (summary.errored === 0) problems.push(...uncheckedProblems(facts), ...uncheckedThresholds(facts))
    problems.push(...thresholdProblems(facts))
  }

  if (problems.some(({ code }) => code === 'unchecked')) return { status: 'error', problems }
  if (problems.length > 0) return { status: 'failed', problems }
  const isRecorded = facts.baseline === 'update' || facts.baseline === 'sync'
  const isGated =
    summary.passRate !== null || threshold || comparison?.checks.length || isRecorded || summary.runs === 0
  if (isGated) return { status: 'passed', problems }
  return isWhole && facts.inCI
    ? { status: 'error', problems: [ungatedInCI(facts)] }
    : { status: 'ungated', problems }
}

function ungatedInCI({ summary, baseline }: EvaluationFacts): Problem {
  const [score] = Object.keys(summary.scores)
  const fixes =
    score === undefined
      ? 'Add an evaluator that returns a boolean or a number'
      : `Add threshold: { scores: { ${JSON.stringify(score)}: leastMean } }, or ${baseline ? 'add it to the baseline with --sync-baseline' : 'record a baseline with -u'}`
  return {
    code: 'unchecked',
    message: `Nothing here can fail, so in CI it would be green whatever happened. ${fixes}.`,
  }
}

/** Whether one failed or unchecked trial fails the evaluation. */
export function needsEveryAssertion({
  threshold,
  baseline,
}: Pick<EvaluationFacts, 'threshold' | 'baseline'>): boolean {
  return !hasLeastPassRate(threshold) && baseline === undefined
}

function errorProblems({ summary, errors, cases }: EvaluationFacts): Problem[] {
  const messages = errors.map(({ phase, evaluator }) => `${evaluator ?? phase} failed.`)
  if (summary.errored > 0)
    messages.unshift(`${groupDigits(summary.errored)} of ${plural(summary.runs, 'run')} errored.`)
  const reruns = cases
    .filter((testCase) => testCase.reruns)
    .flatMap((testCase) => testCase.reruns ?? [])
    .filter(({ status }) => status === 'errored')
  if (reruns.length > 0) messages.push(`${plural(reruns.length, 're-run')} errored.`)
  return messages.map((message) => ({ code: 'errors', message }))
}

function assertionProblems(facts: EvaluationFacts): Problem[] {
  const { failed, unchecked, runs } = facts.summary
  if (!needsEveryAssertion(facts)) return []
  const problem = (code: Problem['code'], count: number, what: string): Problem[] =>
    count > 0
      ? [
          {
            code,
            message: `${groupDigits(count)} of ${plural(runs, 'run')} ${what}. With no pass-rate threshold or baseline, all must pass.`,
          },
        ]
      : []
  return [
    ...problem('assertions', failed, 'failed an assertion'),
    ...problem('no-result', unchecked, 'went unchecked: no evaluator gave a result'),
  ]
}

function uncheckedProblems({ summary, threshold, filtered }: EvaluationFacts): Problem[] {
  const { assertions, scores, labels, silent } = summary
  const messages: string[] = []
  // Trials count as scored with no result of their own if the evaluation is judged as a whole.
  if (
    summary.scored === 0 &&
    [assertions, scores, labels].every((results) => Object.keys(results).length === 0)
  ) {
    messages.push(
      'No evaluator gave a result on any case, so nothing was checked. ' +
        'Add an evaluator, make sure that it returns a value, and give cases "expected" if it compares with that.',
    )
  } else if (silent && !filtered) {
    messages.push(
      `No result on any case from: ${silent.join(', ')}. Give the cases what it needs, such as "expected", or remove it.`,
    )
  } else if (hasLeastPassRate(threshold) && summary.passRate === null) {
    messages.push(
      'The threshold is a pass rate, but there are no assertions to pass. ' +
        'Add an evaluator that returns a boolean, or set threshold: { scores: { name: leastMean } }.',
    )
  }
  for (const name of Object.keys(threshold?.scores ?? {})) {
    if (getOwn(scores, name)) continue
    messages.push(
      `The threshold names the score "${name}", which no evaluator gave. ${suggest(name, Object.keys(scores))}`,
    )
  }
  return messages.map((message) => ({ code: 'unchecked', message }))
}
