import type { EvaluationRef } from '@evals/core'
import { describeMove } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { CaseEntry, EvaluationOverview, RunSource } from '../../src/html/source'
import { Badge } from '../parts/marks'
import { keyOf, linkWith } from '../route'
import { useAnswer, useLast } from '../use-answer'
import { CaseBody } from './case-body'
import { isBlamed, Marks } from './case-marks'

/** What `evals view` adds at the foot of a case. `trial` is the open one's place in its `runs`. */
export type CasePanel = (open: { evaluation: EvaluationRef; id: string; trial: number }) => ComponentChildren

interface CaseViewProps {
  source: RunSource
  isRunning: boolean
  evaluation: EvaluationOverview
  id: string
  /** From 1, as the address has it. */
  trial: string | undefined
  panel: CasePanel | undefined
}

export function CaseView({ source, isRunning, evaluation, id, trial, panel }: CaseViewProps): VNode {
  const { file, name } = evaluation
  const key = keyOf(evaluation)
  const { value, error, isStale } = useAnswer(
    async () => ({ id, isRunning, detail: await source.case({ evaluation: key, id }) }),
    [source, id, isRunning],
  )
  // The case before stays for the moment that this one takes to come, unless it never will.
  const answer = error && value?.id !== id ? undefined : value
  const last = useLast(answer?.detail, answer?.id)
  const isWaiting = answer?.detail === null && answer.isRunning
  const detail = isWaiting ? last : answer?.detail
  const openTrial = Number(trial) > 0 ? Number(trial) - 1 : (detail?.entry.trial ?? 0)
  const title = detail?.entry.name ?? id
  const view = useRef<HTMLElement>(null)
  useLayoutEffect(() => view.current?.scrollTo(0, 0), [answer?.id])

  return (
    <article ref={view} class="card case-view" tabIndex={0} aria-label={title} aria-busy={isStale && !error}>
      <header>
        <h2>
          {title} {isWaiting ? <Badge status="waiting" /> : detail && <Badges entry={detail.entry} />}
        </h2>
        <a class="button" href={linkWith({ case: undefined })} title="Escape">
          Close
        </a>
      </header>
      <p class={error ? 'notice error' : 'notice'} role="status">
        {error ??
          (isWaiting
            ? `Waiting for this case to run${detail ? ' again. Below is its last result.' : '.'}`
            : detail === null
              ? 'This run does not have this case.'
              : detail && !detail.whole && 'It is marked skip, so it did not run.')}
      </p>
      {detail && <Reasons entry={detail.entry} evaluation={evaluation} showsCauses={!isRunning} />}
      {detail?.whole && (
        <CaseBody key={detail.entry.id} {...detail} whole={detail.whole} evaluation={key} trial={trial} />
      )}
      {answer && panel?.({ evaluation: { file, name }, id: answer.id, trial: openTrial })}
    </article>
  )
}

function Badges({ entry }: { entry: CaseEntry }): VNode {
  return (
    <>
      {isBlamed(entry) ? (
        <Badge status="blamed" label="counts against the run" />
      ) : (
        <Badge status={entry.state} />
      )}
      <Marks entry={entry} />
      {entry.tags?.map((tag) => (
        <span class="chip">{tag}</span>
      ))}
    </>
  )
}

/** How it moved, and what it did to the run if its own results do not tell. */
function Reasons({
  entry,
  evaluation,
  showsCauses,
}: {
  entry: CaseEntry
  evaluation: EvaluationOverview
  showsCauses: boolean
}): VNode {
  const { moves = [], causes, note } = entry
  return (
    <div class="reasons">
      {moves.map(({ isWorse, suspicion, ...move }) => (
        <p class={`change ${isWorse ? (suspicion === 'cleared' ? 'noise' : 'regressed') : 'improved'}`}>
          {move.check}: {describeMove(move)}
          {suspicion && ` (${suspicion === 'cleared' ? 'cleared by re-runs' : suspicion})`}
        </p>
      ))}
      {note && moves.length === 0 && <p class="change regressed">{note}</p>}
      {showsCauses &&
        isBlamed(entry) &&
        causes.map((cause) => <p class="soft">{evaluation.account.causes[cause]?.sentence}</p>)}
    </div>
  )
}
