import { hashText } from '../values/identity'
import { claimName } from '../values/names'
import { setOwn } from '../values/records'
import { evidentSecrets } from './rule'
import type { Secrets } from './secrets'
import type { Range } from './spellings'
import { findSplit, laneOf, piecesIn, type Lane, type Piece } from './split'

export const MASK = '[redacted]'

function replaceRanges(text: string, ranges: Range[]): string {
  if (ranges.length === 0) return text
  let [result, done] = ['', 0]
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    if (start >= done) result += text.slice(done, start) + MASK
    done = Math.max(done, end)
  }
  return result + text.slice(done)
}

/** Where a text has a known secret: whole, or in pieces under one key of the objects that it shows. */
export function findKnown(text: string, secrets: Secrets): Range[] {
  const ranges = secrets.find(text)
  if (secrets.isEmpty) return ranges
  for (const [{ offset }, own] of findSplit(piecesIn(text), secrets))
    for (const [start, end] of own) ranges.push([offset + start, offset + end])
  return ranges
}

export function maskText(text: string, secrets: Secrets): string {
  const ranges = findKnown(text, secrets)
  for (const range of secrets.findCut(text)) ranges.push(range)
  for (const { start, value } of evidentSecrets(text)) ranges.push([start, start + value.length])
  return replaceRanges(text, ranges)
}

/** For a name that results are matched by. The hash keeps it apart from others that are masked alike. */
export function maskName(name: string, secrets: Secrets): string {
  const masked = maskText(name, secrets)
  return masked === name ? name : `${masked} #${hashText(name)}`
}

/** The same for a name whether or not it was masked, as it is not where the secret is unknown. */
export function hashOfName(name: string): string {
  return (name.includes(MASK) && / #([\da-f]{12})$/.exec(name)?.[1]) || hashText(name)
}

/** Masks the keys, texts and bytes of a JSON value. Gives the same object if it has no secret. */
export function maskJson<T>(value: T, secrets: Secrets): T {
  if (typeof value === 'string') return maskText(value, secrets) as T
  if (typeof value !== 'object' || value === null) return value
  const pieces: Piece[] = []
  const collect = (given: string, key: string, lane: Lane | undefined): string => {
    const text = maskText(given, secrets)
    pieces.push({ text, key, lane })
    return text
  }
  const masked = mapTexts(value, '', undefined, collect, (key) => maskText(key, secrets))
  const split = findSplit(pieces, secrets)
  if (split.size === 0) return masked as T
  let at = 0
  const maskPiece = (text: string): string => replaceRanges(text, split.get(pieces[at++] as Piece) ?? [])
  return mapTexts(masked, '', undefined, maskPiece, String) as T
}

function mapTexts(
  value: unknown,
  key: string,
  lane: Lane | undefined,
  convert: (text: string, key: string, lane: Lane | undefined) => string,
  convertKey: (key: string) => string,
): unknown {
  if (typeof value === 'string') return convert(value, key, lane)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    const items = value.map((item) => mapTexts(item, key, lane, convert, convertKey))
    return items.some((item, index) => item !== value[index]) ? items : value
  }
  const fields = value as Record<string, unknown>
  if (fields.$type === 'bytes' && typeof fields.value === 'string') {
    const text = Buffer.from(fields.value, 'base64').toString('latin1')
    const converted = convert(text, key, lane)
    return converted === text
      ? value
      : { ...fields, value: Buffer.from(converted, 'latin1').toString('base64') }
  }
  const result: Record<string, unknown> = {}
  let taken: Set<string> | undefined
  let isChanged = false
  const entries = Object.entries(fields)
  const inner = laneOf(entries, lane)
  for (const [name, field] of entries) {
    const masked = convertKey(name)
    const newName = masked === name ? name : claimName(masked, (taken ??= new Set(Object.keys(fields))))
    const newField = mapTexts(field, newName, inner, convert, convertKey)
    isChanged ||= newName !== name || !Object.is(newField, field)
    setOwn(result, newName, newField)
  }
  return isChanged ? result : value
}

/** Masks text that comes in pieces, by holding back an end that may be the start of a secret. */
export class MaskedStream {
  #held = ''

  constructor(readonly secrets: Secrets) {}

  write(piece: string): string {
    const text = this.#held + piece
    const cut = text.length - this.secrets.startLengthAt(text)
    const [end = cut] = this.secrets.find(text).find(([from, to]) => from < cut && cut < to) ?? []
    this.#held = text.slice(end)
    return maskText(text.slice(0, end), this.secrets)
  }

  end(): string {
    const rest = this.#held
    this.#held = ''
    return maskText(rest, this.secrets)
  }
}
