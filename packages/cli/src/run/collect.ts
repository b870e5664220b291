import path from 'node:path'
import {
  compareText,
  evaluationKey,
  isCI,
  sampleCases,
  selectCases,
  usesOnly,
  type CaseFilter,
  type CaseInfo,
  type ErrorRecord,
  type EvaluationInfo,
  type EvaluationPlan,
  type EvaluationRef,
  type JudgedPair,
  type RunInfo,
  type Sample,
  type Scope,
  type Trial,
  type TrialResult,
} from '@evals/core'
import type { Changes, Since } from '../changed/git'
import type { Config } from '../config/config'
import { isFile, relativeTo } from '../config/project'
import { findEvalFiles, includeGlobs, matchesFilter, matchesFilters } from '../discovery/find-files'
import { blamed, type Pool } from '../pool/pool'
import type { LoadedFile, TraceLink } from '../pool/protocol'
import type { WorkerSlot } from '../pool/worker-slot'
import type { Source } from './sources'
import type { Variable } from './variables'

export interface Selection extends CaseFilter {
  /** Parts of paths. A file needs any one of them. */
  files: readonly string[]
  /** Where the command was typed. */
  cwd: string
  /** The eval files to consider, instead of searching for them. */
  paths?: readonly string[]
  /** By evaluation key, the only case ids to run. An evaluation that is not listed runs whole. */
  cases?: Record<string, string[]>
  /** By evaluation key, case ids to leave out. */
  except?: Record<string, string[]>
  /** Only the files that the changes since then can affect. */
  changed?: Since
  sample?: Sample
}

/** An evaluation, the cases of it that are to run, and the worker that has it loaded. */
export interface Job {
  info: EvaluationInfo
  settings: EvaluationPlan['settings']
  cases: CaseInfo[]
  slot: WorkerSlot
  /** Results that are kept from an earlier run. */
  done?: { caseId: string; runs: TrialResult[]; reruns: TrialResult[]; pairs: JudgedPair[] }[]
  /** Default: each case, as often as it is to be repeated. */
  trials?: Trial[]
  trace?: TraceLink
  unready?: string
}

export interface Collection {
  /** In path order. */
  jobs: Job[]
  skipped: EvaluationRef[]
  errors: ErrorRecord[]
  filtered: boolean
  scope?: Scope
  shard?: RunInfo['shard']
  changed?: RunInfo['changed']
  /** Set only if it left a case out. */
  sample?: Sample
  /** What the results that are carried over came from. */
  inherited?: { sources: Source[]; variables: Variable[] }
}

/** Whether it may leave something out. */
export function isFiltered(selection: Selection): boolean {
  return hasFilters(selection) || !!selection.changed || !!selection.sample
}

function hasFilters({ files, namePattern, tags = [], paths }: Selection): boolean {
  return paths !== undefined || files.length > 0 || namePattern !== undefined || tags.length > 0
}

/** Finds and loads the eval files, and works out what is to run. No task runs yet. */
export async function collect(
  pool: Pool,
  config: Config,
  selection: Selection,
  /** The files that the run's reporters write. */
  outputs: readonly string[] = [],
): Promise<Collection> {
  const { root } = pool.project
  // Before any eval file loads, since that may write files.
  const changes =
    selection.changed && (await (await import('../changed/git')).readChanges(root, selection.changed))
  const found =
    selection.paths?.filter((file) => isFile(path.join(root, file))).sort(compareText) ??
    findEvalFiles(root, config)
  const files = found.filter((file) => matchesFilters(file, selection, root))

  const loaded = new Map<string, LoadedFile & { slot: WorkerSlot }>()
  await pool.deal(files, config, async (file, slot) => {
    loaded.set(file, { ...(await loadFile(file, slot)), slot })
  })

  const collection: Collection = { jobs: [], skipped: [], errors: [], filtered: hasFilters(selection) }
  const leftOut = files.flatMap((file) =>
    addFile(collection, file, loaded.get(file) as LoadedFile & { slot: WorkerSlot }, config, selection),
  )
  const isEmpty = collection.jobs.length === 0
  if (changes)
    leftOut.push(...(await skipUnaffected(collection, changes, { pool, config, selection, found, outputs })))
  if (collection.filtered) collection.scope = { ...filesOf(selection, root), leftOut: joined(leftOut) }

  // A misspelt filter beside a good one would drop its files without a word.
  for (const filter of files.length > 0 && !config.passWithNoTests && !selection.paths
    ? selection.files
    : []) {
    if (!files.some((file) => matchesFilter(file, filter, root, selection.cwd)))
      collection.errors.push(loadError(noFileMatches([filter])))
  }

  const refusals = files.filter(
    (file) => isCI() && !config.allowOnly && loaded.get(file)?.plans.some(usesOnly),
  )
  if (refusals.length > 0) {
    const message =
      '"only" would hide the other evaluations and cases in CI. Remove it, or pass --allow-only.'
    return {
      ...collection,
      jobs: [],
      errors: [...collection.errors, ...refusals.map((file) => loadError(message, file))],
    }
  }
  if (isEmpty && collection.errors.length === 0 && !config.passWithNoTests) {
    collection.errors.push(loadError(whyNothingRuns(found, files, config, selection, root)))
  }
  return collection
}

/**
 * Every file has been loaded, affected or not. That costs no model call, shows which datasets each reads,
 * and lets the gate tell an evaluation that was skipped from one that is gone.
 */
