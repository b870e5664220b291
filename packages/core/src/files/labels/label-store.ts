import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { greatest } from '../../base/statistics/basics'
import { isUsageError, UsageError } from '../../base/usage-error'
import { hashText } from '../../base/values/identity'
import type { Answer, LabelRecord, Subject } from '../../model/label'
import type { EvaluationRef, Report } from '../../model/records/report'
import { checkLabels, type StoredLabels } from '../../verdict/labels/check'
import { Outputs } from '../../verdict/labels/outputs'
import { writeFile } from '../disk/write-file'
import { evaluationFolders, LABELS_FOLDER } from './folder'
import { formatLabel, readLabel } from './label-file'

/**
 * Each answer is a new file with a name of its own, and no file is ever changed.
 * So writers need no lock, branches cannot conflict, and a write that fails can harm no other label.
 */
export class LabelStore {
  readonly #read = new Map<string, { mtimeMs: number; record: LabelRecord }>()

  constructor(readonly root: string) {}

  /** All that were given under this name, in any eval file. */
  named(name: string): StoredLabels {
    const { records, unreadable } = this.#in(folderOf(name))
    return { records: records.filter(({ evaluation }) => evaluation.name === name), unreadable }
  }

  /** Labels follow an eval file that was moved, but are not shared with a namesake in another file. */
  of({ file, name }: EvaluationRef): StoredLabels {
    const { records, unreadable } = this.named(name)
    const others = new Set(this.filesOf(records).filter((each) => each !== file))
    return { records: records.filter(({ evaluation }) => !others.has(evaluation.file)), unreadable }
  }

  /** The eval files that these labels name and that still exist. */
  filesOf(records: readonly LabelRecord[]): string[] {
    const files = new Set(records.map(({ evaluation }) => evaluation.file))
    return [...files].filter((file) => existsSync(path.join(this.root, file)))
  }

  evaluationNames(): string[] {
    const records = evaluationFolders(this.root).flatMap((folder) => this.#in(folder).records)
    return [...new Set(records.map(({ evaluation }) => evaluation.name))]
  }

  /** `known` are the evaluation's labels, if they are at hand. */
  add(subject: Subject, answer: Answer, known = this.of(subject.evaluation).records): LabelRecord {
    // A later answer must win, even within a millisecond or on a machine whose clock is behind.
    const earlier = known.filter(({ id }) => id === subject.id).map(({ at }) => Date.parse(at) + 1)
    const at = new Date(greatest([Date.now(), ...earlier])).toISOString()
    const record = { ...subject, ...answer, note: answer.note?.trim() || undefined, at }
    const label = `${LABELS_FOLDER}/${folderOf(subject.evaluation.name)}/${subject.id}.${randomBytes(6).toString('hex')}.json`
    writeFile(path.join(this.root, label), formatLabel(record), { label })
    return record
  }

  /** The report with `labelled` on each evaluation that has labels. A shard leaves that to the merge. */
  addTo(report: Report): Report {
    if (report.shard) return report
    const evaluations = report.evaluations.map((evaluation) => {
      const labels = this.of(evaluation)
      if (labels.records.length + labels.unreadable.length === 0) return evaluation
      const { cases, ...rest } = evaluation
      return { ...rest, labelled: checkLabels(Outputs.of(evaluation), labels), cases }
    })
    return { ...report, evaluations }
  }

  #in(name: string): StoredLabels {
    const folder = `${LABELS_FOLDER}/${name}`
    const [records, unreadable]: [LabelRecord[], string[]] = [[], []]
    const noting = (label: string, read: (file: string) => void): void => {
      try {
        read(path.join(this.root, label))
      } catch (error) {
        unreadable.push(isUsageError(error) ? error.message : `${label}: ${(error as Error).message}`)
      }
    }
    noting(folder, (whole) => {
      for (const file of existsSync(whole) ? readdirSync(whole).sort() : []) {
        const label = `${folder}/${file}`
        if (/^[^.].*\.json$/.test(file)) noting(label, (at) => records.push(this.#recordIn(at, label)))
      }
    })
    return { records, unreadable }
  }

  #recordIn(file: string, label: string): LabelRecord {
    const { mtimeMs } = statSync(file)
    const known = this.#read.get(file)
    const record = known?.mtimeMs === mtimeMs ? known.record : readLabel(file, label)
    this.#read.set(file, { mtimeMs, record })
    return record
  }
}

/** For work that would be wrong without every label. */
export function whole({ records, unreadable }: StoredLabels): readonly LabelRecord[] {
  if (unreadable.length > 0) throw new UsageError('DAMAGED', unreadable.join('\n'))
  return records
}

/** Safe on every file system, whatever the name. Stored labels are found by this, so it must never change. */
function folderOf(evaluation: string): string {
  const words = evaluation.toLowerCase().match(/[a-z0-9]+/g) ?? []
  return [...words.join('-').slice(0, 40).split('-').filter(Boolean), hashText(evaluation).slice(0, 6)].join(
    '-',
  )
}
