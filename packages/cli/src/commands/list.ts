import { plural, sum } from '@evals/core'
import { createStyle, evaluationLabel, runErrorLines, safeLine, toText } from '@evals/reporters'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { printJson, terminalStyle } from '../output/terminal'
import { collect, type Job } from '../run/collect'
import { openSession } from '../run/session'
import { selectionOf, settingsOf, type Flags } from './flags'

export async function listCommand(filters: string[], flags: Flags & { json?: boolean }): Promise<number> {
  const project = findProject(flags)
  const selection = selectionOf(filters, flags)
  process.chdir(project.root)
  const { pool, config, configError } = await openSession(project, settingsOf(flags))
  try {
    const { jobs, errors } = configError
      ? { jobs: [], errors: [configError] }
      : await collect(pool, config, selection)
    if (flags.json) printAsJson(jobs)
    else if (jobs.length > 0) printText(jobs)
    process.stderr.write(toText(runErrorLines(errors, createStyle(terminalStyle(process.stderr)))))
    return errors.length > 0 ? EXIT_CODES.error : EXIT_CODES.passed
  } finally {
    pool.close()
  }
}

function printAsJson(jobs: readonly Job[]): void {
  const listed = jobs.map(({ info, cases }) => ({
    file: info.file,
    name: info.name,
    repeat: info.repeat,
    cases: cases.map(({ id, name, tags }) => ({ id, name, tags })),
  }))
  printJson(listed, 3)
}

function printText(jobs: readonly Job[]): void {
  const { colors } = createStyle(terminalStyle())
  const lines = jobs.flatMap(({ info, cases }) => [
    `${colors.bold(safeLine(evaluationLabel(info)))} ${colors.dim(`(${plural(cases.length, 'case')}${info.repeat > 1 ? ` × ${info.repeat}` : ''})`)}`,
    ...cases.map(
      ({ name, tags }) => `  ${safeLine(name)}${tags ? colors.dim(safeLine(` [${tags.join(', ')}]`)) : ''}`,
    ),
  ])
  const runs = sum(jobs.map(({ info, cases }) => cases.length * info.repeat))
  process.stdout.write(toText([...lines, '', `${plural(jobs.length, 'evaluation')}, ${plural(runs, 'run')}`]))
}