async function skipUnaffected(
  collection: Collection,
  changes: Changes,
  asked: { pool: Pool; config: Config; selection: Selection; found: string[]; outputs: readonly string[] },
): Promise<Scope['leftOut']> {
  const { pool, config, selection, found, outputs } = asked
  const loaded: Source[] = []
  pool.sources.subscribe((source) => loaded.push(source))
  const { findAffected } = await import('../changed/affected')
  const reasons = await findAffected({ ...pool.project, config, evalFiles: found, loaded, outputs }, changes)

  const unaffected = collection.jobs.filter(({ info }) => !reasons.has(info.file))
  collection.jobs = collection.jobs.filter(({ info }) => reasons.has(info.file))
  collection.filtered ||= unaffected.length > 0
  const running = new Set(collection.jobs.map(({ info }) => info.file))
  collection.changed = {
    ref: selection.changed?.ref,
    base: changes.base,
    affected: [...running].map((file) => ({ file, reason: reasons.get(file) ?? '' })),
    skipped: unaffected.map(({ info: { file, name } }) => ({ file, name })),
  }
  return unaffected.map(({ info: { file, name, skipped }, cases }) => ({
    file,
    name,
    cases: [...cases.map(({ id }) => id), ...skipped],
  }))
}

/** One entry for each evaluation, though both a filter and `--changed` may have left cases of it out. */
function joined(leftOut: Scope['leftOut']): Scope['leftOut'] {
  const byKey = new Map<string, Scope['leftOut'][number]>()
  for (const each of leftOut) {
    const before = byKey.get(evaluationKey(each))
    byKey.set(evaluationKey(each), before ? { ...each, cases: [...before.cases, ...each.cases] } : each)
  }
  return [...byKey.values()]
}

/** What `matchesFilters` selects, in a form that a report can hold. */
function filesOf({ files, cwd, paths }: Selection, root: string): Omit<Scope, 'leftOut'> {
  const filters = files.map((filter) => ({
    path: relativeTo(root, path.resolve(cwd, filter)),
    text: filter.replaceAll('\\', '/').toLowerCase(),
  }))
  return { filters, paths: paths && [...paths] }
}

async function loadFile(file: string, slot: WorkerSlot): Promise<LoadedFile> {
  try {
    const loaded = await slot.perform(async (worker) => {
      const { error } = await worker.once('start', slot.setup)
      return error ? { plans: [], errors: [{ ...error, file }] } : worker.once('load', { file })
    })
    return loaded ?? { plans: [], errors: [] }
  } catch (error) {
    return { plans: [], errors: [{ ...blamed(error), file }] }
  }
}

/** Gives what the selection leaves out of the file. */
function addFile(
  collection: Collection,
  file: string,
  { plans, errors, slot }: LoadedFile & { slot: WorkerSlot },
  config: Config,
  selection: Selection,
): Scope['leftOut'] {
  const leftOut: Scope['leftOut'] = []
  collection.errors.push(...errors)
  const fileUsesOnly = plans.some(usesOnly)
  collection.filtered ||= fileUsesOnly
  if (plans.length === 0 && errors.length === 0 && !config.passWithNoTests) {
    collection.errors.push(loadError('This file has no evaluate() call. Add one, or rename the file.', file))
  }
  for (const plan of plans) {
    const listed = selection.cases?.[evaluationKey(plan.info)]
    const wanted = listed && new Set(listed)
    const unwanted = new Set(selection.except?.[evaluationKey(plan.info)])
    const selected = selectCases(plan, fileUsesOnly, selection).filter(
      ({ id }) => (wanted?.has(id) ?? true) && !unwanted.has(id),
    )
    const cases = selection.sample ? sampleCases(selected, selection.sample) : selected
    if (cases.length < selected.length)
      Object.assign(collection, { filtered: true, sample: selection.sample })
    const info = { ...plan.info, filtered: cases.length < plan.cases.length }
    if (cases.length > 0)
      collection.jobs.push({ info, settings: plan.settings, cases, slot, unready: plan.unready })
    else if (plan.cases.length === 0) collection.skipped.push({ file, name: plan.info.name })
    if (!info.filtered) continue
    const taken = new Set(cases)
    const others = plan.cases.flatMap((each) => (taken.has(each) ? [] : each.id))
    leftOut.push({ file, name: info.name, cases: [...others, ...info.skipped] })
  }
  return leftOut
}

function noFileMatches(filters: readonly string[]): string {
  return `No eval file matches "${filters.join('" or "')}". See them with: npx evals list`
}

function loadError(message: string, file?: string): ErrorRecord {
  return { phase: 'load', message, file }
}

function whyNothingRuns(
  found: string[],
  files: string[],
  config: Config,
  selection: Selection,
  root: string,
): string {
  const { namePattern, tags = [] } = selection
  if (found.length === 0) {
    const folder = relativeTo(selection.cwd, root) || 'this folder'
    return `No eval files match ${includeGlobs(config).join(', ')} in ${folder}. Create one with: npx evals init`
  }
  if (files.length === 0) return noFileMatches(selection.files)
  const filters = [
    ...(namePattern ? [`-t "${namePattern.source}"`] : []),
    ...tags.map((tag) => `--tag "${tag}"`),
  ]
  return filters.length > 0
    ? `No case matches ${filters.join(' ')}. See them with: npx evals list`
    : 'Nothing to run: every evaluation or case is skipped. Pass --pass-with-no-tests if that is fine.'
}
