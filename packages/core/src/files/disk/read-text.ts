import { readFileSync } from 'node:fs'
import { UsageError } from '../../base/usage-error'

const NOT_TEXT = 'this is not UTF-8 text. Save it as UTF-8 (in Excel: "CSV UTF-8").'

/** A UTF-8 file's text, without a byte order mark. `label` names the file in errors. */
export function readText(file: string, label = file): string {
  let text: string
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    const { code = 'UNREADABLE', message } = error as NodeJS.ErrnoException
    const problems: Record<string, string> = {
      ENOENT: 'there is no such file. Check the path.',
      ENOTDIR: 'there is no such file. Check the path.',
      EISDIR: 'this is a folder. Name a file.',
      ERR_ENCODING_INVALID_ENCODED_DATA: NOT_TEXT,
    }
    throw new UsageError(code, `${label}: ${problems[code] ?? message}`)
  }
  // UTF-16 with no byte order mark is valid UTF-8.
  if (text.includes('\0')) throw new UsageError('NOT_TEXT', `${label}: ${NOT_TEXT}`)
  return text
}

/** The line of the first merge-conflict marker, counting from 1. */
export function conflictLine(text: string): number | undefined {
  const marker = /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text)
  return marker ? text.slice(0, marker.index).split('\n').length : undefined
}
