import { addTo, evaluationKey, type EvaluationRef, type OutputSource } from '@evals/core'
import type { EvaluationHistory, EvaluationSummary, Fall, HistoryPoint, RunSummary } from '@evals/reporters'
import { lastingFall } from './lasting-fall'

// Lays an evaluation's runs out by the code that gave their outputs, and finds where it got worse.

/** With more errors than this, the trials that are left may not be typical. */
const MAX_ERRORED_SHARE = 0.2

interface Entry {
  run: RunSummary
  evaluation: EvaluationSummary
}

/** Each with its last `limit` points. `runs` is newest first, and so are the histories. */
export function historiesOf(runs: readonly RunSummary[], limit: number): EvaluationHistory[] {
  const entries = new Map<string, Entry[]>()
  for (const run of runs)
    for (const evaluation of run.evaluations)
      if (!evaluation.isPart) addTo(entries, evaluationKey(evaluation), { run, evaluation })
  return Array.from(entries.values(), (own) => {
    const { file, name } = (own[0] as Entry).evaluation
    const all = pointsOf(own)
    const points = all.slice(Math.max(0, all.length - limit))
    return { file, name, points, earlier: all.length - points.length, falls: fallsOf(all) }
  })
}

/** For one case. A run of only some cases would be a false jump in an average, but the one on show has a place here. */
export function timelineOf(runs: readonly RunSummary[], ref: EvaluationRef, shown: string): HistoryPoint[] {
  const entries = runs.flatMap((run) => {
    const evaluation = run.evaluations.find((each) => evaluationKey(each) === evaluationKey(ref))
    return evaluation && (!evaluation.isPart || run.id === shown) ? { run, evaluation } : []
  })
  const points = pointsOf(entries, shown)
  const lasting = new Set(withoutDrafts(points))
  return points.filter((point) => lasting.has(point) || point.run === shown)
}

function isEdited({ uncommitted }: OutputSource): boolean {
  return !!uncommitted?.count
}

/** Of all the saves on a commit, the last with edits and the last without stand for the others. */
function pointsOf(entries: readonly Entry[], kept?: string): HistoryPoint[] {
  const points: HistoryPoint[] = []
  const lastSaves = new Map<string, HistoryPoint>()
  for (const { run, evaluation } of inCommitOrder(entries).reverse()) {
    const { source, runs, errored, passRate, scores } = evaluation
    const kind = run.origin?.watch ? `${source.commit} ${isEdited(source)}` : undefined
    const later = kind === undefined || run.id === kept ? undefined : lastSaves.get(kind)
    if (later) {
      later.saves++
      continue
    }
    const carried = source.run === run.id ? undefined : run.origin?.rescored ? 'rescored' : 'resumed'
    const point = { run: run.id, source, carried, saves: 0, runs, errored, passRate, scores } as const
    points.push(point)
    if (kind !== undefined && !lastSaves.has(kind)) lastSaves.set(kind, point)
  }
  return points.reverse()
}

/** So a run of an old commit, as in a bisection, goes where that commit belongs. */
function inCommitOrder(entries: readonly Entry[]): Entry[] {
  const keyOf = ({ commit, run }: OutputSource): string => commit ?? run
  const commits = new Map<string, { made?: number; firstRun: number }>()
  for (const { source } of entries.map(({ evaluation }) => evaluation)) {
    const { made, firstRun = Infinity } = commits.get(keyOf(source)) ?? {}
    commits.set(keyOf(source), {
      made: source.committedAt ? Date.parse(source.committedAt) : made,
      firstRun: Math.min(firstRun, Date.parse(source.startedAt)),
    })
  }
  const ranked = entries.map((entry) => {
    const { source } = entry.evaluation
    const { made, firstRun } = commits.get(keyOf(source)) as { made?: number; firstRun: number }
    return {
      entry,
      rank: [made ?? firstRun, firstRun, Date.parse(source.startedAt), Date.parse(entry.run.startedAt)],
    }
  })
  return ranked
    .sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] as number)).find(Boolean) ?? 0)
    .map(({ entry }) => entry)
}

/** Edits that were since committed or undone. What they did shows at the commit, if it lasted. */
function withoutDrafts(points: readonly HistoryPoint[]): HistoryPoint[] {
  const isClean = ({ source }: HistoryPoint): boolean => !isEdited(source)
  const measured = new Set(points.filter(isClean).map(({ source }) => source.commit))
  const lastClean = points.findLastIndex(isClean)
  return points.filter(
    (point, index) => isClean(point) || index > lastClean || !measured.has(point.source.commit),
  )
}

function fallsOf(all: readonly HistoryPoint[]): Fall[] {
  const points = withoutDrafts(all.filter(({ errored, runs }) => errored <= runs * MAX_ERRORED_SHARE))
  const falls = [{ name: undefined, isLowerBetter: false }, ...(points.at(-1)?.scores ?? [])].map(
    ({ name, isLowerBetter }) => {
      const valueOf = ({ passRate, scores }: HistoryPoint): number | undefined =>
        name === undefined ? (passRate ?? undefined) : scores.find((each) => each.name === name)?.mean
      const fall = lastingFall(points, valueOf, isLowerBetter)
      return fall && { ...fall, score: name }
    },
  )
  return falls.flatMap((fall) => fall ?? [])
}
