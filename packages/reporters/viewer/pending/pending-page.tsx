import { groupDigits, plural } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { PendingGolden } from '../../src/html/pending'
import { Failure } from '../parts/error-box'
import { Frame, useTitle } from '../parts/frame'
import { Question } from '../parts/question'
import { Section, Tabs } from '../parts/section'
import { Value } from '../parts/value'
import { Answers } from '../review/controls'
import '../review/review.css'
import { useShortcuts } from '../review/use-shortcuts'
import { usePending } from './use-pending'

interface PendingPageProps {
  reconnections: number
  tabs: ComponentChildren
  notice: ComponentChildren
}

const DONE = { approve: 'Approved', reject: 'Rejected and deleted', skip: 'Skipped' }

/** Goldens that are not finalized, one at a time, each beside what it was written from. */
export function PendingPage({ reconnections, tabs, notice }: PendingPageProps): VNode {
  const { pending, error, last, expected, setExpected, decide, undo, open } = usePending(reconnections)
  const { datasets = [], dataset, next } = pending ?? {}
  const field = useRef<HTMLTextAreaElement>(null)
  const keys = {
    a: next && ((): void => decide('approve')),
    r: next && ((): void => decide('reject')),
    s: next && ((): void => decide('skip')),
    e: next && ((): void => field.current?.focus()),
    u: last && undo,
  }
  useShortcuts(keys)
  useLayoutEffect(() => scrollTo(0, 0), [next?.id])
  useTitle('Goldens to review')
  const left = datasets.find(({ id }) => id === dataset)?.count ?? 0
  const shown = dataset === undefined || left > 0 ? datasets : [{ id: dataset, count: 0 }, ...datasets]

  return (
    <Frame tools={tabs}>
      {notice}
      <main class="review">
        <header>
          <h1>Is this golden right?</h1>
          <Tabs
            label="Datasets"
            names={shown.map(({ id, count }) => `${id} (${groupDigits(count)})`)}
            chosen={shown.findIndex(({ id }) => id === dataset)}
            choose={(index) => open(shown[index]?.id ?? '')}
          />
          {pending && (
            <p class="count">
              <b>
                {dataset ? `${plural(left, 'golden')} to review in "${dataset}"` : 'No golden awaits review.'}
              </b>
            </p>
          )}
        </header>
        {next && <Subject key={next.id} {...next} />}
        <div class="card answering">
          <Failure message={error} />
          {next && (
            <div class="golden-form">
              <label>
                {next.conversation ? 'Expected outcome' : 'Expected output'} (E edits it, and Esc ends that)
                <textarea
                  ref={field}
                  rows={3}
                  aria-keyshortcuts="e"
                  value={expected}
                  onInput={({ currentTarget }) => setExpected(currentTarget.value)}
                  onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
                />
              </label>
            </div>
          )}
          <Answers keys={keys}>
            {dataset && !next && left > 0 && (
              <button type="button" onClick={() => open(dataset)}>
                Go through those that you skipped
              </button>
            )}
          </Answers>
        </div>
        <p class="last-answer soft" role="status">
          {last && `${DONE[last.decision]} ${last.golden.name ?? last.golden.id}.`}
        </p>
      </main>
    </Frame>
  )
}

function Subject({
  id,
  name,
  conversation,
  input,
  output,
  context,
  sourceFile,
  comments,
  media,
}: PendingGolden): VNode {
  return (
    <article class="card subject">
      <h2 class="soft">{name ?? id}</h2>
      <Question {...{ input, media, conversation }} />
      {context && (
        <Section title="Context" note={sourceFile}>
          {context.map((passage) => (
            <Value value={passage} media={media} />
          ))}
        </Section>
      )}
      {output !== undefined && (
        <Section title={conversation ? 'Conversation' : 'What the app answered'}>
          <Value value={output} media={media} />
        </Section>
      )}
      {comments && <p class="soft">{comments}</p>}
    </article>
  )
}
