import type { Json } from '../../base/values/json'

export const SPAN_STATUSES = ['unset', 'ok', 'error'] as const

/** A finished span as plain data. Times are milliseconds, and points in time count from 1970. */
export interface SpanRecord {
  traceId: string
  id: string
  parentId?: string
  name: string
  /** The library that made it, and OpenTelemetry's number for its kind. */
  scope: string
  kind: number
  startMs: number
  durationMs: number
  status: (typeof SPAN_STATUSES)[number]
  statusMessage?: string
  attributes: Record<string, Json>
  events?: { name: string; timeMs: number; attributes: Record<string, Json> }[]
  links?: { traceId: string; spanId: string }[]
}

export interface SpanNode extends SpanRecord {
  /** Absent for a span directly under the task. */
  parent?: SpanNode
  children: SpanNode[]
}

/** Every span in start order, linked to its parent and children. */
export function toSpanTree(records: readonly SpanRecord[]): SpanNode[] {
  const nodes = records.map((record): SpanNode => ({ ...record, children: [] }))
  const byId = new Map<string | undefined, SpanNode>(nodes.map((node) => [node.id, node]))
  for (const node of nodes) {
    const parent = byId.get(node.parentId)
    parent?.children.push(node)
    // Not enumerable, so that a span can still be printed as JSON.
    Object.defineProperty(node, 'parent', { value: parent })
  }
  return nodes
}

/** `stopAt` names spans that are listed, but not looked past. */
export function descendantsOf(node: SpanNode, stopAt?: (node: SpanNode) => boolean): SpanNode[] {
  return node.children.flatMap((child) =>
    stopAt?.(child) ? [child] : [child, ...descendantsOf(child, stopAt)],
  )
}

export function ancestorsOf({ parent }: SpanNode, stopAt?: (node: SpanNode) => boolean): SpanNode[] {
  return parent ? [parent, ...(stopAt?.(parent) ? [] : ancestorsOf(parent, stopAt))] : []
}
