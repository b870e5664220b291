import path from 'node:path'
import {
  evaluationKey,
  plural,
  UsageError,
  type CaseInfo,
  type ErrorRecord,
  type EvaluationRef,
  type Report,
  type TrialResult,
} from '@evals/core'
import { projectEnvironment, type EnvChoice } from '../config/env-file'
import { askedOf, outputSourceOf } from '../store/output-source'
import type { StoredRun } from '../store/runs'
import type { Collection, Job } from './collect'
import { withSoundPairs } from './judge-pairs'
import { EVERY_FILE, hashForResume } from './sources'
import { hashOfVariable } from './variables'

// How `--resume` and `rescore` bring a stored run's work into a new run.

function refuse(stored: StoredRun, what: string): never {
  throw new UsageError(
    'CHANGED',
    `Cannot resume ${stored.id}: ${what}, so old and new results would not belong together. Undo that, or run afresh.`,
  )
}

/** Throws if code, data, packages or variables behind a result that would be kept have changed. */
export function checkSources(stored: StoredRun, root: string, config: EnvChoice): void {
  const { sources, variables } = sourcesBehind(stored)
  const now = new Map<string, string>()
  const files = sources.filter(({ file, hash }) => {
    if (!now.has(file)) now.set(file, hashForResume(path.resolve(root, file)))
    return now.get(file) !== hash
  })
  const env = projectEnvironment(root, config)
  const changed = new Set([
    ...files.map(({ file }) => file),
    ...variables.flatMap(({ name, hash }) =>
      hashOfVariable(name, env) === hash ? [] : `the variable ${name}`,
    ),
  ])
  if (changed.size > 0) refuse(stored, `${[...changed].slice(0, 5).join(', ')} changed`)
}

/** They go into the new journal with the results, since the new run may not read them itself. */
function sourcesBehind(
  { report, sources, variables }: StoredRun,
  keepsErrored = false,
): NonNullable<Collection['inherited']> {
  const kept = report.evaluations.filter(({ summary }) => summary.runs > (keepsErrored ? 0 : summary.errored))
  const owners = new Set(kept.flatMap(({ file }) => [file, EVERY_FILE]))
  const written = new Set(sources.flatMap(({ file, hash }) => (hash === null ? file : [])))
  return {
    sources: sources.filter(({ owner, file }) => owners.has(owner) && !written.has(file)),
    variables: variables.filter(({ owner }) => owners.has(owner)),
  }
}

/** A failed `afterAll` or a stray rejection belongs to no one result, and would not come again unless they all do. */
function hadOwnerlessError(
  { errors }: Report,
  { info, errors: own }: { info: EvaluationRef; errors: ErrorRecord[] },
): boolean {
  return (
    own.some(({ phase }) => phase === 'afterAll') ||
    errors.some(({ phase, file }) => phase === 'unhandled' && (!file || file === info.file))
  )
}

/** Gives each job the results that it need not make again. */
export function resume(collection: Collection, stored: StoredRun): Collection {
  const earlier = new Map(stored.builder.evaluations.map((results) => [evaluationKey(results.info), results]))
  const contents = (cases: readonly CaseInfo[]): string =>
    cases
      .map(({ id, fingerprint }) => id + fingerprint)
      .sort()
      .join()
  const jobs = collection.jobs.map((job): Job => {
    const results = earlier.get(evaluationKey(job.info))
    const isSound = ({ status }: TrialResult): boolean => status !== 'errored'
    const done = (results?.facts().cases ?? []).map(
      ({ id, runs, reruns = [], oldRuns = [], pairs = [] }) => ({
        caseId: id,
        runs: runs.filter(isSound),
        reruns: [...reruns, ...oldRuns].filter(isSound),
        pairs,
      }),
    )
    if (!results || hadOwnerlessError(stored.report, results) || done.every(({ runs }) => runs.length === 0))
      return job
    if (contents(results.cases) !== contents(job.cases))
      refuse(stored, `the cases of "${job.info.name}" changed`)
    if (results.info.repeat > job.info.repeat)
      refuse(stored, `"${job.info.name}" had ${plural(results.info.repeat, 'repeat')}`)
    return { ...job, done, info: { ...job.info, outputsFrom: outputSourceOf(stored.report, results.info) } }
  })
  return { ...collection, jobs: withSoundPairs(jobs), inherited: sourcesBehind(stored) }
}

/** Narrows each job to the cases whose output is stored, and hands those outputs to its trials. */
export function rescore(collection: Collection, stored: StoredRun): Collection {
  const earlier = new Map(
    stored.report.evaluations.map((evaluation) => [evaluationKey(evaluation), evaluation]),
  )
  const unstored: string[] = []
  const jobs = collection.jobs.flatMap((job): Job | [] => {
    const evaluation = earlier.get(evaluationKey(job.info))
    const byId = new Map(evaluation?.cases.map((testCase) => [testCase.id, testCase]))
    const cases = job.cases.filter(
      (each) => byId.has(each.id) && askedOf(byId.get(each.id) as CaseInfo) === askedOf(each),
    )
    if (cases.length < job.cases.length)
      unstored.push(`${plural(job.cases.length - cases.length, 'case')} of "${job.info.name}"`)
    if (!evaluation || cases.length === 0) return []
    const trials = cases.flatMap(({ id }) =>
      (byId.get(id)?.runs ?? []).map((result) => ({ caseId: id, trial: result.trial, stored: result })),
    )
    const filtered = job.info.filtered || cases.length < job.cases.length
    const outputsFrom = outputSourceOf(stored.report, evaluation)
    return { ...job, cases, trials, info: { ...job.info, repeat: evaluation.repeat, filtered, outputsFrom } }
  })
  if (jobs.length === 0 && collection.errors.length === 0) {
    throw new UsageError(
      'NOTHING_STORED',
      `Run ${stored.id} has no output for any of today's cases. Run them with: npx evals run`,
    )
  }
  const inherited = sourcesBehind(stored, true)
  if (unstored.length === 0) return { ...collection, jobs, inherited }
  const message =
    `Left out, with no stored output for today's input: ${unstored.join(', ')}. ` +
    'The rest cannot stand for the whole. Name a run that has them (see npx evals runs), or make one with: npx evals run'
  const errors = [...collection.errors, { phase: 'load' as const, message }]
  return { ...collection, jobs, inherited, errors, filtered: true, scope: undefined }
}
