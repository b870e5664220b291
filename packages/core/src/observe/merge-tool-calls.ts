import { isDeepStrictEqual } from 'node:util'
import { withoutEmpty } from '../base/values/records'
import type { TimedToolCall, WireToolCall } from './wire/types'

type IsTwin = (a: WireToolCall, b: WireToolCall) => boolean

const mayBeTwin: IsTwin = (a, b) => a.name === b.name && !(a.id && b.id)

/** From the surest to the least sure. */
const TWINS: readonly IsTwin[] = [
  (a, b) => !!a.id && a.id === b.id,
  (a, b) => mayBeTwin(a, b) && isDeepStrictEqual(a.inputParameters ?? {}, b.inputParameters ?? {}),
  mayBeTwin,
  // Where the API gives no id, or a gateway changes it, each side may have made up its own.
  (a, b) => a.name === b.name && isDeepStrictEqual(a.inputParameters, b.inputParameters),
]

function merge(
  base: readonly TimedToolCall[],
  more: readonly TimedToolCall[],
  combine: (a: TimedToolCall, b: TimedToolCall) => TimedToolCall,
): TimedToolCall[] {
  const twins = new Map<number, number>()
  for (const isTwin of TWINS) {
    more.forEach((call, index) => {
      const taken = new Set(twins.values())
      const twin = twins.has(index)
        ? -1
        : base.findIndex((each, place) => !taken.has(place) && isTwin(each, call))
      if (twin >= 0) twins.set(index, twin)
    })
  }
  const all = [...base]
  for (const [index, place] of twins) all[place] = combine(base[place]!, more[index]!)
  for (const call of more.filter((_, index) => !twins.has(index))) {
    const later = all.findIndex(({ atMs = -Infinity }) => atMs > (call.atMs ?? Infinity))
    all.splice(later < 0 ? all.length : later, 0, call)
  }
  return all
}

/**
 * Each call once. The wire has what the model asked for, a span what the tool gave and whether it
 * failed, and what was recorded by hand has the last word.
 */
export function mergeToolCalls(
  fromWire: readonly TimedToolCall[],
  fromSpans: readonly TimedToolCall[],
  recorded: readonly TimedToolCall[],
): WireToolCall[] {
  const seen = merge(fromWire, fromSpans, (wire, span) => ({
    ...wire,
    ...withoutEmpty(span),
    ...withoutEmpty({ inputParameters: wire.inputParameters }),
  }))
  return merge(seen, recorded, (call, byHand) => ({ ...call, ...withoutEmpty(byHand) })).map(
    ({ atMs, ...call }) => call,
  )
}
