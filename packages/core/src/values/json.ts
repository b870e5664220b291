export type Json = null | boolean | number | string | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

/** Assigns as data, so that a key named `__proto__` is a key like any other. */
export function setOwn<T>(target: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') target[key] = value
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true })
}

/** Reads as data, so that a key named `constructor` is missing unless it was set. */
export function getOwn<T>(source: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(source, key) ? source[key] : undefined
}

export function mapValues<T, U>(
  source: Readonly<Record<string, T>>,
  convert: (value: T, key: string) => U,
): Record<string, U> {
  const result: Record<string, U> = {}
  for (const key of Object.keys(source)) setOwn(result, key, convert(source[key] as T, key))
  return result
}

/** By code unit: the order must not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** Without its `null` and `undefined` values. */
export function withoutEmpty<T extends object>(source: T): { [Key in keyof T]?: Exclude<T[Key], null> } {
  const entries = Object.entries(source).filter(([, value]) => value !== undefined && value !== null)
  return Object.fromEntries(entries) as { [Key in keyof T]?: Exclude<T[Key], null> }
}

/** What is left of a value once it has been JSON text; `null` if it cannot be written at all. */
export function asJson(value: unknown): Json {
  try {
    return typeof value === 'string' ? value : (JSON.parse(JSON.stringify(value)) as Json)
  } catch {
    return null
  }
}

export function mapKeys<T>(
  source: Readonly<Record<string, T>>,
  convert: (key: string) => string,
): Record<string, T> {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [convert(key), value]))
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
}

export function camelCase(name: string): string {
  return name.replace(/_([a-z]?)/g, (_, letter: string) => letter.toUpperCase())
}

/** The same for `Expected Output`, `expected_output` and `expectedOutput`. */
export function looseKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

export function isEmpty(record: object): boolean {
  for (const key in record) if (Object.hasOwn(record, key)) return false
  return true
}
