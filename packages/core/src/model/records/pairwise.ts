import { compareText } from '../../base/values/names'
import type { Change } from './comparison'
import type { ErrorRecord } from './error-record'
import type { Usage } from './usage'

/** Always from the side of the variant that is compared with the first. */
export const OUTCOMES = ['win', 'loss', 'tie'] as const
export type Outcome = (typeof OUTCOMES)[number]

/** What the judge said in one order. */
export interface PairVerdict {
  outcome: Outcome
  reason: string
}

/** One trial's output beside that of the first variant's same trial. */
export interface JudgedPair {
  comparison: string
  trial: number
  /** A win or a loss needs both orders. Absent if the judge failed. */
  outcome?: Outcome
  /** With the first variant's output shown first, and then with it shown second. Equal outputs have none. */
  verdicts?: [PairVerdict, PairVerdict]
  error?: ErrorRecord
  usage?: Usage
}

/** How one variant's outputs compare with the first variant's. `wins`, `losses` and `ties` count cases. */
export interface PairwiseResult {
  variant: string
  against: string
  comparison: string
  /** The pairs that make up a case. */
  repeat: number
  wins: number
  losses: number
  ties: number
  /** Cases with no outcome: a side has no output, the judge failed, or the run stopped. */
  unjudged: number
  /** The pairs that the judge answered, and those in which the order changed its answer. */
  asked: number
  flipped: number
  /** The pairs that have both outputs, and that the run stopped before. */
  notRun: number
  /** The two-sided sign test, not corrected for the number of comparisons. */
  pValue: number
  /** `'unchanged'` if noise, or the unjudged cases, could explain the difference. */
  verdict: Change
}

/** What a case's repeats come to: the side that won more of them. `undefined` unless each has an outcome. */
export function outcomeOfCase(pairs: readonly JudgedPair[], trials: number): Outcome | undefined {
  if (pairs.length === 0 || pairs.length < trials || pairs.some(({ outcome }) => !outcome)) return undefined
  const count = (wanted: Outcome): number => pairs.filter(({ outcome }) => outcome === wanted).length
  const lead = count('win') - count('loss')
  return lead > 0 ? 'win' : lead < 0 ? 'loss' : 'tie'
}

/** Pairs are judged in any order, and reported in this one. */
export function comparePairs(a: JudgedPair, b: JudgedPair): number {
  return compareText(a.comparison, b.comparison) || a.trial - b.trial
}

export function isFlipped({ verdicts }: JudgedPair): boolean {
  return !!verdicts && verdicts[0].outcome !== verdicts[1].outcome
}
