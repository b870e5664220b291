import { statSync } from 'node:fs'
import {
  groupDigits,
  LABELS_FOLDER,
  plural,
  suggest,
  UsageError,
  writeFile,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import { formatSheet, keepExported, LabelStore, opinionsOf, Outputs, Sample, whole } from '@evals/core/labels'
import {
  clip,
  evaluationLabel,
  labelFigures,
  labelNotes,
  passCount,
  statementLines,
  whyNotCorrected,
} from '@evals/reporters'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { importSheet } from '../labels/import-sheet'
import { labellerOf } from '../labels/labeller'
import { printJson, printLines } from '../output/terminal'
import { findRun, readRun, runIds } from '../store/runs'
import { stateAfter } from '../store/watched-state'

export interface LabelsFlags {
  root?: string
  run?: string
  evaluation?: string
  sample?: number
  force?: boolean
  by?: string
  json?: boolean
}

/** The latest runs may be of other evaluations, such as one that tunes the judge. */
const SEARCHED_RUNS = 50
const MAX_DISAGREEMENTS = 100

export async function exportCommand(file: string, flags: LabelsFlags): Promise<number> {
  if (!/\.[ct]sv$/i.test(file)) throw new UsageError('BAD_FLAGS', `${file}: name a .csv or .tsv file.`)
  if (!flags.force && statSync(file, { throwIfNoEntry: false })?.size)
    throw new UsageError('EXISTS', `${file} exists, and may hold labels. Name another file, or pass --force.`)
  const { root } = findProject(flags)
  const { id, evaluations } = await openRun(root, flags, ({ ofLabels }) => !ofLabels)
  const store = new LabelStore(root)
  const subjects = evaluations.flatMap((evaluation) => {
    const outputs = Outputs.of(evaluation)
    const waiting = new Sample(outputs, opinionsOf(whole(store.of(evaluation)))).waiting()
    return waiting.slice(0, flags.sample).map((output) => outputs.subjectOf(output, id))
  })
  if (subjects.length === 0)
    throw new UsageError('NO_OUTPUT', `Run ${id} has no output that still needs a label.`)
  keepExported(root, subjects)
  writeFile(file, formatSheet(subjects, file))
  printLines([
    `Wrote ${plural(subjects.length, 'output')} of run ${id} to ${file}.`,
    'Write pass or fail under "label", from the top down. Then store them with: npx evals labels import',
    ...(evaluations.some(({ notRun }) => notRun > 0)
      ? ['That run did not finish, so they will give no corrected pass rate.']
      : []),
  ])
  return EXIT_CODES.passed
}

export async function importCommand(file: string, flags: LabelsFlags): Promise<number> {
  const { root } = findProject(flags)
  const { added, changed, unchanged, blank } = await importSheet(root, file, () => labellerOf(root, flags.by))
  const lines = [
    `Stored ${plural(added + changed, 'label')} in ${LABELS_FOLDER}.`,
    unchanged > 0 && `Already there: ${groupDigits(unchanged)}.`,
    changed > 0 &&
      `In place of the same person's earlier answer: ${groupDigits(changed)}. For another person's file, pass --by.`,
    blank.rows > 0 && `Rows with no label: ${groupDigits(blank.rows)}.`,
    blank.notes > 0 && `Notes left out, as their rows have no label: ${groupDigits(blank.notes)}.`,
  ]
  printLines(lines.filter((line) => line !== false))
  return EXIT_CODES.passed
}

export async function reportCommand(flags: LabelsFlags): Promise<number> {
  const { root } = findProject(flags)
  const store = new LabelStore(root)
  const report = await openRun(root, flags, (evaluation) => whole(store.of(evaluation)).length > 0)
  const { evaluations } = store.addTo({ ...report, shard: undefined })
  if (flags.json)
    printJson(
      evaluations.flatMap((evaluation) => rowsOf(evaluation, report.id)),
      2,
    )
  else if (evaluations.length > 0) printLines([`Run ${report.id}`, ...evaluations.flatMap(linesOf)])
  else printLines([`No evaluation of run ${report.id} has labels. Give some under Review in: npx evals view`])
  return EXIT_CODES.passed
}

/** A row per assertion, or one with no `result` if the labelled outputs have none. */
function rowsOf({ file, name, labelled: check }: EvaluationReport, run: string): object[] {
  if (!check) return []
  const { labelled, corrected, sample, changed, results } = check
  const rows = results.length > 0 ? results : [{ result: null, labelled, kappa: null, corrected }]
  const whyNot = whyNotCorrected(check) ?? null
  return rows.map((row) => ({
    ...{ evaluation: name, file, run, ...row, whyNot, sample },
    judgeChanged: changed.some((each) => each === row.result),
  }))
}

function linesOf(evaluation: EvaluationReport): string[] {
  const facts = [passCount(evaluation), ...labelFigures(evaluation).map(({ phrase }) => phrase)]
  const notes = labelNotes(evaluation).flatMap((note) => statementLines(note, MAX_DISAGREEMENTS))
  return [
    '',
    `${evaluationLabel(evaluation)}  ${facts.join(', ')}`,
    ...notes.map((line) => `  ${clip(line, 500)}`),
  ]
}

/** The run that was named, or else the latest that has a fitting evaluation, with only those that fit. */
async function openRun(
  root: string,
  flags: LabelsFlags,
  fits: (each: EvaluationReport) => boolean,
): Promise<Report> {
  const first = findRun(root, flags.run)
  const ids = flags.run ? [first] : runIds(root).slice(-SEARCHED_RUNS).reverse()
  const names = new Set<string>()
  let latest: Report | undefined
  for (const id of ids) {
    const stored = await readRun(root, id)
    if (stored.isRunning && flags.run)
      throw new UsageError('RUNNING', `Run ${id} is still going. Wait for its end.`)
    if (stored.isRunning) continue
    const { report } = await stateAfter(stored, (earlier) => readRun(root, earlier))
    for (const { name } of report.evaluations) names.add(name)
    const evaluations = report.evaluations.filter(
      (each) => (flags.evaluation ?? each.name) === each.name && fits(each),
    )
    if (evaluations.length > 0) return { ...report, evaluations }
    latest ??= { ...report, evaluations }
  }
  if (!latest) throw new UsageError('RUNNING', `Run ${first} is still going. Wait for its end.`)
  if (flags.evaluation === undefined || names.has(flags.evaluation)) return latest
  throw new UsageError(
    'NO_EVALUATION',
    `There is no evaluation "${flags.evaluation}". ${suggest(flags.evaluation, [...names])}`,
  )
}
