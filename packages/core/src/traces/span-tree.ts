import type { SpanRecord } from './span-record'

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
