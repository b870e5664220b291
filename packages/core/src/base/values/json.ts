import { replaceLongIntegers } from './long-integers'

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

/** What is left of a value once it has been JSON text; `null` if it cannot be written at all. */
export function asJson(value: unknown): Json {
  try {
    return typeof value === 'string' ? value : (JSON.parse(JSON.stringify(value)) as Json)
  } catch {
    return null
  }
}

/** `undefined` if the text is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json
  } catch {
    return undefined
  }
}

/** For users' data that is kept as JSON. An integer that a number would change becomes the text of its digits. */
export function parseKeepingDigits(text: string): Json | undefined {
  const json = tryParseJson(text)
  const quoted = json !== undefined && replaceLongIntegers(text, (digits) => `"${digits}"`)
  return quoted ? tryParseJson(quoted) : json
}

/** The value that JSON text stands for. Anything else stays as it is. */
export function parseIfJson(value: unknown): unknown {
  const json = typeof value === 'string' ? parseKeepingDigits(value) : undefined
  return json === undefined ? value : json
}
