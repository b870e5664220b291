import { types } from 'node:util'
import { setOwn } from './records'

/**
 * A deep copy that keeps classes, unlike `structuredClone`. Functions, and objects with private
 * or native state (a client, a URL), cannot be copied and are shared.
 */
export function cloneValue<T>(value: T): T {
  return typeof value === 'object' ? (clone(value, new Map()) as T) : value
}

function clone(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (copies.has(value)) return copies.get(value)
  const remember = <T>(copy: T): T => (copies.set(value, copy), copy)

  if (Array.isArray(value)) {
    const copy = remember<unknown[]>([])
    for (const item of value) copy.push(clone(item, copies))
    return copy
  }
  if (types.isMap(value)) {
    const copy = remember(new Map())
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies))
    return copy
  }
  if (types.isSet(value)) {
    const copy = remember(new Set())
    for (const item of value) copy.add(clone(item, copies))
    return copy
  }
  if (Buffer.isBuffer(value)) return remember(Buffer.from(value))
  if (types.isDate(value) || types.isArrayBuffer(value) || ArrayBuffer.isView(value)) {
    return remember(structuredClone(value))
  }
  const prototype = Object.getPrototypeOf(value) as object | null
  if (hasHiddenState(prototype)) return value
  const copy = remember(Object.create(prototype) as Record<string, unknown>)
  for (const [key, field] of Object.entries(value)) setOwn(copy, key, clone(field, copies))
  return copy
}

const HIDDEN_STATE = /\[native code\]|\.#\w|__private[GS]et|__classPrivateField|\bthis\[\w+\]/
const verdicts = new WeakMap<object, boolean>()

function hasHiddenState(prototype: object | null): boolean {
  const parent = prototype && (Object.getPrototypeOf(prototype) as object | null)
  if (!prototype || !parent) return false
  let hidden = verdicts.get(prototype)
  if (hidden === undefined) {
    hidden =
      Symbol.toStringTag in prototype ||
      HIDDEN_STATE.test(String(prototype.constructor)) ||
      hasHiddenState(parent)
    verdicts.set(prototype, hidden)
  }
  return hidden
}
