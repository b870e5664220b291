import { LiveRuns } from './live-runs'
import { OpenRuns } from './open-runs'
import { Readers } from './readers'
import { Reviews } from './reviews'
import { RunStarts } from './run-starts'
import { Summaries } from './summaries'

/** A project's stored runs at three depths, from the cheapest to read to the dearest. */
export interface Viewed {
  root: string
  starts: RunStarts
  summaries: Summaries
  open: OpenRuns
  reviews: Reviews
  live: LiveRuns
}

export function viewOf(root: string, labeller?: string, liveFolder?: string): Viewed {
  const readers = new Readers(root)
  const [starts, summaries] = [new RunStarts(root), new Summaries(readers)]
  const live = new LiveRuns(root, liveFolder)
  const reviews = new Reviews(readers, labeller, live)
  return {
    root,
    starts,
    summaries,
    open: new OpenRuns(readers, summaries, reviews.store, live),
    reviews,
    live,
  }
}
