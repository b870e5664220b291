import type { Reporter } from './reporter'

/** JSON leaves these as they are, but a terminal would act on them. */
const UNSAFE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#(?:vso|teamcity)?\[)/g

/** Rules out `UNSAFE` in most texts, far sooner than a search for it. Only ASCII takes one byte for each character. */
function isPlain(text: string): boolean {
  return Buffer.byteLength(text) === text.length && !text.includes('\x7f') && !text.includes('##')
}

function stringify(value: unknown): string {
  const text = JSON.stringify(value)
  if (isPlain(text)) return text
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/**
 * Indented down to the list items at `depth`, which get a line each and are written one by one:
 * a large report is longer than a string can be.
 */
export function writeJson(value: unknown, depth: number, write: (text: string) => void, margin = ''): void {
  const entries = typeof value === 'object' && value !== null && depth > 0 ? Object.entries(value) : []
  const present = entries.filter(([, item]) => item !== undefined)
  if (present.length === 0) return write(stringify(value))
  const isList = Array.isArray(value)
  present.forEach(([key, item], index) => {
    write(`${index > 0 ? ',' : isList ? '[' : '{'}\n${margin}  ${isList ? '' : `${stringify(key)}: `}`)
    writeJson(item, depth - 1, write, `${margin}  `)
  })
  write(`\n${margin}${isList ? ']' : '}'}`)
}

/** Report, evaluations, one evaluation, its cases. */
export const CASE_DEPTH = 4

export function jsonReporter(): Reporter {
  return {
    onFinish(report, context) {
      writeJson(report, CASE_DEPTH, (text) => context.write(text))
      context.write('\n')
    },
  }
}
