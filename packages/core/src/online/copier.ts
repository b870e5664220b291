import { types } from 'node:util'
import { isPlainObject } from '../base/values/json'
import { preview } from '../base/values/preview'
import { isThenable } from '../observe/step'

/** In characters and bytes, for all that is kept of one call. */
const MAX_SIZE = 4e6
const SIZE_OF_A_VALUE = 24
const MAX_DEPTH = 200
const MAX_CAUSES = 5

export class TooLarge extends Error {}

/** A value that has yet to be read. To read it would take it from the caller, and to skip it would judge nothing. */
export class Unsettled extends Error {
  /** The keys that lead to it. */
  readonly path: string[] = []
}

/**
 * Copies values as they are now, up to a size. Unlike `cloneValue`, it shares nothing with the original, through
 * which an evaluator could reach the app: a copy keeps its class, but no function, private field or handle.
 */
export class Copier {
  size = 0

  copy<T>(value: T): T {
    return this.#copy(value, new Map()) as T
  }

  /** Only what is stored of an error, since an HTTP client's may hold the whole connection. */
  copyThrown(error: unknown, depth = 0): unknown {
    if (!(error instanceof Error)) return this.copy(typeof error === 'object' ? preview(error, 1000) : error)
    const { name, message, stack, code, cause } = error as NodeJS.ErrnoException
    const copiedCause =
      cause !== undefined && depth < MAX_CAUSES ? this.copyThrown(cause, depth + 1) : undefined
    return Object.assign(new Error(), this.copy({ name, message, stack, code }), { cause: copiedCause })
  }

  count(size: number): void {
    if ((this.size += size) > MAX_SIZE) throw new TooLarge()
  }

  /** An object that occurs twice is copied and counted twice, as it will be when it is stored. */
  #copy(value: unknown, ancestors: Map<object, object>): unknown {
    this.count(SIZE_OF_A_VALUE + (typeof value === 'string' ? value.length : 0))
    if (typeof value === 'function') return standInFor(value.name)
    if (typeof value !== 'object' || value === null) return value
    if (ancestors.has(value)) return ancestors.get(value)
    if (ancestors.size >= MAX_DEPTH) throw new TooLarge()
    if (isUnsettled(value)) throw new Unsettled()
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) {
      this.count(value.byteLength)
      return copyOfBytes(value)
    }
    if (types.isDate(value) || types.isRegExp(value) || types.isBoxedPrimitive(value))
      return structuredClone(value)
    if (value instanceof URL) return new URL(this.copy(value.href))

    const copy = blankLike(value)
    const child = (each: unknown): unknown => this.#copy(each, ancestors)
    ancestors.set(value, copy)
    try {
      if (Array.isArray(value)) for (const item of value) (copy as unknown[]).push(child(item))
      else if (types.isMap(value))
        for (const [key, item] of value) (copy as typeof value).set(child(key), child(item))
      else if (types.isSet(value)) for (const item of value) (copy as typeof value).add(child(item))
      else if (isForm(value)) return child(Object.fromEntries(value))
      else copyFields(value, copy, child)
      // Only the original can say what its private fields hold.
      return hasJson(value) && !canGiveJson(copy) ? child(value.toJSON()) : copy
    } finally {
      ancestors.delete(value)
    }
  }
}

const tagOf = (value: object): unknown => Reflect.get(value, Symbol.toStringTag)

function isUnsettled(value: object): boolean {
  return (
    isThenable(value) ||
    Symbol.asyncIterator in value ||
    /^(?:Request|Response|Generator|Blob|File)$/.test(String(tagOf(value)))
  )
}

function isForm(value: object): value is Iterable<[string, unknown]> {
  return /^(?:Headers|URLSearchParams|FormData)$/.test(String(tagOf(value)))
}

function copyOfBytes(value: ArrayBufferView | ArrayBufferLike): object {
  if (!ArrayBuffer.isView(value)) return value.slice(0)
  if (Buffer.isBuffer(value)) return Buffer.from(value)
  return types.isTypedArray(value)
    ? value.slice()
    : new DataView(value.buffer.slice(value.byteOffset, value.byteOffset + value.byteLength))
}

function blankLike(value: object): object {
  if (Array.isArray(value)) return []
  if (types.isMap(value)) return new Map()
  if (types.isSet(value)) return new Set()
  return Object.create(Object.getPrototypeOf(value) as object | null) as object
}

function copyFields(value: object, copy: object, child: (value: unknown) => unknown): void {
  const keys = Object.keys(value)
  for (const key of value instanceof Error ? new Set(['name', 'message', 'cause', ...keys]) : keys) {
    try {
      const field = child(Reflect.get(value, key))
      if (key in copy)
        Object.defineProperty(copy, key, {
          value: field,
          enumerable: true,
          writable: true,
          configurable: true,
        })
      else Reflect.set(copy, key, field)
    } catch (error) {
      if (error instanceof Unsettled) error.path.unshift(key)
      throw error
    }
  }
}

function hasJson(value: object): value is { toJSON(): unknown } {
  return !isPlainObject(value) && typeof Reflect.get(value, 'toJSON') === 'function'
}

function canGiveJson(copy: object): boolean {
  try {
    ;(copy as { toJSON(): unknown }).toJSON()
    return true
  } catch {
    return false
  }
}

function standInFor(name: string): () => never {
  const standIn = (): never => {
    throw new TypeError(`${name || 'This function'} is the app's own, and a live evaluator cannot call it.`)
  }
  return Object.defineProperty(standIn, 'name', { value: name })
}
