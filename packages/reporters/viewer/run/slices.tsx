import { plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import type { EvaluationOverview } from '../../src/html/source'
import { Badge } from '../parts/marks'
import { Table } from '../parts/table'
import { keyOf, linkInRun } from '../route'

const ON_OVERVIEW = { evaluations: 10, slices: 5 }

/** The worst few slices of the evaluations that have any, those that missed a threshold first. */
export function WorstSlices({ evaluations }: { evaluations: EvaluationOverview[] }): VNode {
  const hasMissed = ({ account }: EvaluationOverview): number => Number(account.slices?.rows[0]?.missed)
  const sliced = evaluations
    .filter(({ account }) => account.slices)
    .sort((a, b) => hasMissed(b) - hasMissed(a))
  return (
    <>
      {sliced.slice(0, ON_OVERVIEW.evaluations).map((evaluation) => (
        <>
          <h2>
            Slices of {evaluation.name} <span class="soft">the worst first</span>
          </h2>
          <Slices evaluation={evaluation} most={ON_OVERVIEW.slices} />
        </>
      ))}
    </>
  )
}

export function Slices({
  evaluation,
  most,
}: {
  evaluation: EvaluationOverview
  most?: number
}): VNode | null {
  if (!evaluation.account.slices) return null
  const { columns, rows, count } = evaluation.account.slices
  const key = keyOf(evaluation)
  const shown = rows.slice(0, most)
  const more = `… and ${plural(count - shown.length, 'more slice')}`
  return (
    <div class="card slices">
      <Table label={`Slices of ${evaluation.name}`} headers={['Slice', ...columns]}>
        {shown.map(({ name, isTag, missed, cells }) => (
          <tr>
            <th scope="row">
              <a href={linkInRun({ evaluation: key, [isTag ? 'tag' : 'slice']: name, sort: 'status' })}>
                {name}
              </a>{' '}
              {missed && <Badge status="failed" label="too low" meaning="Below the threshold per slice" />}
            </th>
            {cells.map(([value = '–', ...notes]) => (
              <td>
                {value}
                {notes.map((note) => (
                  <div class="soft">{note}</div>
                ))}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {shown.length < count && (
        <p class="soft">
          {most ? (
            <a href={linkInRun({ evaluation: key, view: 'slices' })}>{more}</a>
          ) : (
            `${more}, all in the JSON report`
          )}
        </p>
      )}
    </div>
  )
}
