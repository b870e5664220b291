import { isUsageError, UsageError } from '@evals/core'
import {
  LabelStore,
  opinionsOf,
  Outputs,
  readExported,
  Sheet,
  type LabelRecord,
  type Subject,
} from '@evals/core/labels'
import { readRun, runIds } from '../store/runs'

export interface Imported {
  added: number
  /** They take the place of the same person's earlier answer. */
  changed: number
  unchanged: number
  blank: Sheet['blank']
}

/** Importing a file again stores only what is new in it, so one that was cut short is simply repeated. */
export async function importSheet(root: string, file: string, labeller: () => string): Promise<Imported> {
  const sheet = new Sheet(file)
  if (sheet.rows.length === 0)
    throw new UsageError('NO_LABELS', `${file} has no labels. Write pass or fail in its column "label".`)
  const matched = sheet.match(await findSubjects(root, new Set(sheet.rows.map(({ id }) => id))))
  const usual = sheet.rows.every(({ by }) => by) ? '' : labeller()

  const store = new LabelStore(root)
  const known = new Map<string, readonly LabelRecord[]>()
  const imported = { added: 0, changed: 0, unchanged: 0, blank: sheet.blank }
  for (const [{ label, note, by: named }, subject] of matched) {
    const key = JSON.stringify(subject.evaluation)
    if (!known.has(key)) known.set(key, store.of(subject.evaluation).records)
    const history = known.get(key)?.filter(({ id }) => id === subject.id) ?? []
    const by = named || usual
    const opinion = opinionsOf(history).get(subject.id)
    const old = opinion?.answers.find((answer) => answer.by === by)
    const isSame = old?.label === label && (old.note ?? '') === note
    if (!isSame) store.add(subject, { label, note, by, blind: true }, history)
    imported[isSame ? 'unchanged' : old ? 'changed' : 'added']++
  }
  return imported
}

/** From the copies that exports keep, or else from the stored runs, as when another machine made the export. */
async function findSubjects(root: string, ids: ReadonlySet<string>): Promise<Map<string, Subject>> {
  const found = new Map<string, Subject>()
  const isWanted = (id: string): boolean => ids.has(id) && !found.has(id)
  for (const subjects of readExported(root)) {
    for (const subject of subjects) if (isWanted(subject.id)) found.set(subject.id, subject)
    if (found.size === ids.size) break
  }
  for (const run of runIds(root).reverse()) {
    if (found.size === ids.size) break
    const stored = await readRun(root, run).catch((error: unknown) => {
      if (!isUsageError(error)) throw error
    })
    for (const evaluation of stored?.report.evaluations ?? []) {
      const outputs = Outputs.of(evaluation)
      for (const [id, output] of outputs.byId) if (isWanted(id)) found.set(id, outputs.subjectOf(output, run))
    }
  }
  return found
}
