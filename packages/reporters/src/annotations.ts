import type { Report } from '@evals/core'
import { accountOf, statementLines } from './account'
import { clip } from './text/clip'
import { safeText } from './text/safe-text'

/** GitHub shows no more errors than this for a step. */
const MAX_ANNOTATIONS = 10

const escapeData = (text: string): string => safeText(text).replace(/[%\n]/g, encodeURIComponent)
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent)

/** GitHub Actions commands that mark each failing eval file. `pathOf` makes a path relative to the repository. */
export function annotations(report: Report, pathOf: (file: string) => string): string {
  const { causes, evaluations } = accountOf(report)
  const marks: { file?: string; line?: number; title: string; text: string }[] = [
    ...causes.map((cause) => ({
      file: (cause.error ?? cause.about)?.file,
      title: cause.about?.name ?? 'evals',
      text: statementLines(cause).join('\n'),
    })),
    ...evaluations.flatMap(({ file, name, causes }, index) => {
      const text = causes.flatMap((cause) => statementLines(cause)).join('\n')
      return text ? { file, line: report.evaluations[index]?.line, title: name, text } : []
    }),
  ]
  if (marks.length > MAX_ANNOTATIONS) {
    const rest = marks.splice(MAX_ANNOTATIONS - 1)
    marks.push({
      title: `evals: ${rest.length} more`,
      text: rest.map(({ title, text }) => `${title}: ${text.split('\n', 1)[0]}`).join('\n'),
    })
  }
  return marks
    .map(({ file, line = 1, title, text }) => {
      const place = file ? `file=${escapeProperty(pathOf(file))},line=${line},` : ''
      return `::error ${place}title=${escapeProperty(title)}::${escapeData(clip(text, 4000))}\n`
    })
    .join('')
}
