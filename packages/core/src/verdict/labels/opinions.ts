import { mean } from '../../base/statistics/basics'
import { compareText } from '../../base/values/names'
import { addTo } from '../../base/values/records'
import type { Label, LabelRecord } from '../../model/label'

/** What people now say of one output. */
export interface Opinion {
  /** Each person's latest answer, oldest first. There is at least one. */
  answers: [LabelRecord, ...LabelRecord[]]
  /** The majority's. Absent if they are evenly split. */
  label: Label | undefined
  note: string | undefined
  /** The first answer of each person who gave it with no verdict in sight, and holds to it. Only these make a sample. */
  blind: LabelRecord[]
}

export function shareOfPasses(records: readonly LabelRecord[]): number {
  return mean(records.map(({ label }) => Number(label === 'pass')))
}

/** By output id. An output whose answers were all taken back has none. */
export function opinionsOf(records: readonly LabelRecord[]): Map<string, Opinion> {
  const histories = new Map<string, LabelRecord[]>()
  for (const record of records.toSorted((a, b) => compareText(a.at, b.at)))
    addTo(histories, record.id, record)
  const opinions = new Map<string, Opinion>()
  for (const [id, history] of histories) {
    const answers = history.filter(
      (record) => record.label && record === history.findLast(({ by }) => by === record.by),
    )
    if (answers.length === 0) continue
    const blind = answers.flatMap(({ by, label }) => {
      const first = history.find((each) => each.by === by)
      return first?.blind && first.label === label ? first : []
    })
    const share = shareOfPasses(answers)
    opinions.set(id, {
      answers: answers as Opinion['answers'],
      label: share === 0.5 ? undefined : share > 0.5 ? 'pass' : 'fail',
      note: answers.flatMap(({ note }) => note ?? []).join('\n') || undefined,
      blind,
    })
  }
  return opinions
}
