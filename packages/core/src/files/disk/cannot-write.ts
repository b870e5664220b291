import { UsageError } from '../../base/usage-error'

export function cannotWrite(label: string, error: unknown): UsageError {
  if (error instanceof UsageError) return error
  const { code = 'UNWRITABLE', message } = error as NodeJS.ErrnoException
  const problem = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)
    ? 'the disk is full. Free some space and try again.'
    : `${message}. Check the path and its permissions.`
  return new UsageError(code, `Could not write ${label}: ${problem}`)
}
