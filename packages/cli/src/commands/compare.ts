import {
  checkValue,
  evaluationKey,
  MODEL_RULES,
  plural,
  rules,
  UsageError,
  type Comparing,
  type Report,
} from '@evals/core'
import { evaluationLabel } from '@evals/reporters'
import type { Baseline } from '../baseline/baseline-file'
import { judgeRuns } from '../compare/judge-runs'
import { matchRuns, type Match } from '../compare/match-runs'
import { findProject } from '../config/project'
import { exitCodeOf, interruption } from '../exit'
import { chooseReporters } from '../output/choose-reporters'
import { projectInputs } from '../output/inputs'
import { Outputs } from '../output/outputs'
import { collect, type Job } from '../run/collect'
import { openSession, type Session } from '../run/session'
import { openSides, PREVIOUS } from '../store/sides'
import type { Flags } from './flags'
import { selectionOf, settingsOf } from './read-flags'

export type CompareFlags = Flags & Comparing

/** Has a pairwise judge compare the outputs of two runs. */
export async function compareCommand(
  first = PREVIOUS,
  second = 'latest',
  flags: CompareFlags,
): Promise<number> {
  const [startedAt, signal] = [new Date(), interruption()]
  const { rubric, judge } = flags
  if (rubric !== undefined) checkValue('--rubric', rubric, rules.text)
  if (judge !== undefined) checkValue('--judge', judge, MODEL_RULES.judge)
  const project = findProject(flags)
  const { cwd, namePattern, tags } = selectionOf([], flags)
  const sides = await openSides(project.root, first, second)
  const runs = reportsOf(sides)
  const { matches, unmatched } = matchRuns(...runs, { namePattern, tags })
  if (matches.length === 0) {
    throw new UsageError(
      'NOTHING_SHARED',
      `${sides[0].label} and ${sides[1].label} have no case in common${(namePattern ?? tags) ? ' within the filter' : ''}, so there is nothing to compare.`,
    )
  }

  const settings = { ...settingsOf(flags), comparing: { rubric, judge } }
  process.chdir(project.root)
  const session = await openSession(project, settings, { signal })
  const { pool, configError } = session
  let outputs: Outputs | undefined
  try {
    if (configError) throw new UsageError('BAD_CONFIG', `${configError.file}: ${configError.message}`)
    // The config's reporters hold the verdict of a run, which this must not write over.
    const config = { ...session.config, reporters: settings.reporters, outputFile: settings.outputFile }
    const inputs = projectInputs(project, config)
    for (const { file } of sides) inputs.files.push([file, 'an input of the comparison'])
    const chosen = await chooseReporters(config, { root: project.root, cwd, flags: settings })
    const opened = (outputs = new Outputs(chosen, project.root, inputs))
    pool.sources.subscribe(({ file, hash }) => hash !== null && opened.protect(file))

    const judged = await withJobs(matches, session, cwd)
    outputs.start()
    const filtered = !!(namePattern ?? tags) || unmatched > 0 || judged.length < matches.length
    const report = await judgeRuns(judged, {
      ...session,
      runs,
      startedAt,
      signal,
      filtered,
      onEvent: (event) => opened.onEvent(event),
    })
    const reported = await outputs.finish(report)
    outputs.note(leftOut(unmatched, matches.length - judged.length))
    return exitCodeOf(report.status, reported, signal)
  } finally {
    outputs?.close()
    pool.close()
  }
}

function reportsOf([before, after]: [Baseline, Baseline]): [Report, Report] {
  const [first, second] = [before, after].map(({ report, label }) => {
    if (report) return report
    throw new UsageError(
      'NO_OUTPUTS',
      `${label} is a baseline, which holds no outputs. Name a stored run or a JSON report.`,
    )
  }) as [Report, Report]
  if (first.id !== second.id) return [first, second]
  throw new UsageError('BAD_FLAGS', `Both sides are the run ${first.id}. Name two from: npx evals runs`)
}

/** Loads today's eval files, which say what judge each evaluation has. One with no comparison is left out. */
async function withJobs(
  matches: readonly Match[],
  { pool, config }: Session,
  cwd: string,
): Promise<(Match & { job: Job })[]> {
  const paths = [...new Set(matches.map(({ sides: [, after] }) => after.file))]
  const { jobs, errors } = await collect(
    pool,
    { ...config, passWithNoTests: true },
    { files: [], cwd, paths },
  )
  const unready = jobs.flatMap(({ unready: message, info: { file } }) => (message ? { message, file } : []))
  const [error] = [...errors, ...unready]
  if (error) throw new UsageError('BAD_FILE', `${error.file}: ${error.message}`)
  const byKey = new Map(jobs.map((job) => [evaluationKey(job.info), job]))
  const found = matches.flatMap((match) => {
    const job = byKey.get(evaluationKey(match.sides[1]))
    return job ? { ...match, job } : []
  })
  if (found.length === 0) {
    const names = matches.map(({ sides: [, after] }) => evaluationLabel(after)).slice(0, 3)
    throw new UsageError(
      'NOTHING_SHARED',
      `Today's eval files do not run ${names.join(' or ')}, so there is no judge for it. Declare it again.`,
    )
  }
  const judged = found.filter(({ job }) => job.info.comparisons)
  if (judged.length > 0) return judged
  throw new UsageError(
    'BAD_FLAGS',
    'Say what makes an output better, as in: --rubric "Answers the question more directly"',
  )
}

function leftOut(cases: number, evaluations: number): string | undefined {
  const parts = [
    cases > 0 && `${plural(cases, 'case')} that the other run lacks, or asked differently`,
    evaluations > 0 && `${plural(evaluations, 'evaluation')} with no comparison in today's eval files`,
  ].filter(Boolean)
  return parts.length > 0 ? `Left out: ${parts.join('; ')}.` : undefined
}
