import type { Changed, EvaluationReport, Report } from '@evals/core'
import { addTo, plural, sum } from '@evals/core/portable'
import { evaluationLabel, OWN_WORDS, statement } from './statement'
import type { Note } from './types'

// What a run did not do, so that no reader takes a part for the whole.

type Choice = Pick<Report, 'changed' | 'sample'>

const MAX_LISTED = 20
export const UNAFFECTED = 'no changed file can affect it'

export function leftOutOfRun(report: Report): Note[] {
  const { filtered, shard, skipped, evaluations } = report
  const notes: Note[] = []
  if (filtered && evaluations.length > 0) {
    const brief = 'only part of the suite ran, so this says nothing of the rest'
    notes.push(statement('filtered', 'Filtered', `Filtered: ${brief}.`, { ...OWN_WORDS, brief }))
  }
  if (shard) {
    const brief = `${shard.index}/${shard.count}; thresholds and averages are left to "evals merge"`
    notes.push(statement('shard', 'Shard', `This is shard ${brief}.`, { ...OWN_WORDS, brief }))
  }
  if (skipped.length > 0) {
    const details = capped(skipped.map((ref) => `Skipped: ${evaluationLabel(ref)}`))
    const sentence = `Left out ${plural(skipped.length, 'evaluation')} marked skip.`
    notes.push(statement('skipped', 'Skipped', sentence, { ...OWN_WORDS, details }))
  }
  return [...notes, ...leftOutByChoice(report), ...unfinished(report)]
}

function unfinished({ evaluations, status, spent }: Report): Note[] {
  const notRun = sum(evaluations.map((each) => each.notRun))
  if (notRun === 0) return []
  const isOverLimit = status !== 'interrupted' && spent?.limit !== undefined && spent.cost >= spent.limit
  const why = isOverLimit
    ? `--max-cost is $${spent.limit}`
    : `the run ${status === 'interrupted' ? 'was interrupted' : 'stopped early'}`
  const count = plural(notRun, 'run')
  return [
    statement(
      isOverLimit ? 'cost-limit' : 'unfinished',
      'Unfinished',
      `${count} did not finish, because ${why}.`,
      {
        ...OWN_WORDS,
        brief: `${count}, because ${why}`,
      },
    ),
  ]
}

/** By `--changed` and `--sample`. */
export function leftOutByChoice({ changed, sample }: Choice): Note[] {
  const notes: Note[] = []
  if (changed) {
    const details = changedLines(changed)
    notes.push(statement('changed', 'Unaffected', changedSentence(changed), { ...OWN_WORDS, details }))
  }
  if (sample) {
    const sentence = `This is a sample of at most ${plural(sample.size, 'case')} of each evaluation (seed ${sample.seed}): a partial run, which says nothing of the rest.`
    notes.push(statement('sample', 'Sample', sentence, OWN_WORDS))
  }
  return notes
}

function changedSentence({ ref, base, affected, skipped }: Changed): string {
  const changes = ref === undefined ? 'uncommitted changes' : `changes since ${base?.slice(0, 7)}`
  if (affected.length === 0)
    return `Nothing is affected by the ${changes}: ${plural(skipped.length, 'evaluation')} skipped.`
  return skipped.length === 0
    ? `The ${changes} can affect every evaluation, so none is skipped.`
    : `Skipped ${plural(skipped.length, 'evaluation')} that the ${changes} cannot affect.`
}

/** Why each file runs, and what is skipped. */
function changedLines({ affected, skipped }: Changed): string[] {
  const byReason = new Map<string, string[]>()
  for (const { file, reason } of affected) addTo(byReason, reason, file)
  const running = Array.from(
    byReason,
    ([reason, files]) =>
      `Affected: ${files.length > 3 ? plural(files.length, 'file') : files.join(', ')} (${reason})`,
  )
  return [running, skipped.map((ref) => `Skipped: ${evaluationLabel(ref)} (${UNAFFECTED})`)].flatMap(capped)
}

function capped(lines: string[]): string[] {
  return lines.length > MAX_LISTED
    ? [...lines.slice(0, MAX_LISTED), `… and ${lines.length - MAX_LISTED} more, all in the JSON report`]
    : lines
}

export function leftOutOfEvaluation({ skipped, unfinalized, withoutContent }: EvaluationReport): Note[] {
  const notes: Note[] = []
  if (skipped.length > 0) {
    const cases = skipped.map((id) => ({ id, name: id }))
    const sentence = `Left out ${plural(skipped.length, 'case')} marked skip.`
    notes.push(statement('skipped', 'Skipped', sentence, { ...OWN_WORDS, cases, caseLines: [] }))
  }
  if (unfinalized) {
    const sentence = `Left out ${plural(unfinalized, 'golden')} that ${unfinalized === 1 ? 'is' : 'are'} not finalized.`
    notes.push(statement('unfinalized', 'Not finalized', sentence, OWN_WORDS))
  }
  if (withoutContent) {
    const { count, names } = withoutContent
    const sentence = `Left out ${plural(count, 'trace')} that ${count === 1 ? 'shows' : 'show'} no input.`
    const details = [...names.slice(0, 5), ...(count > 5 ? [`… and ${count - 5} more`] : [])]
    notes.push(statement('without-content', 'No content', sentence, { details }))
  }
  return notes
}
