import type { Report } from '@evals/core'
import { writeJson } from './json'
import type { Reporter } from './reporter'

const DIFF_FORMAT_VERSION = 1
/** Diff, evaluations, one evaluation, its cases, one list of them. */
const CHANGE_DEPTH = 5

export function diffReporter(): Reporter {
  return {
    onFinish(report, context) {
      writeJson(toDiff(report), CHANGE_DEPTH, (text) => context.write(text))
      context.write('\n')
    },
  }
}

function toDiff({ status, gate, evaluations, filtered, sample, changed }: Report): object {
  const noCases = { worse: [], better: [], added: [], removed: [], edited: [] }
  return {
    formatVersion: DIFF_FORMAT_VERSION,
    // An error or a missed threshold must not read as "unchanged".
    verdict: status === 'passed' ? (gate?.verdict ?? 'unchanged') : 'regressed',
    status,
    filtered,
    sample,
    changed,
    baseline: gate?.baseline,
    against: gate?.against,
    singleRuns: gate?.singleRuns,
    evaluations: [
      ...evaluations.map(({ file, name, comparison, problems }) => ({
        file,
        name,
        checks: comparison?.checks ?? [],
        cases: comparison?.cases ?? noCases,
        problems,
        notes: comparison?.notes,
      })),
      ...(gate?.missing ?? []).map(({ file, name, cases }) => ({
        file,
        name,
        missing: true,
        checks: [],
        cases: { ...noCases, removed: cases },
      })),
    ],
  }
}
