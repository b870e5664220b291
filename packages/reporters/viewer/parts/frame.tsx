import type { ComponentChildren, VNode } from 'preact'
import { linkInRun } from '../route'
import { ThemeSwitch } from './theme'

/** Between facts. A line may break after it, and not before. */
export const DOT = '\u00a0\u00a0·  '

const MARKS: Record<string, string> = {
  passed: '✓',
  failed: '✕',
  unchecked: '?',
  errored: '!',
  error: '!',
  blamed: '↓',
  scored: '•',
}

export function capitalized(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase())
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

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
}

export function Frame({
  breadcrumbs,
  tools,
  children,
}: {
  breadcrumbs?: ComponentChildren
  tools?: ComponentChildren
  children: ComponentChildren
}): VNode {
  return (
    <>
      <header class="top">
        <nav aria-label="Where you are">
          <a class="brand" href={linkInRun({})}>
            evals
          </a>
          {breadcrumbs}
        </nav>
        {tools}
        <ThemeSwitch />
      </header>
      {children}
    </>
  )
}
