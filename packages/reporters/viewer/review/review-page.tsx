import { groupDigits, plural } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { ReviewItem, ReviewPlace, ReviewQueue } from '../../src/html/review'
import { withoutColours } from '../../src/html/value-text'
import { Failure } from '../parts/error-box'
import { Frame, useTitle } from '../parts/frame'
import { Badge, Mark } from '../parts/marks'
import { Question } from '../parts/question'
import { Section } from '../parts/section'
import { Value } from '../parts/value'
import { linkInRun } from '../route'
import { Answers, NoteField } from './controls'
import { GoldenForm } from './golden-form'
import './review.css'
import { useQueue, type Step } from './use-queue'
import { useShortcuts } from './use-shortcuts'

interface ReviewPageProps {
  place: ReviewPlace
  reconnections: number
  notice: ComponentChildren
}

/** One output at a time, in random order. What the evaluators said of it is shown only once it has an answer. */
export function ReviewPage({ place, reconnections, notice }: ReviewPageProps): VNode {
  const { queue, error, last, note, setNote, answer, undo, restart } = useQueue(place, reconnections)
  const item = queue?.next
  const field = useRef<HTMLTextAreaElement>(null)
  const [golden, setGolden] = useState<{ of: string; outcome?: string }>()
  const ownGolden = golden?.of === item?.id ? golden : undefined
  const isEditing = !!ownGolden && !ownGolden.outcome
  const whenFree = (action: () => void): (() => void) | false => !!item && !isEditing && action
  const keys = {
    p: whenFree(() => answer('pass')),
    f: whenFree(() => answer('fail')),
    s: whenFree(() => answer()),
    u: !!last && !isEditing && undo,
    n: whenFree(() => field.current?.focus()),
    g: whenFree(() => setGolden(item ? { of: item.id } : undefined)),
  }
  useShortcuts(keys)
  useLayoutEffect(() => scrollTo(0, 0), [item?.id])
  useTitle(`Review: ${queue?.name ?? 'evals'}`)

  const back = linkInRun({ evaluation: place.evaluation })
  const breadcrumbs = (
    <>
      <a href={back}>{queue?.name ?? 'Run'}</a>
      <span aria-current="page">Review</span>
    </>
  )
  return (
    <Frame breadcrumbs={breadcrumbs}>
      {notice}
      <main class="review">
        <header>
          <h1>Is this output good?</h1>
          {queue && <Progress {...queue} />}
        </header>
        {item ? <Subject key={item.id} {...item} /> : queue && <End {...{ queue, back, restart }} />}
        <div class="card answering">
          <Failure message={error} />
          <p class="notice passed" role="status">
            {ownGolden?.outcome}
          </p>
          {queue && item && isEditing ? (
            <GoldenForm
              {...{ place, item }}
              dataset={queue.dataset}
              close={(outcome) => setGolden(outcome ? { of: item.id, outcome } : undefined)}
            />
          ) : (
            <>
              {item && <NoteField {...{ field, note, setNote }} />}
              <Answers keys={keys} />
            </>
          )}
        </div>
        <div class="last-answer" role="status">
          {last && <LastAnswer {...last} />}
        </div>
      </main>
    </Frame>
  )
}

/** The figure itself is not shown here, or people would stop when they liked it. */
function Progress({ done, total, sampled, needed, by }: ReviewQueue): VNode {
  const isShort = sampled < needed
  return (
    <>
      <p class="count">
        <b>
          {groupDigits(done)} of {groupDigits(total)} labelled
        </b>{' '}
        <span class="soft">You are {by}</span>
      </p>
      <progress aria-label="Progress" value={isShort ? sampled : done} max={isShort ? needed : total} />
      <p class="soft">
        {isShort
          ? `A corrected pass rate needs ${groupDigits(needed)} labels in this random order, and has ${groupDigits(sampled)}.${done >= needed ? ' It can do without only one in ten: reload to see those that you skipped.' : ''}`
          : 'That is enough for a corrected pass rate. More labels narrow its interval.'}
      </p>
    </>
  )
}

function Subject({ name, input, expected, output, retrieval, media, conversation }: ReviewItem): VNode {
  return (
    <article class="card subject">
      <h2 class="soft">{name}</h2>
      <Question {...{ input, expected, media, conversation }} />
      {retrieval && (
        <details>
          <summary>{plural(retrieval.length, 'retrieved chunk')}</summary>
          {retrieval.map((chunk) => (
            <Value value={chunk} />
          ))}
        </details>
      )}
      <Section title={conversation ? 'Conversation' : 'Output'}>
        <Value value={output} media={media} />
      </Section>
    </article>
  )
}

function LastAnswer({ item, label, verdicts = [] }: Step): VNode {
  const isAgreed = verdicts.every(({ pass }) => pass) === (label === 'pass')
  return (
    <>
      <p>
        Before this, you {label ? `${label}ed` : 'skipped'} <b>{item.name}</b>.{' '}
        {verdicts.length > 0 && (
          <Badge status={isAgreed ? 'passed' : 'worse'} label={isAgreed ? 'agreed' : 'disagreed'} />
        )}
      </p>
      {verdicts.map(({ result, pass, reason }) => (
        <p class="soft">
          <Mark status={pass ? 'passed' : 'failed'} /> {result}
          {reason && `: ${withoutColours(reason)}`}
        </p>
      ))}
    </>
  )
}

function End({
  queue: { done, total },
  back,
  restart,
}: {
  queue: ReviewQueue
  back: string
  restart: () => void
}): VNode {
  return (
    <div class="card subject">
      <h2>
        {done < total
          ? `That was the last. You skipped ${groupDigits(total - done)}.`
          : 'Every output has a label.'}
      </h2>
      <div class="answers">
        <a class="button" href={back}>
          See the results
        </a>
        {done < total && (
          <button type="button" onClick={restart}>
            Go through those again
          </button>
        )}
      </div>
    </div>
  )
}
