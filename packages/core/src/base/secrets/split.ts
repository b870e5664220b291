import { addTo, grouped } from '../values/records'
import type { Secrets } from './secrets'
import type { Range } from './spellings'

// A stream sends a text in pieces under one key, and a secret may lie across several. Streams that take turns,
// such as the choices of one reply or its tool calls, are told apart by the indexes of the objects around them.

/** An object around a piece. */
export interface Lane {
  indexes: string
  outer: Lane | undefined
}

export interface Piece {
  text: string
  key: string
  lane: Lane | undefined
}

/** A string in JSON or in a printed object, and its key if it has one. One that is cut off counts, or each quote in it would start a search to the end. */
const FIELD = /(?:"?\b(\w{1,32})"?: ?)?(?:"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?|'([^'\\\n]*(?:\\.[^'\\\n]*)*)'?)/
const INDEX = /(?:"\w{0,32}[iI]ndex"|\b\w{0,32}[iI]ndex): ?(\d+)/
const TOKEN = new RegExp(`${INDEX.source}|${FIELD.source}|[{}]`, 'dg')
const HAS_FIELDS = /[:[] ?["']/
/** A text may open any number of braces and close none. */
const MAX_LANE_DEPTH = 8
/** Each piece in an object is keyed by its indexes, so very many would take quadratic time. */
const MAX_INDEXES_LENGTH = 64

export function laneOf(entries: readonly [string, unknown][], outer: Lane | undefined): Lane | undefined {
  let indexes = ''
  for (const [name, value] of entries)
    if (typeof value === 'number' && /index$/i.test(name)) indexes += ` ${value}`
  return indexes ? { indexes, outer } : outer
}

/** The strings of the objects that a text shows. */
export function piecesIn(text: string): (Piece & { offset: number })[] {
  const pieces: (Piece & { offset: number })[] = []
  let lane: Lane | undefined
  for (const { 0: token, 1: index, 2: key = '', indices } of HAS_FIELDS.test(text)
    ? text.matchAll(TOKEN)
    : []) {
    const place = indices?.[3] ?? indices?.[4]
    if (place) pieces.push({ text: text.slice(...place), key, lane, offset: place[0] })
    else if (token === '{') lane = { indexes: '', outer: lane }
    else if (token === '}') lane = lane?.outer
    else if (lane) lane.indexes += ` ${index}`
  }
  return pieces
}

function indexesOf(lane: Lane | undefined, depth = 0): string {
  if (!lane || depth === MAX_LANE_DEPTH) return ''
  return lane.indexes.slice(0, MAX_INDEXES_LENGTH) + indexesOf(lane.outer, depth + 1)
}

/** Where pieces hold their parts of a secret. */
export function findSplit<T extends Piece>(pieces: readonly T[], secrets: Secrets): Map<T, Range[]> {
  const found = new Map<T, Range[]>()
  if (secrets.isEmpty || pieces.length < 2) return found
  for (const underKey of grouped(pieces, ({ key }) => key)) {
    const lanes = underKey.length > 2 ? grouped(underKey, ({ lane }) => indexesOf(lane)) : []
    for (const stream of lanes.length > 1 ? [underKey, ...lanes] : [underKey])
      findAcross(stream, secrets, found)
  }
  return found
}

function findAcross<T extends Piece>(stream: readonly T[], secrets: Secrets, found: Map<T, Range[]>): void {
  const ranges = stream.length > 1 ? secrets.find(stream.map(({ text }) => text).join('')) : []
  let [offset, first] = [0, 0]
  for (const piece of ranges.length > 0 ? stream : []) {
    const [from, to] = [offset, (offset += piece.text.length)]
    while ((ranges[first]?.[1] ?? Infinity) <= from) first++
    for (let at = first, next; from < to && (next = ranges[at]) && next[0] < to; at++)
      addTo(found, piece, [Math.max(next[0], from) - from, Math.min(next[1], to) - from])
  }
}
