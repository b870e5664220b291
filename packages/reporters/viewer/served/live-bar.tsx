import { plural } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import { liveRunOf, type LiveContext } from '../../src/html/live'
import type { ViewerState } from '../../src/html/served'
import { formatTime } from '../parts/wording'
import { linkTo } from '../route'

interface LiveBarProps {
  live: LiveContext
  state: ViewerState
  children: ComponentChildren
}

/** Which live calls the page is about. New ones wait to be asked for, so that nothing moves under a labeller. */
export function LiveBar({ live, state, children }: LiveBarProps): VNode {
  const { folder, calls, from, to, page, hasOlder, stamp, gaps } = live
  return (
    <>
      <div class="run-bar">
        <b>{state.project}</b>
        <span>
          {plural(calls, 'live call')} in <span class="code">{folder}</span>
        </span>
        <span>
          {formatTime(from)} to {formatTime(to)}
        </span>
        {children}
        {hasOlder && <a href={linkTo({ run: liveRunOf(page + 1) })}>Older calls</a>}
        {page > 1 && <a href={linkTo({ run: liveRunOf(page - 1) })}>Newer calls</a>}
        {page === 1 && state.live && state.live !== stamp && (
          <button type="button" class="newer quiet" onClick={() => location.reload()}>
            Load the new calls
          </button>
        )}
      </div>
      {gaps.length > 0 && <p class="notice interrupted">{gaps.join(' ')}</p>}
    </>
  )
}
