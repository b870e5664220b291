import type { Json } from '@evals/core'
import type { VNode } from 'preact'
import { textOf } from '../../src/html/value-text'
import { Badge } from '../parts/marks'
import { Value } from '../parts/value'

export function ToolCall({
  call,
}: {
  call: { name: string; failed?: boolean; inputParameters?: unknown }
}): VNode {
  const { name, failed, ...rest } = call
  return (
    <details class="tool-call">
      <summary>
        <b>{name}</b> {failed && <Badge status="failed" />}{' '}
        <span class="soft code">{textOf(call.inputParameters as Json, '').slice(0, 300)}</span>
      </summary>
      <Value value={rest as Json} />
    </details>
  )
}
