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

export function mapKeys<T>(
  source: Readonly<Record<string, T>>,
  convert: (key: string) => string,
): Record<string, T> {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [convert(key), value]))
}

type Filled<T> = { [Key in keyof T as Extract<null | undefined, T[Key]> extends never ? Key : never]: T[Key] }
type Present<T> = Filled<T> & { [Key in keyof T]?: Exclude<T[Key], null> }

/** Without its `null` and `undefined` values. */
export function withoutEmpty<T extends object>(source: T): Present<T> {
  const entries = Object.entries(source).filter(([, value]) => value !== undefined && value !== null)
  return Object.fromEntries(entries) as Present<T>
}

export function isEmpty(record: object): boolean {
  for (const key in record) if (Object.hasOwn(record, key)) return false
  return true
}

/** Adds to the list under `key`, which it starts if need be. */
export function addTo<Key, T>(groups: Map<Key, T[]>, key: Key, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item])
}

/** In the order in which each key first came. */
export function grouped<T>(list: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>()
  for (const item of list) addTo(groups, keyOf(item), item)
  return [...groups.values()]
}
