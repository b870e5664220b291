import { trialsOf } from '../account/trials'
import { linesOf } from './rows'
import { hasTerms, termsOf } from './search'
import { selectCases, type Selected } from './select-cases'
import {
  keyOf,
  type CaseDetail,
  type CaseEntry,
  type CaseQuery,
  type CaseTable,
  type EvaluationOverview,
  type PageRun,
  type Row,
  type RowPage,
  type RowQuery,
  type RunOverview,
  type RunSource,
} from './source'
import { measureOf, standingOf, variantsAround } from './variants'

const MAX_ROWS = 500

/** Answers the page's questions. The HTML report runs it in the browser, and `evals view` in its server. */
export function createSource(run: PageRun): RunSource {
  const queries = new Queries(run.overview, run.tables)
  return {
    overview: () => Promise.resolve(run.overview),
    rows: (query) => Promise.resolve(query).then((asked) => queries.rows(asked)),
    case: (query) => Promise.resolve(query).then((asked) => queries.case(asked)),
  }
}

class Queries {
  /** Scrolling asks for one selection again and again, and typing for ever narrower searches. */
  #selected?: Selected & { key: string }
  #searched?: { table: CaseTable; terms: string[]; indexes: number[] }
  readonly #indexesById = new Map<CaseTable, Map<string, number>>()

  constructor(
    readonly overview: RunOverview,
    readonly tables: readonly CaseTable[],
  ) {}

  rows({ offset, limit, locate, ...selection }: RowQuery): RowPage {
    const place = this.#placeOf(selection.evaluation)
    const table = this.tables[place]
    if (!table) return { offset: 0, rows: [], total: 0, counts: {}, position: -1 }

    const others = variantsAround(this.overview, place).filter(({ evaluation }) => evaluation !== place)
    const chosen = others.filter(({ name }) => name === selection.versus)
    const score = measureOf(this.overview.evaluations[place] as EvaluationOverview, selection.by)
    const standing = (entry: CaseEntry): Row['standing'] => {
      if (others.length === 0) return undefined
      const rivals = (chosen.length > 0 ? chosen : others).map(({ evaluation }) =>
        this.#entry(evaluation, entry.id),
      )
      return standingOf(entry, rivals, score)
    }
    const key = JSON.stringify(selection)
    if (this.#selected?.key !== key) {
      const found = this.#search(table, termsOf(selection.search ?? ''))
      this.#selected = { key, ...selectCases(table.entries, found, selection, standing) }
    }

    const { indexes, counts } = this.#selected
    const start = within(offset, indexes.length)
    const rows = indexes.slice(start, start + within(limit, MAX_ROWS)).map((index): Row => {
      const entry = table.entries[index] as CaseEntry
      const rivals = others.map(({ name, evaluation }) => ({
        name,
        entry: this.#entry(evaluation, entry.id),
      }))
      return { ...entry, ...linesOf(entry, table.read(index)), standing: standing(entry), rivals }
    })
    const position = locate ? indexes.indexOf(this.#indexOf(place, locate)) : -1
    return { offset: start, rows, total: indexes.length, counts, position }
  }

  case({ evaluation, id }: CaseQuery): CaseDetail | null {
    const place = this.#placeOf(evaluation)
    const read = (at: number): Partial<Pick<CaseDetail, 'entry' | 'whole'>> => {
      const entry = this.#entry(at, id)
      return { entry, whole: entry && this.tables[at]?.read(this.#indexOf(at, id)) }
    }
    const { entry, whole } = read(place)
    if (!entry) return null
    const around = variantsAround(this.overview, place)
    const keyAt = (at: number): string => keyOf(this.overview.evaluations[at] as EvaluationOverview)
    const variants = around.map(({ name, evaluation: at }) => {
      const own = read(at)
      const result = own.whole && trialsOf(own.whole)[own.entry?.trial ?? 0]
      return {
        name,
        evaluation: keyAt(at),
        entry: own.entry,
        output: result?.output,
        error: result?.errors[0]?.message,
        media: own.whole?.media,
      }
    })
    const [first] = around
    const against = first &&
      whole?.pairs && {
        name: first.name,
        evaluation: keyAt(first.evaluation),
        outputs: Object.fromEntries(
          read(first.evaluation).whole?.runs.map(({ trial, output }) => [trial, output]) ?? [],
        ),
      }
    return { entry, whole, variants, against }
  }

  #search(table: CaseTable, terms: string[]): Iterable<number> {
    if (terms.length === 0) return table.entries.keys()
    const last = this.#searched?.table === table ? this.#searched : undefined
    if (last?.terms.join('\n') === terms.join('\n')) return last.indexes
    const isNarrower = last?.terms.every((old) => terms.some((term) => term.includes(old)))
    const indexes = (last && isNarrower ? last.indexes : [...table.entries.keys()]).filter((index) =>
      hasTerms(terms, table.entries[index] as CaseEntry, () => table.read(index)),
    )
    this.#searched = { table, terms, indexes }
    return indexes
  }

  #placeOf(key: string): number {
    return this.overview.evaluations.findIndex((each) => keyOf(each) === key)
  }

  #entry(place: number, id: string): CaseEntry | undefined {
    return this.tables[place]?.entries[this.#indexOf(place, id)]
  }

  #indexOf(place: number, id: string): number {
    const table = this.tables[place]
    if (!table) return -1
    if (!this.#indexesById.has(table))
      this.#indexesById.set(table, new Map(table.entries.map((entry, index) => [entry.id, index])))
    return this.#indexesById.get(table)?.get(id) ?? -1
  }
}

/** A number from an address may be anything. */
function within(count: number, most: number): number {
  return Math.min(most, Math.max(0, Math.floor(count) || 0))
}
