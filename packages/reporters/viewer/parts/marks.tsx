import type { VNode } from 'preact'
import { capitalized } from './wording'

const MARKS: Record<string, string> = {
  passed: '✓',
  failed: '✕',
  unchecked: '?',
  errored: '!',
  error: '!',
  blamed: '↓',
  scored: '•',
}

export function Badge({
  status,
  label = status,
  meaning,
}: {
  status: string
  label?: string
  meaning?: string
}): VNode {
  return (
    <span class={`badge ${status}`} title={meaning}>
      {capitalized(label)}
    </span>
  )
}

/** A shape as well as a colour. */
export function Mark({ status, label = status }: { status: string | undefined; label?: string }): VNode {
  return (
    <span class={`mark ${status ?? 'absent'}`} role="img" aria-label={label ?? 'no verdict'} title={label}>
      {MARKS[status ?? ''] ?? '–'}
    </span>
  )
}
