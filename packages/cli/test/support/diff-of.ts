import { compareRuns } from '../../src/store/compare-runs'
import { openSides } from '../../src/store/sides'

/** The report behind `evals diff` of two files of a project. It rejects where the command refuses. */
export async function diffOf({ root, at }, before: string, after: string) {
  return compareRuns(...(await openSides(root, at(before), at(after))))
}
