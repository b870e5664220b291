import { isUsageError, UsageError, type Report } from '@evals/core'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { checkSources, rescore, resume } from '../run/carry-over'
import { fromStored } from '../run/request'
import { readConfig } from '../run/session'
import { findRun, readRun, runIds } from '../store/runs'
import { LatestResults } from '../watch/latest-results'
import type { Flags } from './flags'
import { requestOf } from './read-flags'
import { runRequest } from './run-request'

// The commands that start from a stored run.

export async function resumeCommand(filters: string[], flags: Flags): Promise<number> {
  const { testNamePattern, tag, shard, against, changed, sample } = flags
  if ([filters.length, testNamePattern, tag, shard, against !== undefined, changed, sample].some(Boolean)) {
    throw new UsageError(
      'BAD_FLAGS',
      '--resume runs what the stored run was asked to. Drop the filters, --changed, --sample, --shard and --against.',
    )
  }
  const project = findProject(flags)
  const stored = await readRun(
    project.root,
    findRun(project.root, flags.resume === true ? undefined : flags.resume),
  )
  checkSources(stored, project.root, await readConfig(project, {}))
  const [old, now] = [fromStored(stored.request, project.root), requestOf([], flags)]
  const settings = {
    ...old.settings,
    ...now.settings,
    ...(old.record && !flags.repeat && { repeat: old.settings.repeat }),
  }
  // Paths in the flags of today are relative to today's folder.
  const selection =
    flags.reporter && old.selection.files.length === 0
      ? { ...old.selection, cwd: now.selection.cwd }
      : old.selection
  const request = {
    ...old,
    selection,
    settings,
    record: now.record ?? old.record,
    against: now.record ? undefined : old.against,
    from: { resumed: stored.id },
  }
  return runRequest(project, request, { carryOver: (collection) => resume(collection, stored) })
}

export async function failedCommand(filters: string[], flags: Flags): Promise<number> {
  const project = findProject(flags)
  const reports = await sinceLastWholeRun(project.root)
  const latest = new LatestResults()
  for (const each of reports) {
    const files = [...each.evaluations, ...each.errors].flatMap(({ file }) => file ?? [])
    latest.update(each, files, false)
  }
  const failures = latest.failures()
  const [first, report] = [reports[0], reports.at(-1)] as [Report, Report]
  const { id } = report
  const request = requestOf(filters, flags)
  if (failures) return runRequest(project, { ...request, selection: { ...request.selection, ...failures } })
  if (report.status !== 'passed') {
    throw new UsageError(
      'NO_FAILURES',
      `The last run, ${id}, did not pass, but no case of it failed. Use --resume, or run everything.`,
    )
  }
  const isRestUnknown =
    isPart(first) || !!first.gate?.missing.length || first.evaluations.some(({ notRun }) => notRun > 0)
  if (isRestUnknown) {
    throw new UsageError(
      'NO_FAILURES',
      `Nothing failed in the last run, ${id}, but it covered only part of the suite. Run everything with: npx evals run`,
    )
  }
  console.error(`Nothing failed in the last run, ${id}.`)
  return EXIT_CODES.passed
}

function isPart({ filtered, shard }: Report): boolean {
  return filtered || !!shard
}

/** Oldest first. A partial run does not clear the failures that it left out. */
async function sinceLastWholeRun(root: string): Promise<Report[]> {
  const reports = [(await readRun(root, findRun(root))).report]
  for (const id of runIds(root).toReversed().slice(1)) {
    if (!isPart(reports[0] as Report)) break
    const stored = await readRun(root, id).catch((error: unknown) => {
      if (!isUsageError(error)) throw error
    })
    if (!stored) break
    reports.unshift(stored.report)
  }
  return reports
}

export async function rescoreCommand(wanted: string | undefined, flags: Flags): Promise<number> {
  const project = findProject(flags)
  const stored = await readRun(project.root, findRun(project.root, wanted))
  if (stored.report.status === 'interrupted' || stored.report.shard) {
    throw new UsageError(
      'INCOMPLETE',
      `Run ${stored.id} is ${stored.report.shard ? 'one shard' : 'unfinished'}. Name a whole run: see npx evals runs`,
    )
  }
  const { selection } = fromStored(stored.request, project.root)
  const request = { ...requestOf([], flags), selection, from: { rescored: stored.id } }
  return runRequest(project, request, {
    noReruns: true,
    carryOver: (collection) => rescore(collection, stored),
  })
}
