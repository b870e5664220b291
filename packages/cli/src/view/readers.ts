import { missingRun, RunReader } from '../store/run-reader'
import { runIds } from '../store/runs'

/** One reader for each run, for as long as anything holds it, so that no run is in memory twice. */
export class Readers {
  readonly #readers = new Map<string, WeakRef<RunReader>>()

  constructor(readonly root: string) {}

  of(id: string): RunReader {
    const known = this.#readers.get(id)?.deref()
    if (known) return known
    // Only an id from the folder's own listing ever becomes a path.
    if (!runIds(this.root).includes(id)) throw missingRun(id)
    const reader = new RunReader(this.root, id)
    this.#readers.set(id, new WeakRef(reader))
    return reader
  }
}
