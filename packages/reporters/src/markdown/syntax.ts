import { clip } from '../text/clip'
import { safeLine, safeText } from '../text/safe-text'

// Users' text appears only as code, where no markup, link or @mention works.

export const ICONS = { passed: '✅', failed: '❌', error: '❌', interrupted: '⚠️', ungated: '➖' }

/** More backticks than the text has in a row, so that it cannot end its own quoting. */
function backticks(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))
}

export function code(text: string): string {
  // Two backticks in a row would open a quote.
  if (text === '') return ''
  const line = safeLine(clip(text, 200))
  const quote = backticks(line, 1)
  return quote.length > 1 ? `${quote} ${line} ${quote}` : `${quote}${line}${quote}`
}

export function fenced(lines: readonly string[]): string {
  const text = safeText(lines.join('\n')).trim()
  return `${backticks(text, 3)}text\n${text}\n${backticks(text, 3)}`
}

export function table(headers: string[], rows: string[][], isNumeric: (column: number) => boolean): string {
  const escape = (cell: string): string =>
    cell.replace(/\\?\|/g, (pipe) => (pipe === '|' ? '\\|' : '\\\u200b\\|'))
  const line = (cells: string[]): string => `| ${cells.map(escape).join(' | ')} |`
  const rule = `|${headers.map((_, column) => (isNumeric(column) ? '--:|' : '---|')).join('')}`
  return [line(headers), rule, ...rows.map(line)].join('\n')
}
