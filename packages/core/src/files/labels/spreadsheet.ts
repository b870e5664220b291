import { UsageError } from '../../base/usage-error'
import type { Json } from '../../base/values/json'
import { preview } from '../../base/values/preview'
import { mapKeys } from '../../base/values/records'
import { LABELS, type Label, type Subject } from '../../model/label'
import { Problems } from '../datasets/problems'
import { formatTable, parseTable } from '../datasets/syntax/csv'
import { readText } from '../disk/read-text'
import { gist, isSameCell } from './same-cell'

/** Excel holds 32,767 characters in a cell, and spills the rest of a longer one into the next rows. */
const MAX_CELL = 32_000
const MAX_PROBLEMS = 20
const WORDS: Record<Label, RegExp> = {
  pass: /^(?:pass(?:ed)?|p|yes|y|true|1)$/i,
  fail: /^(?:fail(?:ed)?|f|no|n|false|0)$/i,
}

interface SheetRow {
  id: string
  label: Label
  note: string
  by: string
  /** What the person had before them. Absent if the column was deleted. */
  shown: { input?: string; output?: string }
  index: number
}

const isTsv = (file: string): boolean => /\.tsv$/i.test(file)

function cellOf(json: Json | undefined): string {
  const text = typeof json === 'string' ? json : (JSON.stringify(json) ?? '')
  const kept =
    text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)} … (cut short: see the rest in evals view)` : text
  // A null byte would make the file unreadable as text, and so would half a character.
  return kept.replace(/[\0\p{Surrogate}]/gu, '\ufffd')
}

/** No column holds a verdict, so the labels are blind. */
export function formatSheet(subjects: readonly Subject[], file: string): string {
  const hasExpected = subjects.some((subject) => subject.case.expected !== undefined)
  const hasSeveral = new Set(subjects.map(({ evaluation }) => evaluation.name)).size > 1
  const extra = [...(hasExpected ? ['expected'] : []), ...(hasSeveral ? ['evaluation'] : [])]
  const rows = subjects.map(({ id, case: { input, expected }, output, evaluation }) => ({
    id,
    input: cellOf(input),
    output: cellOf(output),
    expected: cellOf(expected),
    evaluation: evaluation.name,
  }))
  return formatTable({ columns: ['id', 'input', 'output', 'label', 'note', ...extra], rows }, isTsv(file))
}

/** A filled-in spreadsheet. Any problem is found before a label is stored. */
export class Sheet {
  readonly rows: SheetRow[] = []
  /** The rows with no label, and those of them that have a note. */
  readonly blank = { rows: 0, notes: 0 }
  readonly #problems: Problems

  constructor(file: string) {
    this.#problems = new Problems(file)
    const table = parseTable(readText(file), isTsv(file), (column) => /^label$/i.test(column), this.#problems)
    const columns = table?.columns.map((name) => name.toLowerCase()) ?? []
    for (const name of table ? ['id', 'label'] : []) {
      const count = columns.filter((each) => each === name).length
      if (count === 1) continue
      const found = `It needs one column "${name}", and has ${preview(table?.columns)}.`
      this.#problems.add(undefined, `${found} Start from a file made by: npx evals labels export`)
    }
    this.#throwIfAny()
    table?.rows.forEach((cells, index) =>
      this.#read(
        mapKeys(cells, (name) => name.toLowerCase()),
        index,
      ),
    )
  }

  #read(cells: Partial<Record<string, string>>, index: number): void {
    const cell = (name: string): string => cells[name]?.trim() ?? ''
    const word = cell('label').normalize('NFKC').replace(/\.$/, '')
    const label = LABELS.find((each) => WORDS[each].test(word))
    const shown = { input: cells.input, output: cells.output }
    if (label)
      this.rows.push({
        id: cell('id').toLowerCase(),
        label,
        note: cell('note'),
        by: cell('by'),
        shown,
        index,
      })
    else if (cell('label'))
      this.#problems.add(
        [index],
        `The label is ${preview(cell('label'))}. Write pass or fail, or leave it empty.`,
      )
    else {
      this.blank.rows++
      if (cell('note')) this.blank.notes++
    }
  }

  /** Each row with its output, or an error that lists every row which does not fit one. */
  match(subjects: ReadonlyMap<string, Subject>): [SheetRow, Subject][] {
    const seen = new Map<string, SheetRow>()
    const known = (column: 'input' | 'output'): Set<string> =>
      new Set(Array.from(subjects.values(), (subject) => gist(cellsOf(subject)[column])))
    const ofAll = { input: known('input'), output: known('output') }
    const matched = this.rows.flatMap((row): [SheetRow, Subject][] => {
      const refuse = (message: string): [] => this.#problems.add([row.index], message) ?? []
      const subject = subjects.get(row.id)
      if (!subject)
        return refuse(
          `No export or stored run here has the id ${preview(row.id)}. Import it where it was exported.`,
        )
      for (const column of ['input', 'output'] as const) {
        const [now, then] = [row.shown[column], cellsOf(subject)[column]]
        if (now === undefined || isSameCell(then, now, ofAll[column])) continue
        return refuse(
          `The ${column} is ${preview(now)}, but that of ${row.id} is ${preview(then)}. If it was edited, or sorted apart from its id, put it back; and save as "CSV UTF-8".`,
        )
      }
      const twin = seen.get(`${row.id} ${row.by}`)
      seen.set(`${row.id} ${row.by}`, row)
      if (!twin) return [[row, subject]]
      if (twin.label === row.label && twin.note === row.note) return []
      return refuse(
        `${row.id} is on line ${this.#problems.lineOf([twin.index])} too, with another answer. Keep one, or name each person in a column "by".`,
      )
    })
    this.#throwIfAny()
    return matched
  }

  #throwIfAny(): void {
    if (this.#problems.count === 0) return
    throw new UsageError(
      'BAD_LABELS',
      [...this.#problems.firstLines(MAX_PROBLEMS), 'Nothing was imported.'].join('\n'),
    )
  }
}

function cellsOf(subject: Subject): { input: string; output: string } {
  return { input: cellOf(subject.case.input), output: cellOf(subject.output) }
}
