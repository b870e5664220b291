import type { SpanRecord } from '@evals/core'
import type { VNode } from 'preact'
import { formatDuration } from '../../src/text/numbers'
import { Value } from '../parts/value'

/** Each span below its parent, with its depth. */
function inTreeOrder(spans: readonly SpanRecord[]): [SpanRecord, number][] {
  const children = new Map<string | undefined, SpanRecord[]>(spans.map(({ id }) => [id, []]))
  const roots = spans.filter((span) => !children.get(span.parentId)?.push(span))
  const visit = (span: SpanRecord, depth: number): [SpanRecord, number][] => [
    [span, depth],
    ...(children.get(span.id) ?? []).flatMap((child) => visit(child, depth + 1)),
  ]
  return roots.flatMap((root) => visit(root, 0))
}

export function Waterfall({ spans }: { spans: SpanRecord[] }): VNode {
  const start = spans.reduce((first, { startMs }) => Math.min(first, startMs), Infinity)
  const length =
    spans.reduce((last, { startMs, durationMs }) => Math.max(last, startMs + durationMs - start), 0) || 1
  const share = (milliseconds: number): string => `${(milliseconds / length) * 100}%`
  return (
    <div class="waterfall">
      {inTreeOrder(spans).map(([{ name, startMs, durationMs, status, statusMessage, attributes }, depth]) => (
        <details>
          <summary>
            <span class="name" style={{ paddingLeft: `${Math.min(depth, 8) * 14}px` }} title={name}>
              {name}
            </span>
            <span class="track">
              <span class={status} style={{ left: share(startMs - start), width: share(durationMs) }} />
            </span>
            <span class="soft">{status === 'error' ? 'error' : formatDuration(durationMs)}</span>
          </summary>
          <Value value={statusMessage ? { error: statusMessage, ...attributes } : attributes} />
        </details>
      ))}
    </div>
  )
}
