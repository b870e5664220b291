import type { ConfusionMatrixAnalysis, TableAnalysis } from '@evals/core'
import { groupDigits } from '@evals/core/portable'
import type { VNode } from 'preact'
import { formatFloat } from '../../src/text/numbers'

export function Table({ title, columns, rows }: TableAnalysis): VNode {
  const isWhole = columns.map((_, index) => rows.every((row) => Number.isInteger(row[index] ?? 0)))
  return (
    <figure class="card scrolls">
      <figcaption>{title}</figcaption>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, index) => (
                <td>
                  {typeof cell !== 'number'
                    ? String(cell ?? '–')
                    : isWhole[index]
                      ? groupDigits(cell)
                      : formatFloat(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </figure>
  )
}

export function Confusion({ title, classLabels, matrix }: ConfusionMatrixAnalysis): VNode {
  const most = matrix.flat().reduce((a, b) => Math.max(a, b), 1)
  return (
    <figure class="card scrolls">
      <figcaption>
        <bdi>{title}</bdi> <span class="soft">rows are expected, columns predicted</span>
      </figcaption>
      <table class="confusion">
        <thead>
          <tr>
            <td />
            {classLabels.map((label) => (
              <th scope="col">{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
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
        </tbody>
      </table>
    </figure>
  )
}
