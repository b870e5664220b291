import path from 'node:path'
import { evaluationKey, variantGroups, type EvaluationReport, type Origin, type Report } from '@evals/core'
import type { Against } from '../against/commit'
import type { RunSettings } from '../config/config'
import { relativeTo } from '../config/project'
import type { StoredRequest } from '../store/journal-format'
import type { Selection } from './collect'
import type { Shard } from './shard'

/** What is asked of a run. */
export interface Request {
  selection: Selection
  settings: RunSettings
  record?: 'update' | 'sync'
  shard?: Shard
  against?: Against
  standing?: StoredRequest['standing']
  /** The stored run that it starts from. */
  from?: Pick<Origin, 'rescored' | 'resumed'>
}

const PATH_SETTINGS = ['baseline', 'cacheDir'] as const

export function withPaths<T extends RunSettings>(settings: T, convert: (file: string) => string): T {
  const paths = PATH_SETTINGS.flatMap((key) =>
    typeof settings[key] === 'string' ? [[key, convert(settings[key])]] : [],
  )
  return { ...settings, ...(Object.fromEntries(paths) as RunSettings) }
}

export function toStored(
  { selection, settings, record, shard, against, from, standing }: Request,
  root: string,
): StoredRequest {
  // A resumed run is meant to finish, so it does not inherit a reason to stop.
  const { bail, maxCost, ...lasting } = withPaths(settings, (file) => relativeTo(root, file))
  const { cwd, namePattern, ...rest } = selection
  return {
    ...rest,
    cwd: relativeTo(root, cwd),
    namePattern: namePattern?.source,
    settings: lasting,
    record,
    shard,
    against,
    standing,
    rescored: from?.rescored ? true : undefined,
  }
}

export function fromStored(
  { settings, record, shard, against, rescored, standing, cwd, namePattern, ...rest }: StoredRequest,
  root: string,
): Request {
  return {
    selection: {
      ...rest,
      cwd: path.resolve(root, cwd),
      namePattern: namePattern === undefined ? undefined : new RegExp(namePattern),
    },
    settings: withPaths(settings, (file) => path.resolve(root, file)),
    record,
    shard,
    against,
  }
}

/** A pair is judged again only if its case runs under each variant. */
function withUnjudgedPairs(evaluations: readonly EvaluationReport[]): Map<EvaluationReport, string[]> {
  const groups = variantGroups(evaluations, (each) => each).filter(([{ comparisons }]) => comparisons)
  const entries = groups.flatMap((members) => {
    const ids = members
      .slice(1)
      .flatMap(({ cases, comparisons = [], repeat }) =>
        cases.flatMap(({ id, pairs = [] }) =>
          pairs.filter(({ outcome }) => outcome).length < comparisons.length * repeat ? id : [],
        ),
      )
    return members.map((member) => [member, ids] as const)
  })
  return new Map(entries)
}

/** The files and cases that failed, errored or got worse. `undefined` if there are none. */
export function failuresOf({
  evaluations,
  errors,
}: Pick<Report, 'evaluations' | 'errors'>): Pick<Selection, 'paths' | 'cases' | 'except'> | undefined {
  const cases: Record<string, string[]> = {}
  const except: typeof cases = {}
  const paths = new Set(
    errors.flatMap(({ file, phase }) => (file !== undefined && phase !== 'config' ? file : [])),
  )
  const unjudged = withUnjudgedPairs(evaluations)
  for (const evaluation of evaluations) {
    const blamed = new Set([...(evaluation.comparison?.blamed ?? []), ...(unjudged.get(evaluation) ?? [])])
    const failing = evaluation.cases.filter(
      ({ id, runs }) => blamed.has(id) || runs.some(({ status }) => status !== 'passed'),
    )
    // A missed score threshold is no one case's fault.
    const wanted =
      failing.length === 0 && evaluation.problems.some(({ code }) => code !== 'incomplete')
        ? evaluation.cases
        : failing
    const [key, ids] = [evaluationKey(evaluation), new Set(wanted.map(({ id }) => id))]
    // Leaving out what passed also finds a failure whose input was edited, and what never ran.
    if (evaluation.filtered) cases[key] = [...ids]
    else except[key] = evaluation.cases.flatMap(({ id }) => (ids.has(id) ? [] : id))
    if (ids.size > 0 || (evaluation.notRun > 0 && !evaluation.filtered)) paths.add(evaluation.file)
  }
  return paths.size > 0 ? { paths: [...paths], cases, except } : undefined
}
