import { getOwn, setOwn } from '../base/values/records'
import type { TaskNotes } from '../observe/step'

type LiveNotes = TaskNotes & Required<Pick<TaskNotes, 'faults' | 'spans'>>

export const emptyNotes = (): LiveNotes => ({ metrics: {}, attributes: {}, faults: [], spans: [] })

/** What a monitored function does inside another is that one's work too. */
export function addNotes(outer: TaskNotes, inner: LiveNotes): void {
  for (const [name, value] of Object.entries(inner.metrics))
    setOwn(outer.metrics, name, (getOwn(outer.metrics, name) ?? 0) + value)
  for (const [name, value] of Object.entries(inner.attributes)) setOwn(outer.attributes, name, value)
  if (inner.toolCalls) outer.toolCalls = [...(outer.toolCalls ?? []), ...inner.toolCalls]
  if (inner.chunks) outer.chunks = [...(outer.chunks ?? []), ...inner.chunks]
  outer.faults = outer.faults?.concat(inner.faults)
  outer.spans = outer.spans?.concat(inner.spans)
}
