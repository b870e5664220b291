import { inspect } from 'node:util'
import { decodeValue, isTranscript, type Json, type Turn } from '@evals/core'

/** A message with any other key is shown in full. */
const TURN_KEYS = /^(?:role|content|id|userId|retrievalContext|toolsCalled)$/

/** A stored value as a person reads it: text as it is, unless quotes would show something. Not yet safe to print. */
export function showValue(json: Json | undefined, { quote = false } = {}): string {
  if (typeof json === 'string' && !quote && json !== '' && json === json.trim()) return json
  if (typeof json === 'string') return json.includes('\n') ? `"${json}"` : JSON.stringify(json)
  if (
    isTranscript(json) &&
    (json as Turn[]).every((turn) => Object.keys(turn).every((key) => TURN_KEYS.test(key)))
  )
    return (json as Turn[])
      .map(({ role, content }) => `${role}: ${content.replaceAll('\n', '\n  ')}`)
      .join('\n')
  return inspect(decodeValue(json), { depth: 10, breakLength: 80 })
}

/** One field per line in a fixed order, so that a line diff shows just the fields that differ. */
export function showForDiff(json: Json | undefined): string {
  const unabridged = { depth: null, maxArrayLength: null, maxStringLength: null }
  return inspect(decodeValue(json), { ...unabridged, compact: false, sorted: true, breakLength: Infinity })
}
