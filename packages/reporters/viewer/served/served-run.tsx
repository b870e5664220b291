import type { RefObject, VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { livePageOf } from '../../src/html/live'
import type { RunContext, RunHead, ServedOverview, ViewerState } from '../../src/html/served'
import type { RunOverview, RunSource } from '../../src/html/source'
import { originNotes } from '../../src/origin-notes'
import { Frame } from '../parts/frame'
import { formatTime } from '../parts/wording'
import { LabelPanel } from '../review/label-panel'
import { ReviewLink } from '../review/review-link'
import { go, keyOf, linkWith } from '../route'
import { RunPage } from '../run/run-page'
import { useAnswer } from '../use-answer'
import { ask, Refusal } from './ask'
import { CaseHistoryPanel } from './case-history'
import { LiveBar } from './live-bar'
import { RunBar } from './run-bar'
import { shortCommit } from './source-label'

interface ServedRunProps {
  wanted: { run: string; against: string | undefined; revision: string }
  state: ViewerState
  isFollowing: boolean
  tabs: VNode
  offline: VNode
  /** Set here to how long the server should be left alone. */
  restMs: RefObject<number>
}

/** A live run that is slow to sum up is asked for less often, which leaves the machine to the run. */
const REST_PER_MS_OF_WORK = 3

export function ServedRun({ wanted, state, isFollowing, tabs, offline, restMs }: ServedRunProps): VNode {
  const [context, setContext] = useState<RunContext>()
  const [overview, setOverview] = useState<RunOverview>()
  const [refused, setRefused] = useState<{ source: RunSource; message: string }>()
  const source = useMemo(
    (): RunSource => ({
      rows: (query) => ask('rows', { ...query, ...wanted }),
      case: (query) => ask('case', { ...query, ...wanted }),
      async overview() {
        const askedAt = performance.now()
        restMs.current = 0
        try {
          const answer = await ask<ServedOverview>('overview', {
            ...wanted,
            loadedAt: performance.timeOrigin,
          })
          if (answer.overview.running) restMs.current = (performance.now() - askedAt) * REST_PER_MS_OF_WORK
          setContext(answer.context)
          setOverview(answer.overview)
          return answer.overview
        } catch (error) {
          if (error instanceof Refusal) setRefused({ source: this, message: error.message })
          throw error
        }
      },
    }),
    [wanted.run, wanted.revision],
  )

  const isLive = !!livePageOf(wanted.run)
  const tools = (
    <>
      {!isLive && <ComparePicker {...wanted} revision={state.listRevision} />}
      {tabs}
    </>
  )
  if (refused?.source === source) {
    return (
      <Frame tools={tools}>
        {offline}
        <main class="page refusal">
          <h1>{wanted.against ? 'These runs cannot be compared' : 'This run cannot be shown'}</h1>
          <p role="alert">{refused.message}</p>
          <p class="soft">
            {state.project}, run {wanted.run}
          </p>
          {wanted.against && <a href={linkWith({ against: undefined })}>Show the run alone</a>}
        </main>
      </Frame>
    )
  }
  const notice = (
    <aside class="about-run" aria-label="This run">
      {context?.live && (
        <LiveBar live={context.live} state={state}>
          {overview && <ReviewLink run={overview} />}
        </LiveBar>
      )}
      {context && !isLive && (
        <RunBar {...{ context, state, isFollowing, wanted }}>
          {overview && <ReviewLink run={overview} />}
        </RunBar>
      )}
      {offline}
    </aside>
  )
  return (
    <RunPage
      {...{ source, tools, notice }}
      casePanel={(open) => (
        <>
          <LabelPanel {...wanted} {...open} evaluation={keyOf(open.evaluation)} />
          {!isLive && <CaseHistoryPanel {...open} run={wanted.run} revision={state.listRevision} />}
        </>
      )}
    />
  )
}

function ComparePicker({ run, against = '', revision }: ServedRunProps['wanted']): VNode | null {
  const { value: heads = [] } = useAnswer(() => ask<RunHead[]>('choices'), [revision])
  const others = heads.filter(({ id }) => id !== run)
  if (others.length === 0 && !against) return null
  const isListed = ['', 'previous', ...others.map(({ id }) => id)].includes(against)
  return (
    <select
      aria-label="Compare with"
      value={against}
      onChange={({ currentTarget }) => go({ against: currentTarget.value })}
    >
      <option value="">{against ? 'No comparison' : 'Compare with…'}</option>
      <option value="previous">The previous whole run</option>
      {!isListed && <option value={against}>{against}</option>}
      {others.map(({ id, startedAt, commit, origin }) => (
        <option key={id} value={id}>
          {[formatTime(startedAt), shortCommit(commit), ...originNotes(origin)].filter(Boolean).join(' · ')}
        </option>
      ))}
    </select>
  )
}
