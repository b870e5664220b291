import type { VNode } from 'preact'
import type { RunOverview } from '../../src/html/source'
import { keyOf, linkInRun, useRoute } from '../route'

/** To the review of the open evaluation. With none open, any can be reached without seeing its verdicts first. */
export function ReviewLink({ run }: { run: RunOverview }): VNode | null {
  const route = useRoute()
  const all = run.running ? [] : run.evaluations.filter(({ ofLabels }) => !ofLabels)
  const offered = all.filter((each) => keyOf(each) === (route.evaluation ?? keyOf(each)))
  const linkTo = (evaluation: string): string => linkInRun({ evaluation, view: 'review' })
  const [first, second] = offered
  if (!first) return null
  if (!second) return <a href={linkTo(keyOf(first))}>Review outputs</a>
  return (
    <select
      aria-label="Review outputs"
      value=""
      onChange={({ currentTarget }) => (location.hash = linkTo(currentTarget.value))}
    >
      <option value="">Review outputs…</option>
      {offered.map((each) => (
        <option value={keyOf(each)}>{each.name}</option>
      ))}
    </select>
  )
}
