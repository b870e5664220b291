import { isAtLeast, isAtMost } from '../../../base/statistics/limits'
import { UsageError } from '../../../base/usage-error'
import { isEqual } from '../../../base/values/identity'
import { isPlainObject, parseIfJson } from '../../../base/values/json'
import { camelCase, snakeCase } from '../../../base/values/names'
import { getOwn } from '../../../base/values/records'
import { millisecondsFromFile, parseDuration, type Duration } from '../../../model/duration'
import { checkOptions, rule, rules, type Rule } from '../../../model/option-rules'
import { ancestorsOf, descendantsOf, SPAN_STATUSES, type SpanNode } from '../../../model/records/span'

/** All of its fields must hold, and bounds are inclusive. */
export interface SpanQuery {
  nameEquals?: string
  nameContains?: string
  /** A string is matched from the start of the name. */
  nameMatchesRegex?: string | RegExp
  hasAttributes?: Record<string, unknown>
  hasAttributeKeys?: readonly string[]
  hasStatus?: SpanNode['status']
  minDuration?: Duration
  maxDuration?: Duration
  not?: SpanQuery
  and?: readonly SpanQuery[]
  /** Must be the only field. */
  or?: readonly SpanQuery[]
  minChildCount?: number
  maxChildCount?: number
  someChildHas?: SpanQuery
  allChildrenHave?: SpanQuery
  noChildHas?: SpanQuery
  minDescendantCount?: number
  maxDescendantCount?: number
  someDescendantHas?: SpanQuery
  allDescendantsHave?: SpanQuery
  noDescendantHas?: SpanQuery
  /** A span directly under the task has depth 0. */
  minDepth?: number
  maxDepth?: number
  someAncestorHas?: SpanQuery
  allAncestorsHave?: SpanQuery
  noAncestorHas?: SpanQuery
  /** A descendant or ancestor that matches is tested, but nothing past it. Counts ignore this. */
  stopRecursingWhen?: SpanQuery
}

type Relatives = (span: SpanNode, stopAt?: (span: SpanNode) => boolean) => SpanNode[]
type Field<Value> = [Rule, (span: SpanNode, wanted: Value, query: SpanQuery) => boolean]

const QUERY = rule('a span query', isPlainObject)
const QUERIES = rule(
  'an array of span queries, with at least one',
  (value) => Array.isArray(value) && value.length > 0,
)
const TIME = rule(rules.duration.expected, (value) => value === 0 || rules.duration.accepts(value))
const PATTERN = rule(
  "a regular expression in JavaScript's syntax",
  (value) => value instanceof RegExp || (typeof value === 'string' && isPattern(value)),
)

function isPattern(text: string): boolean {
  try {
    return !!new RegExp(text)
  } catch {
    return false
  }
}

const childrenOf: Relatives = ({ children }) => children
const atLeast = (relatives: Relatives): Field<number> => [
  rules.count,
  (span, count) => relatives(span).length >= count,
]
const atMost = (relatives: Relatives): Field<number> => [
  rules.count,
  (span, count) => relatives(span).length <= count,
]

function among(relatives: Relatives, amount: 'some' | 'all' | 'no'): Field<SpanQuery> {
  return [
    QUERY,
    (span, wanted, { stopRecursingWhen: stop }) => {
      const verdicts = relatives(span, stop && ((each) => spanMatches(each, stop))).map((each) =>
        spanMatches(each, wanted),
      )
      return amount === 'some' ? verdicts.includes(true) : !verdicts.includes(amount === 'no')
    },
  ]
}

function hasAttribute({ attributes }: SpanNode, [key, wanted]: [string, unknown]): boolean {
  const value = getOwn(attributes, key)
  return isEqual(value, wanted) || (typeof wanted === 'object' && isEqual(parseIfJson(value), wanted))
}

