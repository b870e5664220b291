import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core'
import type { RefObject } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'

/** Only the rows in sight exist, so that 10,000 cost what 20 do. */
export function useRows(
  scroller: RefObject<HTMLElement | null>,
  count: number,
  height: number,
  headHeight: number,
): Virtualizer<HTMLElement, HTMLElement> {
  const [, redraw] = useState({})
  const options = {
    count,
    overscan: 10,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
    estimateSize: () => height,
    getScrollElement: () => scroller.current,
    onChange: () => redraw({}),
    scrollToFn: elementScroll,
    observeElementOffset,
    observeElementRect,
  }
  const [rows] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options))
  rows.setOptions(options)
  useLayoutEffect(() => rows._didMount(), [])
  useLayoutEffect(() => rows._willUpdate())
  return rows
}
