import { useEffect, useState } from 'preact/hooks'
import type { Pending, PendingGolden, PendingRequest } from '../../src/html/pending'
import { useWork } from '../review/use-work'
import { ask, send } from '../served/ask'

interface Step {
  golden: PendingGolden
  decision: 'approve' | 'reject' | 'skip'
}

interface PendingQueue {
  pending: Pending | undefined
  error: string | undefined
  last: Step | undefined
  /** The expected value, as the person has it now. */
  expected: string
  setExpected: (text: string) => void
  decide: (decision: Step['decision']) => void
  undo: () => void
  open: (dataset: string) => void
}

/** The page moves on only when the server has stored the decision. */
export function usePending(reconnections: number): PendingQueue {
  const [state, setState] = useState<{ pending?: Pending; steps: Step[]; edited?: string }>({ steps: [] })
  const { pending, steps, edited } = state
  const { dataset = '', next } = pending ?? {}
  const { attempt, error } = useWork()
  async function show(wanted: string | undefined, done: Step[], id?: string): Promise<void> {
    const skipped = done.filter(({ decision }) => decision === 'skip').length
    setState({ pending: await ask<Pending>('pending', { dataset: wanted, skipped, id }), steps: done })
  }
  const store = (
    { id }: PendingGolden,
    decision: PendingRequest['decision'],
    expected?: string,
  ): Promise<unknown> => send('pending', { dataset, golden: id, decision, expected } satisfies PendingRequest)
  useEffect(() => void (pending || attempt(() => show(undefined, []))), [reconnections])

  const last = steps.at(-1)
  return {
    ...{ pending, error, last },
    expected: edited ?? next?.expected ?? '',
    setExpected: (text) => setState((old) => ({ ...old, edited: text })),
    open: (wanted) => attempt(() => show(wanted, [])),
    decide: (decision) =>
      attempt(async () => {
        if (!next) return
        if (decision !== 'skip') await store(next, decision, edited)
        await show(dataset, [...steps, { golden: next, decision }])
      }),
    undo: () =>
      attempt(async () => {
        if (!last) return
        if (last.decision !== 'skip') await store(last.golden, 'undo')
        await show(dataset, steps.slice(0, -1), last.golden.id)
      }),
  }
}
