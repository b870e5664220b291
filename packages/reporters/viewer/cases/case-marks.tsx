import type { VNode } from 'preact'
import { CASE_MARKS } from '../../src/account/cases'
import type { CaseEntry } from '../../src/html/source'
import { Badge, Mark } from '../parts/marks'

/** It passed its assertions, or has none, and still made the run red. */
export function isBlamed({ state, causes }: CaseEntry): boolean {
  return causes.length > 0 && (state === 'passed' || state === 'scored')
}

export function StateMark({ entry, of }: { entry: CaseEntry | undefined; of?: string }): VNode {
  const status = entry && (isBlamed(entry) ? 'blamed' : entry.state)
  const words = status === 'blamed' ? 'counts against the run' : (status ?? 'not run')
  return <Mark status={status} label={of ? `${of}: ${words}` : words} />
}

export function Marks({ entry }: { entry: CaseEntry }): VNode {
  return (
    <>
      {entry.marks.map((mark) => (
        <Badge status={mark} {...CASE_MARKS[mark]} />
      ))}
    </>
  )
}
