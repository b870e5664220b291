import { readFileSync } from 'node:fs'
import { UsageError } from './usage-error'

/** A UTF-8 file's text, without a byte order mark. `label` names the file in errors. */
export function readText(file: string, label = file): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    const { code = 'UNREADABLE', message } = error as NodeJS.ErrnoException
    const problems: Record<string, string> = {
      ENOENT: 'there is no such file. Check the path.',
      EISDIR: 'this is a folder. Name a file.',
      ERR_ENCODING_INVALID_ENCODED_DATA: 'this is not UTF-8 text. Save it as UTF-8 (in Excel: "CSV UTF-8").',
    }
    throw new UsageError(code, `${label}: ${problems[code] ?? message}`)
  }
}

export function cannotWrite(label: string, error: unknown): UsageError {
  const { code = 'UNWRITABLE', message } = error as NodeJS.ErrnoException
  const problem = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)
    ? 'the disk is full. Free some space and try again.'
    : `${message}. Check the path and its permissions.`
  return new UsageError(code, `Could not write ${label}: ${problem}`)
}
