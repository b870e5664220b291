import { greatest } from '../../base/statistics/basics'
import { isAtLeast, isAtMost } from '../../base/statistics/limits'
import { getOwn } from '../../base/values/records'
import { groupDigits, plural, tellApart } from '../../base/wording'
import type { CaseReport, EvaluationFacts, Problem } from '../../model/records/report'
import { sliceKey, sliceName } from '../../model/records/slices'
import type { Threshold } from '../../model/settings'
import { listed } from '../gate/findings'
import { checkFigures } from './figures'
import { groupBySlice } from './slices'

const MAX_NAMED = 3

type Miss = Omit<Problem, 'code'>

/** A slice, or one case. */
interface Part {
  name: string
  rate: number
  cases: readonly CaseReport[]
}

/** Whether it says how many trials may fail. */
export function hasLeastPassRate({ passRate, perSlice, perCase }: Threshold = {}): boolean {
  return (passRate ?? perSlice ?? perCase) !== undefined
}

function isBelowPerCase({ passRate }: CaseReport, { perCase }: Threshold = {}): boolean {
  return perCase !== undefined && passRate !== null && !isAtLeast(passRate, perCase)
}

export function thresholdProblems(facts: EvaluationFacts): Problem[] {
  return [passRateMisses, scoreMisses, figureMisses, sliceMisses, caseMisses].flatMap((misses) =>
    misses(facts).map((miss) => ({ code: 'threshold' as const, ...miss })),
  )
}

/** The parts of a threshold that had nothing to be held against. */
export function uncheckedThresholds(facts: EvaluationFacts): Problem[] {
  const { threshold = {}, summary, slices = [], cases, errors } = facts
  const problems: Problem[] = []
  function need(option: 'perSlice' | 'perCase', noun: string, lacking: () => string[]): void {
    const details = threshold[option] === undefined || summary.passRate === null ? [] : lacking()
    if (details.length === 0) return
    const message = `"${option}" is a pass rate, but ${plural(details.length, noun)} had only scores or labels. Give each an evaluator that returns a boolean.`
    problems.push({ code: 'unchecked', message, details: listed(details, String) })
  }
  need('perSlice', 'slice', () => slices.filter(({ passRate }) => passRate === null).map(sliceName))
  need('perCase', 'case', () => cases.filter(({ passRate }) => passRate === null).map(({ name }) => name))
  // A report evaluator that failed may be why a figure is missing, and fails the run anyway.
  if (errors.length === 0)
    for (const message of checkFigures(facts).unchecked) problems.push({ code: 'unchecked', message })
  return problems
}

function passRateMisses({ summary: { passRate }, threshold = {} }: EvaluationFacts): Miss[] {
  if (passRate === null || threshold.passRate === undefined || isAtLeast(passRate, threshold.passRate))
    return []
  const [actual, wanted] = tellApart(passRate * 100, threshold.passRate * 100, 1)
  return [{ message: `The pass rate, ${actual}%, is below the threshold of ${wanted}%.` }]
}

function scoreMisses({ summary, threshold = {}, cases }: EvaluationFacts): Miss[] {
  return Object.entries(threshold.scores ?? {}).flatMap(([name, limit]) => {
    const mean = getOwn(summary.scores, name)?.mean
    if (mean === undefined) return []
    const results = cases.flatMap(({ runs }) => runs.flatMap(({ scores }) => getOwn(scores, name) ?? []))
    const isLowerBetter = results.some(({ direction }) => direction === 'lower')
    const scale = greatest(results.map(({ value }) => Math.abs(value)))
    if ((isLowerBetter ? isAtMost : isAtLeast)(mean, limit, scale)) return []
    return { message: describeMiss(`The mean of ${name}`, mean, limit), check: name }
  })
}

function figureMisses({ figures = [] }: EvaluationFacts): Miss[] {
  return figures.flatMap(({ name, value, limit, missed }) =>
    missed ? { message: describeMiss(`The figure ${name}`, value, limit), cases: [] } : [],
  )
}

function describeMiss(what: string, value: number, limit: number): string {
  const [actual, wanted] = tellApart(value, limit, 3)
  return `${what}, ${actual}, is ${value > limit ? 'above' : 'below'} the threshold of ${wanted}.`
}

function sliceMisses(facts: EvaluationFacts): Miss[] {
  const { slices = [], threshold: { perSlice = 0 } = {} } = facts
  const missed = slices.filter((slice) => slice.missed)
  if (missed.length === 0) return []
  const members = new Map(groupBySlice(facts).map(([slice, cases]) => [sliceKey(slice), cases]))
  const parts = missed.map((slice) => ({
    name: sliceName(slice),
    rate: slice.passRate ?? 0,
    cases: members.get(sliceKey(slice)) ?? [],
  }))
  return belowLeast(parts, slices.length, 'slice', perSlice)
}

function caseMisses({ cases, threshold = {} }: EvaluationFacts): Miss[] {
  if (threshold.perCase === undefined) return []
  const parts = cases
    .filter((testCase) => isBelowPerCase(testCase, threshold))
    .map((testCase) => ({ name: testCase.name, rate: testCase.passRate ?? 0, cases: [testCase] }))
    .sort((a, b) => a.rate - b.rate)
  return belowLeast(parts, cases.length, 'case', threshold.perCase)
}

/** `parts` come worst first. */
function belowLeast(parts: readonly Part[], total: number, noun: string, least: number): Miss[] {
  const closest = parts.at(-1)
  if (!closest) return []
  const texts = ({ rate }: Part): [string, string] => tellApart(rate * 100, least * 100, 1)
  const named = parts.slice(0, MAX_NAMED).map((part) => `${part.name} passed ${texts(part)[0]}%`)
  if (parts.length > MAX_NAMED) named.push('…')
  const failing = parts.flatMap(({ cases }) => cases).filter(({ passRate }) => (passRate ?? 1) < 1)
  return [
    {
      message: `${groupDigits(parts.length)} of ${plural(total, noun)} fell below the threshold of ${texts(closest)[1]}% per ${noun}: ${named.join('; ')}${parts.length > MAX_NAMED ? '' : '.'}`,
      cases: [...new Set(failing.map(({ id }) => id))],
    },
  ]
}
