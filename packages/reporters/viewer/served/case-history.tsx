import type { EvaluationRef } from '@evals/core'
import { plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { CaseHistory, CaseStretch } from '../../src/html/served'
import { formatNumber } from '../../src/text/numbers'
import { Badge } from '../parts/marks'
import { Section } from '../parts/section'
import { Value } from '../parts/value'
import { keyOf, type Route } from '../route'
import { useAnswer } from '../use-answer'
import { ask } from './ask'
import { PointLink, Where } from './source-label'

interface PanelProps {
  run: string
  evaluation: EvaluationRef
  id: string
  revision: string
}

const FIRST_LIMIT = 20
/** It reads other runs, so it waits to be asked for. Then it stays open from one case to the next. */
let wasOpen = false

export function CaseHistoryPanel(props: PanelProps): VNode {
  const [isOpen, setOpen] = useState(wasOpen)
  const toggle = (
    <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen((wasOpen = !isOpen))}>
      {isOpen ? 'Hide other runs' : 'Show this case in other runs'}
    </button>
  )
  return (
    <Section title="History" tools={toggle}>
      {isOpen && <Stretches {...props} />}
    </Section>
  )
}

function Stretches({ run, evaluation, id, revision }: PanelProps): VNode {
  const [limit, setLimit] = useState(FIRST_LIMIT)
  const { file, name } = evaluation
  const { value, error } = useAnswer(
    async () => ({ id, ...(await ask<CaseHistory>('case-history', { run, file, name, id, limit })) }),
    [run, id, revision, limit],
  )
  const row = useRef<HTMLOListElement>(null)
  const { stretches = [], turn, earlier = 0 } = value?.id === id ? value : {}
  // It opens on the turn for the worse, or else on the latest.
  useLayoutEffect(() => {
    const item = row.current?.children[turn?.from ?? stretches.length - 1] as HTMLElement | undefined
    row.current?.scrollTo(item?.offsetLeft ?? 0, 0)
  }, [id, stretches.length])
  if (error || value?.id !== id) return <p class="soft">{error ?? 'Reading the other runs…'}</p>
  if (stretches.length === 0) return <p class="soft">No run has a result for it yet.</p>

  const link = { evaluation: keyOf(evaluation), case: id }
  const [before, after] = [stretches[turn?.from ?? -1], stretches[turn?.to ?? -1]]
  return (
    <div class="case-history">
      {turn && before && after && (
        <p class="finding regressed">
          {turn.score === undefined ? 'It stopped passing' : `Its ${turn.score} got worse`}{' '}
          <Where from={before.last} to={after.first} link={link} />.
          {after.isEdited && ' The case itself was edited then.'}
        </p>
      )}
      <ol ref={row} class="stretches" tabIndex={0} aria-label="Its results, oldest first">
        {stretches.map((stretch) => (
          <Stretch key={stretch.first.run} stretch={stretch} link={link} />
        ))}
      </ol>
      {earlier > 0 && (
        <button type="button" onClick={() => setLimit(limit * 5)}>
          Look further back ({plural(earlier, 'earlier run')})
        </button>
      )}
    </div>
  )
}

function Stretch({ stretch, link }: { stretch: CaseStretch; link: Route }): VNode {
  const { first, last, count, status, passed, trials, output, media, error, scores, isEdited } = stretch
  const facts = [
    count > 1 && `the same in ${count} runs`,
    trials > 1 && status !== 'scored' && `${passed} of ${trials} passed`,
    ...Object.entries(scores).map(([name, mean]) => `${name} ${formatNumber(mean)}`),
  ]
  return (
    <li>
      <p>
        <Badge status={status} /> {isEdited && <Badge status="edited" />}{' '}
        <PointLink point={first} to={link} />
        {count > 1 && (
          <>
            {' to '}
            <PointLink point={last} to={link} />
          </>
        )}
      </p>
      <p class="soft">{facts.filter(Boolean).join(' · ')}</p>
      {error && <p class="message">{error}</p>}
      {!(error && output === undefined) && <Value value={output} media={media} />}
    </li>
  )
}
