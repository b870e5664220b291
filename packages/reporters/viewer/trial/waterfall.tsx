import type { SpanRecord } from '@evals/core'
import { isEmpty } from '@evals/core/portable'
import type { VNode } from 'preact'
import { textOf } from '../../src/html/value-text'
import { formatDuration } from '../../src/text/numbers'
import { ErrorBox } from '../parts/error-box'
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
      {inTreeOrder(spans).map(([span, depth]) => {
        const { name, startMs, durationMs, status, statusMessage, attributes, events = [] } = span
        const hasFailed = status === 'error' || events.some((event) => event.name === 'exception')
        return (
          <details open={hasFailed}>
            <summary>
              <span class="name" style={{ paddingLeft: `${Math.min(depth, 8) * 14}px` }} title={name}>
                {name}
              </span>
              <span class="track">
                <span
                  class={hasFailed ? 'error' : undefined}
                  style={{ left: share(startMs - start), width: share(durationMs) }}
                />
              </span>
              <span class="soft">{formatDuration(durationMs)}</span>
            </summary>
            <div class="span-body">
              {status === 'error' && <p class="message">{statusMessage ?? 'It ended in an error.'}</p>}
              {events.map((event) => (
                <SpanEvent event={event} startMs={startMs} />
              ))}
              {(!isEmpty(attributes) || events.length === 0) && <Value value={attributes} />}
            </div>
          </details>
        )
      })}
    </div>
  )
}

function SpanEvent({
  event: { name, timeMs, attributes },
  startMs,
}: {
  event: NonNullable<SpanRecord['events']>[number]
  startMs: number
}): VNode {
  const when = `${name}, after ${formatDuration(Math.max(0, timeMs - startMs))}`
  const exception = (field: string): string => textOf(attributes[`exception.${field}`])
  if (name === 'exception')
    return (
      <ErrorBox
        error={{
          phase: when,
          name: exception('type'),
          message: exception('message'),
          stack: exception('stacktrace'),
        }}
      />
    )
  return (
    <div>
      <span class="soft">{when}</span>
      {!isEmpty(attributes) && <Value value={attributes} />}
    </div>
  )
}
