import { evaluationMissing, type Report } from '@evals/core'
import { errorHeadline } from './table/details'
import { clip } from './text/clip'
import { safeText } from './text/safe-text'

/** GitHub shows no more errors than this for a step. */
const MAX_ANNOTATIONS = 10

const escapeData = (text: string): string => safeText(text).replace(/[%\n]/g, encodeURIComponent)
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent)

/** GitHub Actions commands that mark each failing eval file. `pathOf` makes a path relative to the repository. */
export function annotations(report: Report, pathOf: (file: string) => string): string {
  const marks: { file?: string; line?: number; title: string; text: string }[] = [
    ...report.errors.map((error) => ({ file: error.file, title: 'evals', text: errorHeadline(error) })),
    ...report.evaluations.flatMap(({ file, line, name, problems }) => {
      const text = problems.flatMap(({ message, details = [] }) => [message, ...details]).join('\n')
      return text ? { file, line, title: name, text } : []
    }),
    ...(report.gate?.missing ?? []).map((ref) => ({
      file: ref.file,
      title: ref.name,
      text: evaluationMissing(ref).message,
    })),
  ]
  return marks
    .slice(0, MAX_ANNOTATIONS)
    .map(({ file, line = 1, title, text }) => {
      const place = file ? `file=${escapeProperty(pathOf(file))},line=${line},` : ''
      return `::error ${place}title=${escapeProperty(title)}::${escapeData(clip(text, 4000))}\n`
    })
    .join('')
}
