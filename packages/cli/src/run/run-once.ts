import { UsageError, type Report } from '@evals/core'
import type { Reporter } from '@evals/reporters'
import type { OldSide } from '../against/old-side'
import type { Comparer } from '../baseline/comparing'
import { locateBaseline } from '../baseline/location'
import { sampleIsNoBaseline, useBaseline, type BaselineUse } from '../baseline/use'
import { withLabels } from '../labels/with-labels'
import { chooseReporters, type ChosenReporter } from '../output/choose-reporters'
import { projectInputs } from '../output/inputs'
import { Outputs } from '../output/outputs'
import { runCommandLine } from '../output/run-command'
import { traceDestination } from '../traces/destination'
import { RunTraces } from '../traces/run-traces'
import { readWorkingTree, type WorkingTree } from './checkout'
import { collect, isFiltered, type Collection } from './collect'
import { execute } from './execute'
import { originOf } from './origin'
import { refuseOtherProjects } from './other-projects'
import { toStored, type Request } from './request'
import type { Session } from './session'
import { takeShard, type Shard } from './shard'
import { MISSING } from './sources'

export interface RunOptions {
  startedAt: Date
  signal: AbortSignal
  /** Brings in the work of a stored run. */
  carryOver?: (collection: Collection) => Collection
  /** Set to compare with the baseline without re-running suspects. */
  noReruns?: boolean
  /** Watch mode's stand-in for the table on stdout. */
  watchReporter?: Reporter
  workingTree?: Promise<WorkingTree>
}

export interface RunOutcome {
  report: Report
  /** Every reporter did its work. */
  reported: boolean
  /** The files that the run wrote. */
  written: string[]
}

/** One whole run: collect, execute, gate, record, report. */
export async function runOnce(session: Session, request: Request, options: RunOptions): Promise<RunOutcome> {
  const { pool, config } = session
  const { project } = pool
  const { selection, settings: flags, record, shard } = request
  const reporters = await chooseReporters(config, {
    root: project.root,
    cwd: selection.cwd,
    flags,
    shard: !!shard,
    watchReporter: options.watchReporter,
  })
  const replaceable = record || shard ? undefined : locateBaseline(project, config, flags)?.file
  const outputs = new Outputs(reporters, project.root, { ...projectInputs(project, config), replaceable })
  let oldSide: OldSide | undefined
  try {
    pool.sources.subscribe(({ file, hash }) => hash !== null && outputs.protect(file))
    if (request.against)
      oldSide = await (await import('../against/old-side')).OldSide.find(request.against, session)
    return await runInto({ outputs, reporters, oldSide }, session, request, options)
  } finally {
    oldSide?.close()
    outputs.close()
  }
}

