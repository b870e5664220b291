import { getOwn } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import type { EvaluationOverview, Row, RowPage } from '../../src/html/source'
import { measureOf } from '../../src/html/variants'
import { formatDuration, formatFloat } from '../../src/text/numbers'
import { Badge } from '../parts/marks'
import { linkWith, type Route } from '../route'
import { Marks, StateMark } from './case-marks'
import { useRows } from './use-rows'

const ROW_HEIGHT = 56
const HEAD_HEIGHT = 36
const MAX_SCORES = 3

/** The rows that are drawn. */
export interface RowRange {
  first: number
  last: number
}

interface CaseListProps {
  /** With the selection and the open case that it was asked for. */
  page: (RowPage & { selection: string; locate: string | undefined; isRunning: boolean }) | undefined
  isBusy: boolean
  evaluation: EvaluationOverview
  rivals: string[]
  route: Route
  onDrawn: (rows: RowRange) => void
}

export function CaseList({ page, isBusy, evaluation, rivals, route, onDrawn }: CaseListProps): VNode {
  const scroller = useRef<HTMLDivElement>(null)
  const held = useRef({ selection: page?.selection, height: 0 })
  const list = useRows(scroller, page?.total ?? 0, ROW_HEIGHT, HEAD_HEIGHT)
  const items = list.getVirtualItems()
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0]
  useEffect(() => onDrawn({ first, last }), [first, last, page?.selection])
  // Only the reader moves the list. A live run that changes under it does not.
  useLayoutEffect(() => list.scrollToOffset(0), [page?.selection])
  useLayoutEffect(
    () => void (page && page.position >= 0 && list.scrollToIndex(page.position)),
    [page?.locate],
  )
  useRowFocus(scroller, route.case)
  // A run that starts over has fewer rows for a while, and a list that shrank would lose its place.
  const isHeld = page?.isRunning && page.selection === held.current.selection
  held.current = {
    selection: page?.selection,
    height: Math.max(list.getTotalSize(), isHeld ? held.current.height : 0),
  }

  const rows = items.flatMap(({ index, start }) => {
    const row = page?.rows[index - page.offset]
    return row ? { row, index, top: start - HEAD_HEIGHT } : []
  })
  // The list is one stop for Tab: the open case, or else the first in sight.
  const stop =
    rows.find(({ row }) => row.id === route.case) ??
    rows.find(({ index }) => index >= (list.range?.startIndex ?? 0))
  const by = rivals.length > 0 ? measureOf(evaluation, route.by)?.name : undefined
  const scores = scoreColumns(evaluation, by, route.sort)
  const unlisted = evaluation.scores.length - scores.length

  return (
    <section class="card flush case-list" aria-label="Cases" aria-busy={isBusy}>
      <div ref={scroller} class="scroller">
        <div class="row head" aria-hidden="true" style={{ height: `${HEAD_HEIGHT}px` }}>
          <span class="mark" />
          <span class="main">Case and input</span>
          <span class="main wide">
            Output{unlisted > 0 && ` (open a case for ${unlisted} more of its scores)`}
          </span>
          {scores.map((name) => (
            <span class="cell wide" title={name}>
              {name}
            </span>
          ))}
          {rivals.map((name) => (
            <span class="cell wide variant" title={name}>
              {name}
            </span>
          ))}
          <span class="cell wide">Time</span>
        </div>
        {page?.total === 0 && (
          <p class="empty soft">{page.isRunning ? 'No such case has finished yet.' : 'No case matches.'}</p>
        )}
        <div style={{ height: `${held.current.height}px` }}>
          {rows.map(({ row, top }) => (
            <a
              key={row.id}
              class="row"
              data-id={row.id}
              href={linkWith({ case: row.id })}
              tabIndex={row === stop?.row ? 0 : -1}
              aria-current={row.id === route.case}
              style={{ height: `${ROW_HEIGHT}px`, transform: `translateY(${top}px)` }}
            >
              <Cells row={row} scores={scores} by={by} />
            </a>
          ))}
        </div>
      </div>
    </section>
  )
}

/** The first few, and always those that the list is sorted or compared by. */
function scoreColumns({ scores }: EvaluationOverview, by: string | undefined, sort = ''): string[] {
  const sortedBy = sort.replace(/^-?score:/, '')
  return scores.flatMap(({ name }, index) =>
    index < MAX_SCORES || name === by || name === sortedBy ? name : [],
  )
}

function Cells({ row, scores, by }: { row: Row; scores: string[]; by: string | undefined }): VNode {
  const score = (values: Row['scores'] = {}, name: string): string => {
    const value = getOwn(values, name)
    return value === undefined ? '–' : formatFloat(value)
  }
  return (
    <>
      <StateMark entry={row} />
      <span class="main">
        <span class="name">
          <b>{row.name}</b>
          <Marks entry={row} />
          {row.standing && <Badge status={row.standing} />}
        </span>
        <span class="soft">{row.state === 'skipped' ? 'Skipped' : row.input}</span>
      </span>
      <span class="main wide">
        <span>{row.output}</span>
        <span class="why">{row.why}</span>
      </span>
      {scores.map((name) => (
        <span class="cell wide">{score(row.scores, name)}</span>
      ))}
      {row.rivals.map(({ name, entry }) => (
        <span class="cell wide variant">
          {by === undefined ? <StateMark entry={entry} of={name} /> : score(entry?.scores, by)}
        </span>
      ))}
      <span class="cell wide soft">{row.state === 'skipped' ? '–' : formatDuration(row.durationMs)}</span>
    </>
  )
}

/** Focus follows the open case, and stays on its row when it closes. The row may be drawn a moment later. */
function useRowFocus(scroller: { current: HTMLElement | null }, open: string | undefined): void {
  const last = useRef<string>(undefined)
  const owed = useRef<string>(undefined)
  useLayoutEffect(() => {
    const active = document.activeElement
    // A case also closes when a filter is chosen, and then focus is where the reader put it.
    if (open !== last.current) owed.current = open ?? (active === document.body ? last.current : undefined)
    last.current = open
    if (active?.matches('input, select, textarea')) owed.current = undefined
    if (owed.current === undefined) return
    const row = scroller.current?.querySelector<HTMLElement>(`[data-id="${CSS.escape(owed.current)}"]`)
    // On a phone the open case covers the list.
    const isCovered = getComputedStyle(scroller.current as HTMLElement).visibility === 'hidden'
    const target = isCovered ? document.querySelector<HTMLElement>('.case-view') : row
    if (!target) return
    target.focus({ preventScroll: true })
    owed.current = undefined
  })
}
