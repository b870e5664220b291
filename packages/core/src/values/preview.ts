import { inspect } from 'node:util'
import { redactText } from './secrets'

/** Room for a whole credential past the cut: half of one would not be recognised and masked. */
const MARGIN = 500

/** A value on one short line, for messages and reasons. */
export function preview(value: unknown, maxLength = 100): string {
  const options = { depth: 3, breakLength: Infinity, compact: true, maxStringLength: maxLength + MARGIN }
  const text = redactText(inspect(value, options))
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text
}