const FIELDS: { [Key in keyof SpanQuery]-?: Field<NonNullable<SpanQuery[Key]>> } = {
  nameEquals: [rules.text, ({ name }, wanted) => name === wanted],
  nameContains: [rules.text, ({ name }, wanted) => name.includes(wanted)],
  nameMatchesRegex: [
    PATTERN,
    ({ name }, wanted) => (typeof wanted === 'string' ? name.search(wanted) === 0 : name.search(wanted) >= 0),
  ],
  hasAttributes: [
    rules.record,
    (span, wanted) => Object.entries(wanted).every((entry) => hasAttribute(span, entry)),
  ],
  hasAttributeKeys: [
    rules.texts,
    ({ attributes }, keys) => keys.every((key) => Object.hasOwn(attributes, key)),
  ],
  hasStatus: [rules.oneOf(...SPAN_STATUSES), ({ status }, wanted) => status === wanted],
  minDuration: [TIME, ({ durationMs }, time) => isAtLeast(durationMs, parseDuration(time) ?? 0)],
  maxDuration: [TIME, ({ durationMs }, time) => isAtMost(durationMs, parseDuration(time) ?? 0)],
  not: [QUERY, (span, query) => !spanMatches(span, query)],
  and: [QUERIES, (span, queries) => queries.every((query) => spanMatches(span, query))],
  or: [QUERIES, (span, queries) => queries.some((query) => spanMatches(span, query))],
  minChildCount: atLeast(childrenOf),
  maxChildCount: atMost(childrenOf),
  someChildHas: among(childrenOf, 'some'),
  allChildrenHave: among(childrenOf, 'all'),
  noChildHas: among(childrenOf, 'no'),
  minDescendantCount: atLeast(descendantsOf),
  maxDescendantCount: atMost(descendantsOf),
  someDescendantHas: among(descendantsOf, 'some'),
  allDescendantsHave: among(descendantsOf, 'all'),
  noDescendantHas: among(descendantsOf, 'no'),
  minDepth: atLeast(ancestorsOf),
  maxDepth: atMost(ancestorsOf),
  someAncestorHas: among(ancestorsOf, 'some'),
  allAncestorsHave: among(ancestorsOf, 'all'),
  noAncestorHas: among(ancestorsOf, 'no'),
  stopRecursingWhen: [QUERY, () => true],
}

const RULES = Object.fromEntries(Object.entries(FIELDS).map(([key, [each]]) => [key, each]))

export function spanMatches(span: SpanNode, query: SpanQuery): boolean {
  return Object.entries(query).every(([key, wanted]) =>
    FIELDS[key as keyof SpanQuery][1](span, wanted as never, query),
  )
}

/** Rewrites each field of a query and of those inside it. `convert` gets the rule of a key in either spelling. */
function mapQuery(
  query: unknown,
  convert: (key: string, value: unknown, rule: Rule | undefined) => [string, unknown],
): unknown {
  if (!isPlainObject(query)) return query
  const entries = Object.entries(query).map(([key, value]) => {
    const own = getOwn(RULES, camelCase(key))
    const inner = (each: unknown): unknown => mapQuery(each, convert)
    return convert(
      key,
      own === QUERY ? inner(value) : own === QUERIES && Array.isArray(value) ? value.map(inner) : value,
      own,
    )
  })
  return Object.fromEntries(entries)
}

export function checkQuery(query: unknown): void {
  checkOptions('A span query', query, RULES)
  const entries = Object.entries(query as SpanQuery)
  // Either would match more than was meant, and so pass.
  const [unset] = entries.find(([, value]) => value === undefined) ?? []
  if (unset ?? entries.length === 0)
    throw new UsageError(
      'BAD_OPTION',
      unset
        ? `A span query's "${unset}" is undefined. Give it a value.`
        : 'A span query needs at least one field.',
    )
  if ((query as SpanQuery).or && entries.length > 1) {
    throw new UsageError(
      'BAD_OPTION',
      'A span query with "or" can have no other field. Put both in an "and".',
    )
  }
  for (const [key, value] of entries) {
    if (RULES[key] === QUERY || RULES[key] === QUERIES) [value as unknown].flat().forEach(checkQuery)
  }
}

export function queryFromFile(query: unknown): SpanQuery {
  return mapQuery(query, (key, value, own) => [
    camelCase(key),
    own === TIME ? millisecondsFromFile(value) : value,
  ]) as SpanQuery
}

export function queryToFile(query: SpanQuery): unknown {
  return mapQuery(query, (key, value, own) => [
    /^(?:not|and|or)$/.test(key) ? `${key}_` : snakeCase(key),
    own === TIME
      ? (parseDuration(value) ?? 0) / 1000
      : value instanceof RegExp && !value.flags
        ? `.*(?:${value.source})`
        : value,
  ])
}
