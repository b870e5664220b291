import type { CaseReport, EvaluationReport, JudgedPair, Outcome, PairwiseResult, Report } from '@evals/core'
import { describePValue, groupDigits, isFlipped, outcomeOfCase, plural } from '@evals/core/portable'
import { clip } from '../text/clip'
import { listCases, statement } from './statement'
import type { CaseMark, CaseMention, Note } from './types'

const MARKS = { win: 'won', loss: 'lost', tie: 'tied' } as const satisfies Record<Outcome, CaseMark>
const FINDINGS = {
  improved: 'is better than',
  regressed: 'is worse than',
  unchanged: 'is not clearly better or worse than',
}
const MAX_LOSSES = 3

/** Such as `12 won, 2 lost, 3 tied`. */
export function describeTally({ wins, losses, ties, unjudged }: PairwiseResult): string {
  const tally = `${groupDigits(wins)} won, ${groupDigits(losses)} lost, ${groupDigits(ties)} tied`
  return unjudged > 0 ? `${tally}, ${groupDigits(unjudged)} not judged` : tally
}

function pairsOf({ pairs = [] }: CaseReport, comparison: string): JudgedPair[] {
  return pairs.filter((pair) => pair.comparison === comparison)
}

function mention({ id, name, runs }: CaseReport, pair: JudgedPair, note: string): CaseMention {
  return { id, name, trial: runs.findIndex(({ trial }) => trial === pair.trial), note: clip(note, 300) }
}

export function pairwiseMarks(testCase: CaseReport, results: readonly PairwiseResult[]): CaseMark[] {
  const marks = results.map(({ comparison, repeat }): CaseMark => {
    const outcome = outcomeOfCase(pairsOf(testCase, comparison), repeat)
    return outcome ? MARKS[outcome] : 'unjudged'
  })
  return [...new Set(marks), ...(testCase.pairs?.some(isFlipped) ? (['flipped'] as const) : [])]
}

/** Each names the cases that the variant lost, with the judge's reason. */
export function pairwiseNotes({ pairwise = [], cases }: EvaluationReport): Note[] {
  return pairwise.map((result) => {
    const { comparison, variant, against, verdict, pValue, asked, flipped, repeat, wins, losses, ties } =
      result
    const lost = cases.flatMap((testCase) => {
      const pairs = pairsOf(testCase, comparison)
      const pair = outcomeOfCase(pairs, repeat) === 'loss' && pairs.find(({ outcome }) => outcome === 'loss')
      return pair ? mention(testCase, pair, `lost. ${pair.verdicts?.[0].reason}`) : []
    })
    const finding =
      wins + losses + ties === 0
        ? `No case of ${variant} was judged against ${against} by ${comparison}.`
        : `By ${comparison}, ${variant} ${FINDINGS[verdict]} ${against}: ${describeTally(result)}, ${describePValue(pValue)}.`
    const order =
      asked > 0 ? ` The order changed the answer in ${groupDigits(flipped)} of ${plural(asked, 'pair')}.` : ''
    return statement('pairwise', 'Pairwise', finding + order, {
      cases: lost,
      caseLines: listCases(lost, MAX_LOSSES),
    })
  })
}

/** The cases on which this comparison's judge failed, each with its error. */
export function failedPairs({ cases }: EvaluationReport, comparison: string): CaseMention[] {
  return cases.flatMap((testCase) => {
    const pair = pairsOf(testCase, comparison).find(({ error }) => error)
    return pair?.error ? mention(testCase, pair, pair.error.message) : []
  })
}

/** Which stored runs were compared, or which comparisons had nothing to compare. */
export function comparisonNotes({ evaluations, variants = [], shard }: Report): Note[] {
  if (evaluations[0]?.onlyCompared) {
    const details = evaluations.slice(0, 2).map(({ variant, outputsFrom }) => {
      const { run, commit, subject } = outputsFrom ?? {}
      return [`${variant?.name}: ${run}`, commit && `at ${commit.slice(0, 7)}`, subject]
        .filter(Boolean)
        .join(' ')
    })
    const sentence = 'These are the stored outputs of two runs. Neither side can fail.'
    return [statement('compared', 'Compared', sentence, { isOwnWords: true, details })]
  }
  const grouped = new Set(variants.flatMap((group) => group.variants.map(({ evaluation }) => evaluation)))
  return evaluations.flatMap(({ variant, comparisons }, index) =>
    variant && comparisons && !shard && !grouped.has(index)
      ? statement(
          'unpaired',
          'Not compared',
          `Only one variant of ${variant.of} ran, so no outputs were compared.`,
        )
      : [],
  )
}
