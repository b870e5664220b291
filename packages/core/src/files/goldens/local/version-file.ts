import type { Document } from 'yaml'
import { UsageError } from '../../../base/usage-error'
import { hashJson, isEqual } from '../../../base/values/identity'
import { asJson, isPlainObject } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import type { GoldenRecord } from '../../../model/golden'
import { withJsonText, withStructures } from '../../../model/golden-values'
import { Problems } from '../../datasets/problems'
import { isWithinLimits } from '../../datasets/syntax/limits'
import { formatDocument, formatYaml, hasConflict, parseYaml } from '../../datasets/syntax/yaml'
import { refuseNewerFormat } from '../../format-version'
import { goldenProblems, tidyGolden } from '../rules'
import { patch } from './patch-document'

const GOLDENS_FORMAT_VERSION = 1

type Identified = GoldenRecord & { id: string }

/**
 * One version of a dataset: a YAML document for the header, and one per golden. An edit rewrites
 * only that golden's document, so every other byte, comment and habit of the file stays.
 */
export class VersionFile {
  readonly multiTurn: boolean
  readonly createdAt: string | undefined
  readonly #documents: string[]
  readonly #usesCrlf: boolean
  #index: Map<string, { at: number; golden: Identified }> | undefined

  static empty(multiTurn: boolean): string {
    return formatYaml({ formatVersion: GOLDENS_FORMAT_VERSION, multiTurn })
  }

  constructor(
    text: string,
    readonly label: string,
  ) {
    this.#usesCrlf = text.includes('\r\n')
    // YAML forbids this marker inside a value, so the split is exact.
    const [first = '', ...rest] = text
      .replaceAll('\r\n', '\n')
      .replace(/(?<!\n)$/, '\n')
      .split(/(?<=\n)(?=---[ \t\n])/)
    this.#documents = /^(?:\s*#.*)*\s*$/.test(first)
      ? [first + (rest.shift() ?? ''), ...rest]
      : [first, ...rest]

    const problems = new Problems(label)
    const header = hasConflict(text, problems)
      ? undefined
      : parseYaml(this.#documents[0] ?? '', problems)?.data
    problems.throwIfAny()
    const { formatVersion, multiTurn, createdAt, ...others } = isPlainObject(header) ? header : {}
    refuseNewerFormat(label, header, GOLDENS_FORMAT_VERSION)
    if (
      formatVersion !== GOLDENS_FORMAT_VERSION ||
      typeof multiTurn !== 'boolean' ||
      Object.keys(others).length > 0
    ) {
      throw new UsageError(
        'DAMAGED',
        `${label}:1: it must start with "formatVersion: 1" and "multiTurn: false" (or true), and have a line of --- before each golden.`,
      )
    }
    this.multiTurn = multiTurn
    this.createdAt = typeof createdAt === 'string' ? createdAt : undefined
  }

  text(): string {
    const text = this.#documents.join('')
    return this.#usesCrlf ? text.replaceAll('\n', '\r\n') : text
  }

  goldens(): Identified[] {
    return Array.from(this.#readAll().values(), ({ golden }) => golden)
  }

  get(id: string): Identified | undefined {
    return this.#locate(id)?.golden
  }

  /** The id of the golden with this name, which identifies its case. */
  named(name: string): string | undefined {
    const candidates = this.#index ?? this.#read((text) => text.includes(/\w*/.exec(name)?.[0] ?? ''))
    return [...candidates.values()].find(({ golden }) => golden.name === name)?.golden.id
  }

  add(golden: Identified): void {
    const stored = toStore(golden)
    this.#verify(this.#documents.push(`---\n${formatYaml(stored)}`) - 1, stored)
  }

  replace(golden: Identified): void {
    const { at, golden: old } = this.#locate(golden.id) as { at: number; golden: Identified }
    const stored = toStore(golden, old)
    this.#edit(at, (document) => patch(document, [], stored))
    this.#verify(at, stored)
  }

  remove(id: string): void {
    const { at } = this.#locate(id) as { at: number }
    // Comments just above the next marker are about the next golden.
    this.#documents[at] =
      /(?<=\n)(?:#.*\n|\n)*$/.exec(this.#documents[at] ?? '')?.[0].replace(/^\n+$/, '') ?? ''
  }

  /** Nothing is saved that would read back as something else. */
  #verify(at: number, stored: unknown): void {
    if (isEqual(parseYaml(this.#documents[at] ?? '', new Problems(this.label))?.data, stored)) return
    throw new UsageError(
      'BAD_GOLDEN',
      `${this.label} was left as it was, since it could not hold ${preview(stored)} exactly. Edit that golden by hand.`,
    )
  }

  /** Makes it a new version. Ids that were only implied are written, so that they outlast an edit. */
  stamp(createdAt: string): void {
    this.#edit(0, (document) => document.set('createdAt', createdAt))
    for (const [id, { at, golden }] of this.#readAll())
      if (!this.#documents[at]?.includes(id)) this.replace(golden)
  }

  #edit(at: number, change: (document: Document) => void): void {
    const { document } = parseYaml(this.#documents[at] ?? '', new Problems(this.label)) as {
      document: Document
    }
    change(document)
    this.#documents[at] = formatDocument(document)
  }

  /** Parsing is the slow part, so the documents that mention the id are tried first. */
  #locate(id: string): { at: number; golden: Identified } | undefined {
    return (
      (this.#index ? undefined : this.#read((text) => text.includes(id)).get(id)) ?? this.#readAll().get(id)
    )
  }

  #readAll(): Map<string, { at: number; golden: Identified }> {
    return (this.#index ??= this.#read(() => true))
  }

  #read(isWanted: (text: string) => boolean): Map<string, { at: number; golden: Identified }> {
    const problems = new Problems(this.label)
    const found = new Map<string, { at: number; golden: Identified }>()
    let nextLine = 1
    this.#documents.forEach((text, at) => {
      const line = nextLine
      nextLine += text.split('\n').length - 1
      const data = at > 0 && isWanted(text) ? parseYaml(text, problems, line)?.data : undefined
      if (data === undefined || data === null || !isWithinLimits(data, problems)) return
      const golden = withJsonText(data) as GoldenRecord
      const faults = goldenProblems(golden, this.multiTurn)
      for (const fault of faults) problems.add([/"(\w+)/.exec(fault)?.[1] ?? ''], fault)
      if (faults.length > 0) return
      let id = golden.id ?? hashJson(golden.input ?? golden.scenario)
      while (!golden.id && found.has(id)) id = hashJson(id)
      if (found.has(id))
        problems.add(['id'], `Another golden has the id "${id}". Delete this line, and it gets its own.`)
      found.set(id, { at, golden: { ...golden, id } })
    })
    problems.throwIfAny()
    return found
  }
}

/** `finalized: true` goes without saying, but one that somebody wrote may carry a comment. */
function toStore(golden: Identified, old?: Identified): unknown {
  const { finalized = true } = golden
  const tidy = tidyGolden({ ...golden, finalized: finalized && !old?.finalized ? undefined : finalized })
  return asJson(withStructures(tidy))
}
