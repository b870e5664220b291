import { groupDigits, plural, sum } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { RunList, RunSummary } from '../../src/html/served'
import { originNotes } from '../../src/origin-notes'
import { useTitle } from '../parts/frame'
import { Badge } from '../parts/marks'
import { formatTime } from '../parts/wording'
import { keyOf, linkTo } from '../route'
import { useAnswer } from '../use-answer'
import { ask, STOPPED } from './ask'
import { EvaluationHistoryCard } from './evaluation-history'
import { Commit, Notes } from './source-label'

const FIRST_LIMIT = 50
const AGAIN_MS = 500

export function History({ project, revision }: { project: string; revision: string }): VNode {
  const [limit, setLimit] = useState(FIRST_LIMIT)
  const [round, setRound] = useState(0)
  const { value, error } = useAnswer(() => ask<RunList>('runs', { limit }), [revision, limit, round])
  useTitle(`${project}: history`)
  useEffect(() => {
    if (!value?.unread && !value?.runs.some(({ status }) => status === 'running')) return
    const timer = setTimeout(() => setRound(round + 1), AGAIN_MS)
    return () => clearTimeout(timer)
  }, [value])

  const { runs = [], histories = [], total = 0, unread = 0 } = value ?? {}
  const showMore = (): void => setLimit(limit * 5)
  return (
    <main class="page history">
      <h1>History of {project}</h1>
      <p class="notice" role="status">
        {error && (error !== STOPPED || !value)
          ? error
          : !value
            ? 'Loading…'
            : unread > 0 && `Reading ${plural(unread, 'more run')}. Until then, they are missing here.`}
      </p>
      <div class="histories">
        {histories
          .toSorted((a, b) => Math.sign(b.falls.length) - Math.sign(a.falls.length))
          .map((history) => (
            <EvaluationHistoryCard key={keyOf(history)} history={history} showMore={showMore} />
          ))}
      </div>
      {runs.length > 0 && (
        <>
          <h2>
            Runs <span class="soft">{groupDigits(total)}</span>
          </h2>
          <ol class="card flush">
            {savesFolded(runs).map(([run, ...saves]) => (
              <li key={run.id}>
                <RunRow run={run} />
                {saves.length > 0 && (
                  <details class="saves">
                    <summary class="soft">{plural(saves.length, 'earlier save')}</summary>
                    {saves.map((save) => (
                      <RunRow key={save.id} run={save} />
                    ))}
                  </details>
                )}
              </li>
            ))}
          </ol>
        </>
      )}
      {runs.length < total - unread && (
        <p class="soft">
          The latest {groupDigits(runs.length)} of {plural(total, 'run')}.{' '}
          <button type="button" onClick={showMore}>
            Show more
          </button>
        </p>
      )}
    </main>
  )
}

/** Saves in a row on one commit go under the last of them. */
function savesFolded(runs: readonly RunSummary[]): [RunSummary, ...RunSummary[]][] {
  const groups: [RunSummary, ...RunSummary[]][] = []
  for (const run of runs) {
    const group = groups.at(-1)
    if (group && run.origin?.watch && group[0].origin?.watch && run.commit === group[0].commit)
      group.push(run)
    else groups.push([run])
  }
  return groups
}

function RunRow({ run }: { run: RunSummary }): VNode {
  const { id, startedAt, commit, origin, status, problem, evaluations } = run
  const total = (field: 'runs' | 'passed' | 'errored'): number => sum(evaluations.map((each) => each[field]))
  const name = evaluations.length === 1 ? evaluations[0]?.name : plural(evaluations.length, 'evaluation')
  const errors = total('errored') > 0 ? `, ${groupDigits(total('errored'))} errored` : ''
  return (
    <div class="stored-run">
      <Badge status={problem ? 'error' : status} label={status} />
      <a href={linkTo({ run: id })}>{problem ? id : formatTime(startedAt)}</a>
      <span class="about">
        <Commit {...origin} commit={commit} />
        <Notes notes={originNotes(origin)} files={origin?.uncommitted?.files} />
        <span class="soft">
          {problem ??
            `${origin?.watch ? 'This save ran ' : ''}${name}: ${groupDigits(total('passed'))} of ${groupDigits(total('runs'))} passed${errors}`}
        </span>
      </span>
      {!problem && <a href={linkTo({ run: id, against: 'previous' })}>Compare with previous</a>}
    </div>
  )
}
