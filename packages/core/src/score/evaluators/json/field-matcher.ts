import { munkres } from 'munkres'
import { sum } from '../../../base/statistics/basics'
import { decodeValue } from '../../../base/values/decode'
import { RESERVED_KEY } from '../../../base/values/encode'
import { isRecord, type Json } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import { isSameData } from '../exact-data'
import { creditOf, type FieldComparer } from './comparers'

export interface FieldRules {
  /** Paths to leave out, such as `'id'` or `'items.*.id'`. */
  ignore?: readonly string[]
  /** Lets the items of every list, or of the lists at these paths, come in any order. */
  anyOrder?: boolean | readonly string[]
  /** By path. What a comparer is given counts as one field, even if it is a list or an object. */
  compare?: Readonly<Record<string, FieldComparer>>
}

export interface Tally {
  /** The fields of either side. One that both have counts once. */
  fields: number
  credit: number
}

/** Absent on the side that lacks it. */
type Side = Json | undefined

/** Compares two encoded values, field by field. */
export class FieldMatcher {
  readonly #ignored: RegExp[]
  readonly #unordered: RegExp[]
  readonly #comparers: [RegExp, FieldComparer][]

  constructor({ ignore = [], anyOrder = false, compare = {} }: FieldRules) {
    this.#ignored = ignore.map(patternOf)
    this.#unordered = anyOrder === true ? [/^/] : (anyOrder || []).map(patternOf)
    this.#comparers = Object.entries(compare).map(([path, comparer]) => [patternOf(path), comparer])
  }

  /** Adds a line to `faults` for each place that lost credit. */
  match(actual: Side, expected: Side, path: string, faults?: string[]): Tally {
    if (this.#ignored.some((pattern) => pattern.test(path))) return { fields: 0, credit: 0 }
    const comparer = this.#comparers.find(([pattern]) => pattern.test(path))?.[1]
    const [ours, theirs] = comparer ? [] : [partsOf(actual), partsOf(expected)]
    if (ours && theirs && Array.isArray(actual) === Array.isArray(expected)) {
      const isUnordered = Array.isArray(actual) && this.#unordered.some((pattern) => pattern.test(path))
      const pairs = isUnordered ? this.#bestPairs(actual, expected as Json[], path) : pairsByKey(ours, theirs)
      const tallies = pairs.map(([key, a, b]) => this.match(a, b, join(path, key), faults))
      const fields = sum(tallies.map((tally) => tally.fields))
      // Nothing was expected here, and nothing came.
      if (fields === 0 && theirs.size === 0) return { fields: 1, credit: 1 }
      return { fields, credit: sum(tallies.map((tally) => tally.credit)) }
    }
    const fields = Math.max(this.#sizeOf(actual, ours, path), this.#sizeOf(expected, theirs, path))
    const credit =
      actual === undefined || expected === undefined
        ? 0
        : comparer
          ? creditOf(comparer, decodeValue(actual), decodeValue(expected), path)
          : Number(isSameData(decodeValue(actual), decodeValue(expected)))
    if (credit < fields) faults?.push(`${path || 'output'}: ${faultOf(actual, expected)}`)
    return { fields, credit }
  }

  #sizeOf(value: Side, parts: Parts | undefined, path: string): number {
    if (value === undefined) return 0
    if (!parts?.size) return 1
    return sum(Array.from(parts, ([key, part]) => this.match(part, undefined, join(path, key)).fields))
  }

  /** The pairing that earns the most, so that no order of the items scores differently. */
  #bestPairs(actual: Json[], expected: Json[], path: string): Pair[] {
    const costs = expected.map((wanted, index) => {
      const itemPath = join(path, String(index))
      return actual.map((item) => {
        const { fields, credit } = this.match(item, wanted, itemPath)
        const apart =
          this.match(item, undefined, itemPath).fields + this.match(undefined, wanted, itemPath).fields
        // Of two pairings that earn the same, the one whose items share more fields scores higher.
        return -Math.round(credit * 1e9) - (apart - fields)
      })
    })
    const partners = new Map(munkres(costs))
    const taken = new Set(partners.values())
    return [
      ...expected.map((wanted, index): Pair => [String(index), actual[partners.get(index) ?? -1], wanted]),
      ...actual.flatMap((item, index): Pair[] =>
        taken.has(index) ? [] : [[String(index), item, undefined]],
      ),
    ]
  }
}

type Parts = Map<string, Json>
type Pair = [key: string, actual: Side, expected: Side]

/** `undefined` for a single value, which an encoded date, set or the like is too. */
export function partsOf(value: Side): Parts | undefined {
  if (Array.isArray(value)) return new Map(value.map((item, index) => [String(index), item]))
  if (!isRecord(value) || '$type' in value) return undefined
  const entries = Object.entries(value).filter(([key]) => key !== '$class')
  // An instance with no visible fields, such as a Promise, is not an empty object.
  if (entries.length === 0 && '$class' in value) return undefined
  return new Map(entries.map(([key, field]) => [RESERVED_KEY.test(key) ? key.slice(1) : key, field]))
}

function pairsByKey(actual: Parts, expected: Parts): Pair[] {
  const keys = new Set([...expected.keys(), ...actual.keys()])
  return Array.from(keys, (key) => [key, actual.get(key), expected.get(key)])
}

const join = (path: string, key: string): string => (path ? `${path}.${key}` : key)

/** `*` is any one key or index. `items[0]`, `items[*]` and `items[]` are taken too. */
function patternOf(path: string): RegExp {
  const dotted = path.replace(/\[(\d*|\*)\]/g, (_, index: string) => `.${index || '*'}`).replace(/^\./, '')
  const escaped = dotted.replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
  return new RegExp(`^(?=[^])${escaped.replaceAll('*', '[^.]*')}$`)
}

function faultOf(actual: Side, expected: Side): string {
  const shown = (value: Json): string => preview(decodeValue(value), 60)
  if (expected === undefined) return `not expected, got ${shown(actual as Json)}`
  return `expected ${shown(expected)}, ${actual === undefined ? 'but it is missing' : `got ${shown(actual)}`}`
}
