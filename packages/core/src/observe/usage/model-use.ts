import type { WireUsage } from '../../model/records/model-call'

/** What one request to a model took. */
export interface ModelUse extends WireUsage {
  model?: string
  url?: string
  /** As the price library gives it for the reply, or as its span states it. */
  cost?: number
  /** The library has had the whole reply, so a price by tokens alone would be a guess. */
  isPriced?: boolean
  /** When it began, and for a span when it ended. */
  startMs?: number
  endMs?: number
  replayed?: boolean
}

export function hasTokens({ inputTokens, outputTokens }: ModelUse): boolean {
  return (inputTokens ?? outputTokens) !== undefined
}

/** A reply names the snapshot, such as `gpt-4o-2024-08-06`, of the model that was asked for. */
export function undated(model: string): string {
  return model.replace(/-\d{4}-?\d\d-?\d\d$/, '')
}
