import type { VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { LabelRequest, ReviewItem, ReviewPlace, TrialLabels } from '../../src/html/review'
import { Failure } from '../parts/error-box'
import { Badge } from '../parts/marks'
import { Section } from '../parts/section'
import { ask, send } from '../served/ask'
import { useAnswer } from '../use-answer'
import { Answers, NoteField } from './controls'
import { GoldenForm } from './golden-form'
import { useShortcuts } from './use-shortcuts'
import { useWork } from './use-work'

interface LabelPanelProps extends ReviewPlace {
  /** The case, and which of its trials is open. */
  id: string
  trial: number
  revision: string
}

/** People's labels on the open case. One that is given here is in sight of the verdicts, so it is in no sample. */
export function LabelPanel({ run, evaluation, id, trial, revision }: LabelPanelProps): VNode | null {
  const [saves, setSaves] = useState(0)
  const about = JSON.stringify([run, evaluation, id, trial])
  const { value } = useAnswer(
    async () => ({ about, labels: await ask<TrialLabels | null>('labels', { run, evaluation, id, trial }) }),
    [about, revision, saves],
  )
  const labels = value?.about === about ? value.labels : null
  if (!labels?.item) return null
  return (
    <Section title="Labels">
      {labels.answers.map(({ by, label, note }) => (
        <p class="given-label">
          <Badge status={`${label}ed`} label={label} /> <b>{by}</b> <span class="soft">{note}</span>
        </p>
      ))}
      <Answering
        key={about}
        {...labels}
        item={labels.item}
        place={{ run, evaluation }}
        onSaved={() => setSaves(saves + 1)}
      />
    </Section>
  )
}

function Answering({
  place,
  item,
  dataset,
  by,
  answers,
  onSaved,
}: TrialLabels & { place: ReviewPlace; item: ReviewItem; onSaved: () => void }): VNode {
  const own = answers.find((answer) => answer.by === by)
  const [note, setNote] = useState(own?.note ?? '')
  const [golden, setGolden] = useState<{ outcome?: string }>()
  const field = useRef<HTMLTextAreaElement>(null)
  const { attempt, error } = useWork()
  const store = (label: LabelRequest['label']) => (): void =>
    attempt(async () => {
      // A stray key must not label a case out of sight.
      field.current?.closest('section')?.scrollIntoView({ block: 'nearest' })
      await send('label', { ...place, output: item.id, label, note, blind: false } satisfies LabelRequest)
      onSaved()
    })
  const isEditing = golden && !golden.outcome
  const keys = {
    p: store('pass'),
    f: store('fail'),
    u: own && store(null),
    n: (): void => field.current?.focus(),
    g: (): void => setGolden({}),
  }
  useShortcuts(isEditing ? {} : keys)
  if (isEditing)
    return (
      <GoldenForm
        {...{ place, item, dataset }}
        close={(outcome) => setGolden(outcome ? { outcome } : undefined)}
      />
    )
  return (
    <div class="answering">
      <Failure message={error} />
      <p class="notice passed" role="status">
        {golden?.outcome}
      </p>
      <NoteField {...{ field, note, setNote }} />
      <Answers keys={keys} />
    </div>
  )
}
