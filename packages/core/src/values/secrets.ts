import { processWide } from '../process-wide'
import { mapValues } from './records'

const SECRET_NAME = /(?:^|_)(?:API_?KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i
/** `MODEL_KEY=gpt-4o-mini` is no secret. A generated key has a long run of letters and digits. */
const MAYBE_SECRET_NAME = /(?:^|_)KEY$/i
const GENERATED = /^sk-|(?=[a-z]*\d)[a-z\d]{12}|[a-z]{24}/i
/** Shorter values, such as the `ollama` that local servers take for a key, are ordinary words. */
const MIN_LENGTH = 8
const MASK = '[redacted]'

const secrets = processWide('secrets', () => new Set<string>())

export function isSecret(name: string, value: string): boolean {
  return SECRET_NAME.test(name) || (MAYBE_SECRET_NAME.test(name) && GENERATED.test(value))
}

export function addSecret(secret: string): void {
  if (secret.length >= MIN_LENGTH) secrets.add(secret)
}

export function addSecretsFromEnvironment(env: Record<string, string | undefined> = process.env): void {
  for (const [name, value] of Object.entries(env)) {
    if (value && isSecret(name, value)) addSecret(value)
  }
}

export function hasSecrets(): boolean {
  return secrets.size > 0
}

export function redactText(text: string): string {
  let result = text
  for (const secret of secrets) if (result.includes(secret)) result = result.replaceAll(secret, MASK)
  return result
}

/** Masks known credentials in every string of a JSON-shaped value. */
export function redact<T>(value: T): T {
  if (secrets.size === 0) return value
  if (typeof value === 'string') return redactText(value) as T
  if (typeof value !== 'object' || value === null) return value
  return (Array.isArray(value) ? value.map(redact) : mapValues(value as Record<string, unknown>, redact)) as T
}
