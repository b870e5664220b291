import { isPlainObject, isRecord } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import type { EvaluatorContext } from '../../../model/evaluator'
import { rule } from '../../../model/option-rules'
import { idOf } from '../../../model/records/chunk'
import { needs, unpacked } from '../scorer'

// Reads the two sides of a ranking: the ids that are relevant, and those that were retrieved.

/** A path such as `'metadata.sources'`, or a function of the evaluator's context. */
export type IdSource<Context = EvaluatorContext> = string | ((context: Context) => unknown)

const PATH = /^(?:input|output|expected|metadata|attributes|golden)(?:\.[^.]+)*$/
export const ID_SOURCE = rule(
  "a function, or a path such as 'metadata.sources' that starts with input, output, expected, metadata, attributes or golden",
  (value) => typeof value === 'function' || (typeof value === 'string' && PATH.test(value)),
)

function read(source: IdSource, context: EvaluatorContext): { value: unknown; arrived: () => string } {
  const value = unpacked(
    typeof source === 'function'
      ? source(context)
      : source
          .split('.')
          .reduce<unknown>((holder, key) => Reflect.get(Object(unpacked(holder)) as object, key), context),
  )
  const subject = typeof source === 'function' ? 'its function returned' : `"${source}" is`
  return { value, arrived: () => `${subject} ${preview(value)}` }
}

const itemsOf = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) || value instanceof Set ? [...(value as Iterable<unknown>)] : undefined

const idOfItem = (item: unknown): string | undefined => idOf(isRecord(item) ? item.id : item)

function entriesOf(value: unknown): [unknown, unknown][] | undefined {
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)]
  return isPlainObject(value) ? Object.entries(value) : itemsOf(value)?.map((id) => [id, 1])
}

/** The grade of each relevant id. There is at least one, and all are above 0. */
export function gradesOf(scorer: string, source: IdSource, context: EvaluatorContext): Map<string, number> {
  const { value, arrived } = read(source, context)
  const refuse = (): never =>
    needs(
      scorer,
      `the relevant ids, as a list or as a map from id to grade, but ${arrived()}. Give the case such an "expected", or point to them, as in { relevant: 'metadata.sources' }.`,
    )
  const grades = new Map<string, number>()
  for (const [key, grade] of entriesOf(value) ?? refuse()) {
    const id = idOf(key) ?? refuse()
    if (typeof grade !== 'number' || !Number.isFinite(grade)) return refuse()
    if (grade > 0) grades.set(id, grade)
  }
  if (grades.size > 0) return grades
  return needs(
    scorer,
    `at least one relevant id, but ${arrived()}. Add one, or move the cases that have none to another evaluation.`,
  )
}

/** Best first, and each once. */
export function rankingOf(
  scorer: string,
  source: IdSource | undefined,
  context: EvaluatorContext,
  grades: ReadonlyMap<string, number>,
): string[] {
  const ids = source === undefined ? idsOfChunks(scorer, context, grades) : idsAt(scorer, source, context)
  return [...new Set(ids)]
}

function idsAt(scorer: string, source: IdSource, context: EvaluatorContext): string[] {
  const { value, arrived } = read(source, context)
  const refuse = (): never =>
    needs(scorer, `"retrieved" to give a list of ids, or of objects with an "id", but ${arrived()}.`)
  return (itemsOf(value) ?? refuse()).map((item) => idOfItem(item) ?? refuse())
}

function idsOfChunks(
  scorer: string,
  { chunks }: EvaluatorContext,
  grades: ReadonlyMap<string, number>,
): string[] {
  if (!chunks) {
    needs(
      scorer,
      "to know what was retrieved. Call recordRetrieval([{ id, text }]) in the task, or point to the ids, as in { retrieved: 'output.sources' }.",
    )
  }
  // Text stands in for an id, but prose can never equal ids that have no spaces, and would score 0 for ever.
  const prose = chunks.find(({ id, text = '' }) => id === undefined && /\s/.test(text))
  if (prose && ![...grades.keys()].some((id) => /\s/.test(id))) {
    needs(
      scorer,
      `an id for each chunk, but one is only ${preview(prose.text)}. Call recordRetrieval([{ id, text }]) in the task.`,
    )
  }
  return chunks.map(({ id, text = '' }) => id ?? text)
}
