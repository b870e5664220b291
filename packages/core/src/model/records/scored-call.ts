import type { Json } from '../../base/values/json'
import type { EvaluatorSource } from './report'
import type { TrialResult } from './trial-result'

/** Of a line in the file sink's folder. */
export const LIVE_FORMAT_VERSION = 1

/** Where `fileSink()` writes and `evals view` looks, unless told otherwise. */
export const LIVE_FOLDER = '.evals/live'

/** Why a sampled call was not scored. Each completes "Dropped because …". */
export const DROP_REASONS = {
  busy: 'too much was waiting to be scored',
  cancelled: 'the caller cancelled the stream',
  unread: 'the result was not read to its end',
  unfinished: 'the call did not end in 10 minutes',
  tooLarge: 'the input or output was too large',
} as const

export type DropReason = keyof typeof DROP_REASONS

/** One live call and its results, as plain JSON with secrets masked. */
export interface ScoredCall extends Omit<TrialResult, 'trial'> {
  id: string
  /** The monitor's. */
  name: string
  startedAt: string
  sampleRate: number
  input?: Json
  /** The span that the call was made in, if the app traces. */
  traceId?: string
  spanId?: string
  evaluators: Record<string, EvaluatorSource>
  /** The sampled calls that never reached the sink since the last that did. `unsaved` are those that it refused. */
  lost?: Partial<Record<DropReason | 'unsaved', number>>
}
