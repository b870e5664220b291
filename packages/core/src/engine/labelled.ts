import { UsageError } from '../base/usage-error'
import { setOwn } from '../base/values/records'
import type { Case } from '../model/dataset'
import { agreesName, type CaseLabel } from '../model/label'
import { agreementOfEach } from '../score/evaluators/reports/agreement'
import type { Scores } from '../score/score'
import type { LoadedEvaluation } from './plan'

// An evaluation of labelled outputs tests its evaluators: a case passes if they say what people said.

export function planLabelled(loaded: LoadedEvaluation, cases: readonly Case[]): void {
  if (!cases.some((testCase) => (Object(testCase) as Case).labelled)) return
  const { evaluation, reportEvaluators } = loaded
  if (evaluation.options.task) {
    throw new UsageError(
      'BAD_OPTION',
      `evaluate("${evaluation.name}") has a "task", but its cases are outputs that people labelled, and a label says nothing of a new output. Remove the task.`,
    )
  }
  loaded.plan.info.ofLabels = true
  if (!reportEvaluators.some(({ spec }) => spec?.name === 'Agreement'))
    loaded.reportEvaluators = [agreementOfEach, ...reportEvaluators]
}

/** Each verdict becomes a label, and whether it is the right one an assertion. */
export function againstLabel(scores: Scores, { label, note }: CaseLabel): Scores {
  const checked: Scores = { ...scores, assertions: {}, labels: { ...scores.labels } }
  for (const [name, { value, reason }] of Object.entries(scores.assertions)) {
    const verdict = value ? 'pass' : 'fail'
    const said = (who: string, what: string, why?: string): string =>
      `${who} ${what}ed it${why ? `: ${why}` : '.'}`
    const both = `${said('People', label, note)}\n${said(name, verdict, reason)}`
    setOwn(checked.labels, name, { value: verdict, ...(reason && { reason }) })
    setOwn(
      checked.assertions,
      agreesName(name),
      verdict === label ? { value: true } : { value: false, reason: both },
    )
  }
  return checked
}
