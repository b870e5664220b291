import { losesDigits } from '../../../base/values/long-integers'
import type { Problems } from '../problems'

const MAX_DEPTH = 100
/** Aliases let a small YAML file stand for an enormous one. */
const MAX_EXPANDED = 300e6
const VALUE_WEIGHT = 16

/** Whether parsed data is small and shallow enough to go on with. It stops counting at the limit. */
export function isWithinLimits(data: unknown, problems: Problems): boolean {
  let room = MAX_EXPANDED
  const path: (string | number)[] = []
  function fits(value: unknown): boolean {
    room -= VALUE_WEIGHT + (typeof value === 'string' ? value.length : 0)
    if (room < 0 || path.length > MAX_DEPTH) return false
    if (typeof value !== 'object' || value === null) return true
    for (const key in value) {
      path.push(Array.isArray(value) ? Number(key) : key)
      if (!fits((value as Record<string, unknown>)[key])) return false
      path.pop()
    }
    return true
  }
  if (fits(data)) return true
  if (room < 0)
    problems.add(undefined, 'This holds over 300 MB of values, with its aliases expanded. Split it.')
  else problems.add(path.slice(0, 2), TOO_DEEP)
  return false
}

export const TOO_DEEP = `Values are nested over ${MAX_DEPTH} deep. Flatten them.`

/** JavaScript would silently change the last digits of a long id. */
export function inexactNumber(literal: string): string | undefined {
  return losesDigits(literal)
    ? `The number ${literal} is too long to be read exactly. Put it in quotes.`
    : undefined
}

/** Turns offsets into line numbers, from 1. */
export function lineFinder(text: string): (offset: number) => number {
  let starts: number[] | undefined
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((starts[middle] as number) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }
}
