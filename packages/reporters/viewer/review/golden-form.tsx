import type { Json } from '@evals/core'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { GoldenReply, GoldenRequest, ReviewItem, ReviewPlace } from '../../src/html/review'
import { Failure } from '../parts/error-box'
import { send } from '../served/ask'
import { useWork } from './use-work'

interface GoldenFormProps {
  place: ReviewPlace
  item: ReviewItem
  dataset: string
  /** With what was done, unless it was cancelled. */
  close: (outcome?: string) => void
}

/** By the dataset that was offered, the one that was chosen in its place. */
const chosen = new Map<string, string>()

/** Makes a case a golden, with the expected value that the person writes. */
export function GoldenForm({ place, item, dataset: offered, close }: GoldenFormProps): VNode {
  const start = (item.expected === undefined && !item.conversation ? item.output : item.expected) ?? ''
  const isJson = typeof start !== 'string'
  const [text, setText] = useState(isJson ? JSON.stringify(start, null, 2) : start)
  const [dataset, setDataset] = useState(chosen.get(offered) ?? offered)
  const { attempt, error } = useWork()
  const field = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => field.current?.focus(), [])

  function save(event: Event): void {
    event.preventDefault()
    attempt(async () => {
      const request: GoldenRequest = {
        ...place,
        output: item.id,
        dataset,
        expected: isJson ? parse(text) : text,
      }
      const { outcome } = await send<GoldenReply>('golden', request)
      chosen.set(offered, dataset)
      close(outcome === 'added' ? `Added a golden to "${dataset}".` : `Updated the golden in "${dataset}".`)
    })
  }
  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation()
    if (event.key === 'Escape') close()
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) save(event)
  }
  return (
    <form class="golden-form" aria-label="Make a golden" onSubmit={save} onKeyDown={onKeyDown}>
      <label>
        {item.conversation ? 'Expected outcome' : `Expected output${isJson ? ', as JSON' : ''}`}
        <textarea
          ref={field}
          class={isJson ? 'code' : undefined}
          rows={5}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <label>
        Dataset of goldens
        <input value={dataset} required onInput={({ currentTarget }) => setDataset(currentTarget.value)} />
      </label>
      <Failure message={error} />
      <div class="answers">
        <button type="submit">
          Save golden <kbd aria-hidden="true">Ctrl+Enter</kbd>
        </button>
        <button type="button" onClick={() => close()}>
          Cancel <kbd aria-hidden="true">Esc</kbd>
        </button>
      </div>
    </form>
  )
}

function parse(text: string): Json {
  try {
    return JSON.parse(text) as Json
  } catch (error) {
    throw new Error(`The expected output is not JSON: ${(error as Error).message}`, { cause: error })
  }
}
