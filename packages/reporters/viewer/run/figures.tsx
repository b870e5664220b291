import { describeLevel, getOwn, groupDigits } from '@evals/core/portable'
import type { VNode } from 'preact'
import type { EvaluationOverview } from '../../src/html/source'
import { formatFloat } from '../../src/text/numbers'
import { dotted } from '../parts/wording'

interface Tile {
  label: string
  value: string
  /** A figure that has notes leads, and is set large. */
  notes?: (string | false | undefined)[]
}

export function Figures({ tiles }: { tiles: Tile[] }): VNode | null {
  if (tiles.length === 0) return null
  return (
    <dl class="figures">
      {tiles.map(({ label, value, notes }) => (
        <div>
          <dt class="soft">{label}</dt>
          <dd class={notes ? 'figure' : undefined}>{value}</dd>
          {notes?.some(Boolean) && <dd class="soft">{dotted(notes)}</dd>}
        </div>
      ))}
    </dl>
  )
}

/** Shown under the figure that they qualify. Any other kind gets a tile of its own. */
const FOLDED = ['pass-rate', 'interval', 'threshold', 'score-threshold']

export function tilesOf({ account, summary, threshold, checks }: EvaluationOverview): Tile[] {
  const figure = (kind: string): (typeof account.figures)[number] | undefined =>
    account.figures.find((each) => each.kind === kind)
  const passRate = figure('pass-rate')
  const scores = Object.entries(summary.scores).map(([name, { mean, count }]): Tile => {
    const limit = getOwn(threshold?.scores ?? {}, name)
    const check = checks.find((each) => each.kind === 'score' && each.name === name)
    const notes = [
      check && check.before !== check.after && `was ${describeLevel(check.before, 'score')}`,
      limit !== undefined && `threshold ${limit}`,
      count < summary.runs && `from ${groupDigits(count)} of ${groupDigits(summary.runs)} runs`,
    ]
    return { label: name, value: formatFloat(mean), notes }
  })
  return [
    ...(passRate ? [{ ...passRate, notes: [figure('threshold')?.phrase, figure('interval')?.phrase] }] : []),
    ...scores,
    ...account.figures.filter(({ kind }) => !FOLDED.includes(kind)),
  ]
}
