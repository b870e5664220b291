import type { VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { LIVE_RUN, livePageOf } from '../../src/html/live'
import { Frame } from '../parts/frame'
import { PendingPage } from '../pending/pending-page'
import { ReviewPage } from '../review/review-page'
import { adjust, linkTo, useRoute } from '../route'
import { History } from './history'
import { ServedRun } from './served-run'
import './served.css'
import { useViewerState } from './use-viewer-state'

/**
 * `evals view`. Opened with no run, it follows the latest. The address always names the run on show,
 * so a bookmark keeps its result, and following is a state of the tab alone.
 */
export function Served(): VNode {
  const route = useRoute()
  const isHistory = route.view === 'history'
  /** The run that following put in the address, and until the address has changed, the one before it. */
  const followed = useRef<(string | undefined)[]>([])
  // A new run must not take the outputs away from someone who is labelling them.
  const isReview = route.view === 'review'
  const isGoldens = route.view === 'goldens'
  const isFollowing =
    !isHistory && !isGoldens && (!route.run || (!isReview && followed.current.includes(route.run)))
  followed.current = isFollowing
    ? followed.current.slice(Math.max(0, followed.current.indexOf(route.run)))
    : []
  const pinned = isFollowing ? undefined : route.run

  const restMs = useRef(0)
  const { state, about, error, reconnections } = useViewerState(pinned, route.against, () => restMs.current)
  const run = about === pinned ? state?.run : undefined
  useEffect(() => {
    if (!isFollowing || !run || run.id === route.run) return
    followed.current = [route.run, run.id]
    adjust({ run: run.id })
  }, [isFollowing, run?.id, route.run])

  const tabs = (
    <nav class="segments small" aria-label="Runs">
      <a href={linkTo({})} aria-current={isFollowing}>
        Latest
      </a>
      <a href={linkTo({ view: 'history' })} aria-current={isHistory}>
        History
      </a>
      {state?.live && (
        <a href={linkTo({ run: LIVE_RUN })} aria-current={!!livePageOf(route.run)}>
          Live
        </a>
      )}
      <a href={linkTo({ view: 'goldens' })} aria-current={isGoldens}>
        Goldens
      </a>
    </nav>
  )
  const offline = (
    <p class="notice interrupted" role="status">
      {state && error}
    </p>
  )
  if (isGoldens) return <PendingPage {...{ reconnections, tabs }} notice={offline} />
  if (isReview && route.run && route.evaluation) {
    const place = { run: route.run, evaluation: route.evaluation }
    return <ReviewPage key={JSON.stringify(place)} {...{ place, reconnections }} notice={offline} />
  }
  if (state && run && !isHistory) {
    return (
      <ServedRun
        key={`${pinned} ${route.against}`}
        wanted={{ run: run.id, against: route.against, revision: `${run.revision} ${reconnections}` }}
        {...{ state, isFollowing, tabs, offline, restMs }}
      />
    )
  }
  const isEmpty = state && !state.latest && !pinned
  return (
    <Frame tools={tabs}>
      {offline}
      {state && isHistory && !isEmpty ? (
        <History project={state.project} revision={`${state.listRevision} ${reconnections}`} />
      ) : (
        <main class="empty soft">
          <h1 class="soft">
            {error ??
              (isEmpty ? `${state.project} has no runs yet. Start one with: npx evals run` : 'Loading…')}
          </h1>
        </main>
      )}
    </Frame>
  )
}
