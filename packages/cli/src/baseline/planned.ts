import path from 'node:path'
import { measureNames, type Measurements } from '@evals/core'
import { isFile } from '../config/project'
import type { Collection } from '../run/collect'

/** What a run is about to do, as the gate sees a run. */
export function measurePlan(collection: Collection): Measurements {
  const evaluations = collection.jobs.map(({ info, cases }) => ({ ...info, cases, notRun: 0 }))
  return measureNames({ ...collection, evaluations })
}

/** A filter hides a file that was moved just as it hides any other. */
export function isGoneFrom(root: string): (file: string) => boolean {
  return (file) => !isFile(path.join(root, file))
}
