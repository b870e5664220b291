import { useEffect, useState } from 'preact/hooks'
import type { LabelReply, LabelRequest, ReviewPlace, ReviewQueue } from '../../src/html/review'
import { ask, send } from '../served/ask'
import { useWork } from './use-work'

/** What was done with one output. With no `label` it was skipped. */
export interface Step extends Partial<LabelReply> {
  item: NonNullable<ReviewQueue['next']>
  label?: 'pass' | 'fail'
  note: string
}

interface Queue {
  queue: ReviewQueue | undefined
  error: string | undefined
  last: Step | undefined
  note: string
  setNote: (note: string) => void
  answer: (label?: Step['label']) => void
  undo: () => void
  /** Goes back to the first output that has no label. */
  restart: () => void
}

/** The page moves on only when the server has stored the answer. */
export function useQueue(place: ReviewPlace, reconnections: number): Queue {
  const [state, setState] = useState<{ queue?: ReviewQueue; steps: Step[]; note: string }>({
    steps: [],
    note: '',
  })
  const { queue, steps, note } = state
  const { attempt, error } = useWork()
  const show = async (from: number, done: Step[], draft = ''): Promise<void> =>
    setState({ queue: await ask<ReviewQueue>('review', { ...place, from }), steps: done, note: draft })
  const store = ({ item, note }: Step, label: LabelRequest['label']): Promise<LabelReply> =>
    send('label', { ...place, output: item.id, label, note, blind: true } satisfies LabelRequest)
  const restart = (): void => attempt(() => show(0, steps))
  useEffect(() => void (queue || restart()), [reconnections])

  const last = steps.at(-1)
  return {
    ...{ queue, error, last, note, restart },
    setNote: (draft) => setState((old) => ({ ...old, note: draft })),
    answer: (label) =>
      attempt(async () => {
        if (!queue?.next) return
        const step = { item: queue.next, label, note }
        const reply = label && (await store(step, label))
        await show(step.item.position + 1, [...steps, { ...step, ...reply }])
      }),
    undo: () =>
      attempt(async () => {
        if (!last) return
        if (last.label) await store({ ...last, note: '' }, null)
        await show(last.item.position, steps.slice(0, -1), last.note)
      }),
  }
}
