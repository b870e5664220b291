import { plural, sum } from '@evals/core'
import type { Account, Statement } from '../account'
import { runSummaryLines } from '../table/run-summary'
import type { Style } from '../text/style'
import { changeLines } from './change-lines'
import type { Rerun } from './since-last-run'

/** The totals that tell what a save cost. */
const KEPT_TOTALS = ['calls', 'spent', 'errors']

/** The changes and then the verdict, in at most `room` lines. What matters least goes first. */
export function rerunLines(reruns: readonly Rerun[], account: Account, style: Style, room: number): string[] {
  const whole = [
    ...reruns.flatMap((rerun) => ['', ...changeLines(rerun, style, Infinity)]),
    '',
    ...runSummaryLines(account, style),
  ]
  if (whole.length <= room) return whole

  const summary = shortSummary(account, style, Math.floor(room / 2))
  return [...shortChanges(reruns, style, room - summary.length - 1), '', ...summary]
}

function shortSummary(account: Account, style: Style, room: number): string[] {
  const bare = <Each extends Statement>(each: Each): Each => ({ ...each, details: [], caseLines: [] })
  const short: Account = {
    ...account,
    evaluations: account.evaluations.map((each) => ({
      ...each,
      causes: each.causes.map(bare),
      notes: [],
      leftOut: [],
    })),
    causes: account.causes.map(bare),
    leftOut: account.leftOut.filter(({ brief }) => brief),
    notes: account.notes.filter(({ command }) => command),
    totals: account.totals.filter(({ kind }) => KEPT_TOTALS.includes(kind)),
  }
  const failing = short.evaluations.filter(({ causes }) => causes.length > 0)
  const versions = [
    short.evaluations,
    failing,
    failing.map((each) => ({ ...each, figures: [], causes: [] })),
  ].map((evaluations) => runSummaryLines({ ...short, evaluations }, style).filter(Boolean))
  const lines = versions.find(({ length }) => length <= room) ?? versions.at(-1) ?? []
  // The totals and the result are at the end.
  return lines.length <= room ? lines : [style.colors.dim('…'), ...lines.slice(-Math.max(1, room - 1))]
}

function shortChanges(reruns: readonly Rerun[], style: Style, room: number): string[] {
  const weightOf = ({ moves }: Rerun): number => (moves[0]?.kind === 'broken' ? 3 : 1)
  const changed = reruns.filter(({ moves, removed }) => moves.length + removed > 0 || reruns.length === 1)
  const same = reruns.length - changed.length
  const notes = same > 0 ? [`No change in ${plural(same, 'evaluation')}`] : []
  const isCrowded = changed.length + notes.length > room
  const shown = changed
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, isCrowded ? Math.max(0, room - notes.length - 1) : undefined)
  if (isCrowded) notes.unshift(`… and changes in ${plural(changed.length - shown.length, 'more evaluation')}`)

  // Each gets its share of what those before it left.
  const blocks: string[][] = []
  shown.forEach((rerun, index) => {
    const left = room - notes.length - sum(blocks.map(({ length }) => length))
    const share = Math.ceil((left * weightOf(rerun)) / sum(shown.slice(index).map(weightOf)))
    const later = shown.length - index - 1
    blocks.push(changeLines(rerun, style, Math.min(share, left - later)))
  })
  return [...blocks.flat(), ...notes.map(style.colors.dim)]
}
