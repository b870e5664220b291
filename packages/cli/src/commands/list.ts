import { plural, sum } from '@evals/core'
import {
  createStyle,
  evaluationLabel,
  leftOutByChoice,
  noteLines,
  runErrorLines,
  safeLine,
  toText,
} from '@evals/reporters'
import { findProject } from '../config/project'
import { describeEstimate, describeTotal, estimateJobs, type Estimate } from '../estimate/estimate'
import { EXIT_CODES } from '../exit'
import { printJson, terminalStyle } from '../output/terminal'
import { collect, type Collection, type Job } from '../run/collect'
import { openSession } from '../run/session'
import type { Flags } from './flags'
import { selectionOf, settingsOf } from './read-flags'

export async function listCommand(filters: string[], flags: Flags & { json?: boolean }): Promise<number> {
  const project = findProject(flags)
  const selection = selectionOf(filters, flags)
  process.chdir(project.root)
  const { pool, config, configError } = await openSession(project, settingsOf(flags))
  try {
    const collection: Collection = configError
      ? { jobs: [], errors: [configError], skipped: [], filtered: true }
      : await collect(pool, config, selection)
    const { jobs, errors } = collection
    const estimates = estimateJobs(project.root, jobs, config)
    if (flags.json) printAsJson(jobs, estimates)
    else if (jobs.length > 0) printText(jobs, estimates, describeTotal(estimates, config))
    const remarks = leftOutByChoice(collection).flatMap((note) => noteLines(note, createStyle({}).colors))
    process[flags.json ? 'stderr' : 'stdout'].write(toText(remarks))
    process.stderr.write(toText(runErrorLines(errors, createStyle(terminalStyle(process.stderr)))))
    return errors.length > 0 ? EXIT_CODES.error : EXIT_CODES.passed
  } finally {
    pool.close()
  }
}

function printAsJson(jobs: readonly Job[], estimates: readonly (Estimate | null)[]): void {
  const listed = jobs.map(({ info, cases }, index) => ({
    file: info.file,
    name: info.name,
    repeat: info.repeat,
    estimate: estimates[index],
    cases: cases.map(({ id, name, tags }) => ({ id, name, tags })),
  }))
  printJson(listed, 3)
}

function printText(jobs: readonly Job[], estimates: readonly (Estimate | null)[], total: string): void {
  const { colors } = createStyle(terminalStyle())
  const lines = jobs.flatMap(({ info, cases }, index) => [
    `${colors.bold(safeLine(evaluationLabel(info)))} ${colors.dim(`(${plural(cases.length, 'case')}${info.repeat > 1 ? ` × ${info.repeat}` : ''})`)}`,
    ...cases.map(
      ({ name, tags }) => `  ${safeLine(name)}${tags ? colors.dim(safeLine(` [${tags.join(', ')}]`)) : ''}`,
    ),
    ...(estimates.some(Boolean) ? [colors.dim(`  ${describeEstimate(estimates[index] ?? null)}`)] : []),
  ])
  const runs = sum(jobs.map(({ info, cases }) => cases.length * info.repeat))
  process.stdout.write(
    toText([...lines, '', `${plural(jobs.length, 'evaluation')}, ${plural(runs, 'run')}`, total]),
  )
}
