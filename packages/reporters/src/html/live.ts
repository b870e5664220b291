// The calls that a monitor stored are shown as one more run.

/** The newest of them. Older ones are in `live-2`, `live-3` and so on. */
export const LIVE_RUN = 'live'

/** From 1. `undefined` for a stored run. */
export function livePageOf(run = ''): number | undefined {
  const match = /^live(?:-([1-9]\d{0,5}))?$/.exec(run)
  return match ? Number(match[1] ?? 1) : undefined
}

export const liveRunOf = (page: number): string => (page > 1 ? `${LIVE_RUN}-${page}` : LIVE_RUN)

export interface LiveContext {
  folder: string
  /** How the folder stood when it was read. */
  stamp: string
  page: number
  hasOlder: boolean
  calls: number
  from: string
  to: string
  /** What is missing from the figures, a sentence each. */
  gaps: string[]
}
