import type { Json, Media } from '@evals/core'

// What the viewer's server and its page say to each other about goldens that await review.

export interface PendingGolden {
  id: string
  name?: string
  conversation: boolean
  input: Json
  /** As it is stored, which for a structured value is its JSON. */
  expected: string
  output?: Json
  context?: string[]
  sourceFile?: string
  comments?: string
  media?: Record<string, Media>
}

export interface Pending {
  /** Those that have any. */
  datasets: { id: string; count: number }[]
  dataset?: string
  next?: PendingGolden
}

export interface PendingRequest {
  dataset: string
  golden: string
  decision: 'approve' | 'reject' | 'undo'
  /** Only if the person changed it. */
  expected?: string
}
