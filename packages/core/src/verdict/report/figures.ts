import { mean } from '../../base/statistics/basics'
import { agreementOf, classScores } from '../../base/statistics/classification'
import { isAtLeast, isAtMost } from '../../base/statistics/limits'
import { suggest } from '../../model/option-rules'
import type { Analysis, ConfusionMatrixAnalysis, HeldFigure } from '../../model/records/analysis'
import type { EvaluationFacts } from '../../model/records/report'

/** A number that a threshold can name, in full or by `short`. */
interface Figure {
  name: string
  short: string
  value: number | null
  direction?: 'higher' | 'lower'
}

function figuresIn(analysis: Analysis): Figure[] {
  if (analysis.type === 'confusion_matrix') return figuresOfMatrix(analysis)
  if (analysis.type !== 'scalar') return []
  const { title, value, direction } = analysis
  return [{ name: title, short: title.replace(/^.*: /, ''), value, direction }]
}

function figuresOfMatrix(matrix: ConfusionMatrixAnalysis): Figure[] {
  const classes = classScores(matrix)
  const f1s = classes.flatMap(({ f1 }) => f1 ?? [])
  const { observed, kappa } = agreementOf(matrix)
  const values: (readonly [string, number | null])[] = [
    ['accuracy', observed],
    ['f1', f1s.length > 0 ? mean(f1s) : null],
    ['kappa', kappa],
    ...classes.flatMap((scores, index) =>
      (['precision', 'recall', 'f1'] as const).map(
        (measure) => [`${measure} of ${matrix.classLabels[index]}`, scores[measure]] as const,
      ),
    ),
  ]
  return values.map(([short, value]) => ({ name: `${matrix.title}: ${short}`, short, value }))
}

/** The figures that a name stands for. Only a name that fits none exactly may differ in case. */
function named(wanted: string, figures: readonly Figure[]): Figure[] {
  const isLoosely = (text: string): boolean => text.toLowerCase() === wanted.toLowerCase()
  const matches = [
    figures.filter(({ name }) => name === wanted),
    figures.filter(({ short }) => short === wanted),
    figures.filter(({ name, short }) => isLoosely(name) || isLoosely(short)),
  ]
  return matches.find(({ length }) => length > 0) ?? []
}

/** Each figure that the threshold names: its value and whether that holds, or why it cannot be checked. */
export function checkFigures({ threshold, analyses = [] }: EvaluationFacts): {
  held: HeldFigure[]
  unchecked: string[]
} {
  const [held, unchecked]: [HeldFigure[], string[]] = [[], []]
  const figures = threshold?.figures ? analyses.flatMap(figuresIn) : []
  for (const [name, limit] of Object.entries(threshold?.figures ?? {})) {
    const [figure, ...others] = named(name, figures)
    const refuse = (why: string): void =>
      void unchecked.push(`The threshold names the figure "${name}", ${why}`)
    if (!figure)
      refuse(
        `which no report evaluator gave. ${suggest(name, [...new Set(figures.map(({ short }) => short))])}`,
      )
    else if (others.length > 0) {
      const names = [figure, ...others].map((each) => `"${each.name}"`).join(' or ')
      refuse(`which could be ${names}. Name one in full, and give each evaluator its own title.`)
    } else if (figure.value === null)
      refuse('which these results do not define. It needs more cases, or cases of more than one class.')
    else {
      const { value, direction } = figure
      const holds = (direction === 'lower' ? isAtMost : isAtLeast)(value, limit)
      held.push({ name, value, limit, direction, missed: !holds || undefined })
    }
  }
  return { held, unchecked }
}
