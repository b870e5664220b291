import { plural, preview, type EvaluationReport, type GoldenRecord } from '@evals/core'
import { inputOf, type Transfer } from '@evals/core/goldens'

/** The same answer for a script and for a person. */
export type Answer = [json: unknown, ...lines: string[]]

const MAX_LISTED = 20

export function transferAnswer(
  { added, updated, removed, unchanged, note }: Transfer,
  dryRun = false,
): Answer {
  const counts = { added: added.length, updated: updated.length, removed: removed.length, unchanged }
  const marked = Object.entries({ '+': added, '~': updated, '-': removed }).flatMap(([sign, goldens]) => [
    ...goldens.slice(0, MAX_LISTED).map((golden) => `${sign} ${describeGolden(golden)}`),
    ...(goldens.length > MAX_LISTED ? [`${sign} … and ${goldens.length - MAX_LISTED} more`] : []),
  ])
  const summary = Object.entries(counts)
    .map(([what, count]) => `${count} ${what}`)
    .join(', ')
  return [
    { ...counts, dryRun },
    ...(dryRun ? [...marked, `Dry run: ${summary}. Nothing was changed.`] : [`${summary}.`]),
    ...(note ? [note] : []),
  ]
}

export function withLeftOut(
  [json, ...lines]: Answer,
  withoutContent: EvaluationReport['withoutContent'],
): Answer {
  if (!withoutContent) return [json, ...lines]
  const { count, names } = withoutContent
  return [
    { ...(json as object), withoutContent },
    ...lines,
    `Left out ${plural(count, 'trace')} that ${count === 1 ? 'shows' : 'show'} no input:`,
    ...names.slice(0, MAX_LISTED).map((name) => `  ${name}`),
    ...(count > MAX_LISTED ? [`  … and ${count - MAX_LISTED} more`] : []),
  ]
}

export function kindOf({ multiTurn }: { multiTurn: boolean }): string {
  return multiTurn ? 'multi-turn' : 'single-turn'
}

export function describeGolden(golden: GoldenRecord): string {
  const { id, name, tags = [], finalized } = golden
  const notes = [tags.length > 0 && `[${tags.join(', ')}]`, finalized === false && '(not finalized)']
  return [id, name, preview(inputOf(golden), 70), ...notes].filter(Boolean).join('  ')
}
