import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { PageData, RunListing } from '../../src/html/page-data'
import { formatTime, Frame } from '../parts/frame'
import { adjust, linkTo, useRoute } from '../route'
import { RunPage } from '../run/run-page'
import { History } from './history'
import { useJson } from './use-json'

const POLL_MS = 1000

/** `evals view`: with no run named, it follows the latest. */
export function Served(): VNode {
  const route = useRoute()
  const [tick, setTick] = useState(0)
  const { data: runs, error: listError } = useJson<RunListing[]>('/api/runs', tick)
  const hasAnswer = !!(runs ?? listError)
  useEffect(() => {
    const timer = setInterval(() => hasAnswer && !document.hidden && setTick(Date.now()), POLL_MS)
    return () => clearInterval(timer)
  }, [hasAnswer])

  const id = route.run ?? runs?.[0]?.id
  const isHistory = route.view === 'history'
  const query =
    id && !isHistory
      ? `/api/run?${new URLSearchParams({ id, against: route.against ?? '' }).toString()}`
      : undefined
  const { data, error = data ? undefined : listError } = useJson<PageData>(
    query,
    runs?.find((each) => each.id === id)?.revision,
  )

  const tools = (
    <>
      {!isHistory && runs && runs.length > 1 && (
        <select
          aria-label="Compare with"
          value={route.against ?? ''}
          onChange={({ currentTarget }) => adjust({ against: currentTarget.value })}
        >
          <option value="">Compare with…</option>
          {runs.map(
            (run) =>
              run.id !== id && (
                <option value={run.id}>
                  {[formatTime(run.startedAt), run.commit?.slice(0, 7), run.status]
                    .filter(Boolean)
                    .join(' · ')}
                </option>
              ),
          )}
        </select>
      )}
      <nav class="segments small" aria-label="Runs">
        <a href={linkTo({})} aria-current={!route.run && !isHistory}>
          {listError ? 'Offline' : 'Latest'}
        </a>
        <a href={linkTo({ view: 'history' })} aria-current={isHistory}>
          History
        </a>
      </nav>
    </>
  )
  if (data && query) return <RunPage data={data} tools={tools} />
  return (
    <Frame tools={tools}>
      {isHistory && runs?.length ? (
        <History runs={runs} />
      ) : (
        <p class="empty soft">
          {error ?? (runs?.length === 0 ? 'No runs yet. Start one with: npx evals run' : 'Loading…')}
        </p>
      )}
    </Frame>
  )
}
