import type { ConfusionMatrixAnalysis, TableAnalysis } from '@evals/core'
import { groupDigits, plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import { tableOf } from '../../src/account/analyses'
import type { Tally } from '../../src/html/source'
import { Table } from '../parts/table'
import { linkWith } from '../route'

const MAX_LABELS = 20
/** A table with more columns than this takes the page's whole width. */
const MAX_NARROW_COLUMNS = 4

const cardFor = (columns: readonly unknown[]): string =>
  columns.length > MAX_NARROW_COLUMNS ? 'card whole-width' : 'card'

export function Values(analysis: TableAnalysis): VNode {
  const { title, columns } = analysis
  return (
    <figure class={cardFor(columns)}>
      <figcaption>{title}</figcaption>
      <Table label={title} headers={columns}>
        {tableOf(analysis).rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </Table>
    </figure>
  )
}

export function Confusion({ title, classLabels, matrix }: ConfusionMatrixAnalysis): VNode {
  const most = matrix.flat().reduce((a, b) => Math.max(a, b), 1)
  return (
    <figure class={cardFor(classLabels)}>
      <figcaption>
        <bdi>{title}</bdi> <span class="soft">rows are expected, columns predicted</span>
      </figcaption>
      <Table label={title} headers={[undefined, ...classLabels]} class="confusion">
        {matrix.map((row, expected) => (
          <tr>
            <th scope="row">{classLabels[expected]}</th>
            {row.map((count, predicted) => (
              <td
                style={{
                  background: `color-mix(in srgb, var(${expected === predicted ? '--good' : '--bad'}) ${count && 8 + (count / most) * 37}%, transparent)`,
                }}
              >
                {groupDigits(count)}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </figure>
  )
}

export function LabelCounts({ name, values, more }: Tally & { name: string }): VNode {
  const most = values[0]?.[1] ?? 1
  const shown = values.slice(0, MAX_LABELS)
  const unlisted = more + values.length - shown.length
  return (
    <figure class="card">
      <figcaption>
        <bdi>{name}</bdi> <span class="soft">cases with each label</span>
      </figcaption>
      {shown.map(([value, count]) => (
        <a class="label-count" href={linkWith({ view: undefined, label: `${name}: ${value}` })}>
          <span>{value}</span>
          <span class="track">
            <span style={{ width: `${(count / most) * 100}%` }} />
          </span>
          <span>{groupDigits(count)}</span>
        </a>
      ))}
      {unlisted > 0 && <p class="soft">… and {plural(unlisted, 'more label')}</p>}
    </figure>
  )
}
