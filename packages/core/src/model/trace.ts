import type { SpanRecord } from './records/span'

/** What an app did for one request, as its spans tell it. */
export interface Trace {
  id: string
  output?: unknown
  /** Why there is no output. */
  error?: string
  durationMs: number
  /** Unpacked at each call, since a large dataset could not hold them all. */
  spans(): SpanRecord[]
  /** Attributes, such as a header, with a secret that the input or output repeats. */
  secrets?: readonly (readonly [name: string, value: string])[]
}

/** The traces that show no input, and so give no case. */
export interface WithoutContent {
  count: number
  /** The first thousand: each one's id, and the name of its first span. */
  names: string[]
}