async function runInto(
  { outputs, reporters, oldSide }: { outputs: Outputs; reporters: ChosenReporter[]; oldSide?: OldSide },
  { pool, config, configError }: Session,
  request: Request,
  options: RunOptions,
): Promise<RunOutcome> {
  const { project } = pool
  const { root } = project
  const { selection, settings: flags, record, shard } = request
  const {
    carryOver = (same: Collection) => same,
    watchReporter,
    workingTree = readWorkingTree(root),
  } = options
  if (record && selection.sample) throw sampleIsNoBaseline()
  const use = await useBaseline({
    project,
    config,
    flags,
    record,
    filtered: isFiltered(selection),
    shard: !!shard,
    hasOldCode: !!oldSide,
  })
  if (!use.comparer && !record && reporters.some(({ name }) => name === 'diff')) {
    throw new UsageError(
      'NO_BASELINE',
      'The diff reporter needs a baseline. Record one with -u, name one with --baseline, or use --against.',
    )
  }

  const found = configError
    ? undefined
    : await collect(
        pool,
        config,
        selection,
        reporters.flatMap(({ file }) => file ?? []),
      )
  outputs.start()
  if (found && use.comparer) await lineUp(use.comparer, found, oldSide, options.signal)
  const collection: Collection = found
    ? carryOver(narrow(onlyIfReady(found), use, shard))
    : { jobs: [], skipped: [], errors: configError ? [configError] : [], filtered: true }
  use.comparer?.requireCoverage(collection.jobs.map(({ info, cases }) => ({ ...info, cases })))
  await refuseOtherProjects(
    project,
    config,
    collection.jobs.map(({ info }) => info.file),
    use,
  )
  const destination = collection.jobs.length > 0 ? traceDestination(config, pool.options.env) : undefined
  const traces = destination && new RunTraces(destination, collection.jobs, pool)
  // `--resume` must compare with the same commit, wherever the branch has moved by then.
  const changed = selection.changed && { ...selection.changed, base: collection.changed?.base }
  const read: string[] = []
  pool.sources.subscribe(({ file, hash }) => hash !== null && hash !== MISSING && read.push(file))
  const written = [...reporters, locateBaseline(project, config, flags)].flatMap((each) => each?.file ?? [])
  const results = await execute(collection, {
    traces,
    keepsOutputs: !!watchReporter || reporters.some(({ isImported }) => isImported),
    isWatching: !!watchReporter,
    ...options,
    pool,
    config,
    request: toStored({ ...request, against: oldSide?.against, selection: { ...selection, changed } }, root),
    origin: originOf(await workingTree, request, { root, isWatching: !!watchReporter, read, written }),
    comparer: use.comparer,
    oldSide,
    writer: use.writer,
    onEvent: (event) => outputs.onEvent(event),
  })
  const report = await withLabels(results, root)

  // Watch mode and `rescore` are simply started again.
  const finish =
    collection.jobs.length > 0 && !options.noReruns
      ? `Finish the run with: ${runCommandLine(['--resume', report.id, ...project.flags])}`
      : ''
  // Recorded first, so that no reporter can change it; a failure to write still leaves the reports.
  const writing = Promise.resolve().then(() => use.writer?.write(report, finish))
  await writing.catch(() => {})
  const reported = await outputs.finish(report, use.comparer?.baseline?.report)
  if (record && shard) outputs.note('A shard writes no baseline. Join the reports with: npx evals merge -u')
  outputs.note((await writing) ?? (isUnfinished(report) ? finish : undefined))
  await traces?.finish(report)
  return {
    report,
    reported,
    written: [...reporters, use.writer?.location].flatMap((each) => each?.file ?? []),
  }
}

/** The old code loads before any task is paid for. */
async function lineUp(
  comparer: Comparer,
  found: Collection,
  oldSide: OldSide | undefined,
  signal: AbortSignal,
): Promise<void> {
  const files = new Set(found.jobs.map(({ info }) => info.file))
  if (files.size > 0)
    await oldSide?.load(files, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
  comparer.lineUp((await import('../baseline/planned')).measurePlan(found), oldSide?.suite)
}

/** A judge with no model is found before any task is paid for. */
function onlyIfReady(collection: Collection): Collection {
  const errors = collection.jobs.flatMap(({ unready, info: { file } }) =>
    unready ? { phase: 'load' as const, message: unready, file } : [],
  )
  return errors.length > 0
    ? { ...collection, jobs: [], errors: [...collection.errors, ...errors] }
    : collection
}

function isUnfinished({ status, errors }: Report): boolean {
  return status === 'interrupted' || errors.some(({ phase }) => phase === 'runner')
}

function narrow(
  collection: Collection,
  { record, comparer, writer }: BaselineUse,
  shard: Shard | undefined,
): Collection {
  for (const job of collection.jobs)
    Object.assign(job.info, { baseline: record }, comparer?.infoFor(job.info))
  if (shard)
    return takeShard(
      collection,
      shard,
      comparer?.baseline ? [comparer.baseline.hash, comparer.gate.mode] : null,
    )
  return record === 'sync' && writer ? writer.sync(collection) : collection
}
