import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { RunListing } from '../../src/html/page-data'
import type { RunSource } from '../../src/html/source'
import { formatTime, Frame } from '../parts/frame'
import { adjust, linkTo, useRoute } from '../route'
import { RunPage } from '../run/run-page'
import { History } from './history'
import { useJson } from './use-json'

const POLL_MS = 1000

function sourceOf(id: string, against: string): RunSource {
  async function ask<Answer>(question: Record<string, string>): Promise<Answer> {
    const response = await fetch(`/api/run?${new URLSearchParams({ id, against, ...question }).toString()}`)
    if (!response.ok) throw new Error(await response.text())
    return (await response.json()) as Answer
  }
  return {
    overview: () => ask({}),
    rows: (query) => ask({ rows: JSON.stringify(query) }),
    case: (query) => ask({ case: JSON.stringify(query) }),
  }
}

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
  const revision = runs?.find((each) => each.id === id)?.revision
  const source = useMemo(() => id && sourceOf(id, route.against ?? ''), [id, route.against, revision])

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
  if (source && !isHistory) return <RunPage key={route.run} source={source} tools={tools} />
  return (
    <Frame tools={tools}>
      {isHistory && runs?.length ? (
        <History runs={runs} />
      ) : (
        <p class="empty soft">
          {listError ?? (runs?.length === 0 ? 'No runs yet. Start one with: npx evals run' : 'Loading…')}
        </p>
      )}
    </Frame>
  )
}
