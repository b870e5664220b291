import type { Estimate } from '../../base/statistics/prediction-powered'

/** Why there is no corrected pass rate. */
export const WHY_NOT_CORRECTED = [
  'unreadable',
  'incomplete',
  'other-outputs',
  'too-few',
  'not-random',
] as const

/** How one assertion compares with people's labels. */
export interface JudgeCheck {
  result: string
  /** The labelled outputs that it gave a verdict on. */
  labelled: number
  agreement: number | null
  kappa: number | null
  /** Of the outputs that people failed, how many it passed. */
  passedBad: { count: number; of: number }
  failedGood: { count: number; of: number }
  /** Its own pass rate, over the whole evaluation. */
  passRate: number | null
  /** The pass rate that people would give, with this assertion as the judge. */
  corrected: Estimate | null
  disagreements: { id: string; name: string; trial: number; label: 'pass' | 'fail'; note?: string }[]
}

/** What people's labels say of one evaluation's outputs. */
export interface LabelCheck {
  /** The outputs of this run that have a label. */
  labelled: number
  passed: number
  /** Those on which people are evenly split. No agreement counts them. */
  disputed: number
  /** The labelled outputs that this run does not have. */
  others: number
  /** The random sample, how many in it have no label that counts, and the least size that gives a figure. */
  sample: { size: number; gaps: number; needed: number }
  /** The pass rate that people would give, with all the assertions together as the judge. */
  corrected: Estimate | null
  whyNot?: (typeof WHY_NOT_CORRECTED)[number]
  /** These may have been tuned to the sample, so a figure that would use them is from the labels alone. */
  changed: string[]
  /** A message for each label file that could not be read. */
  unreadable: string[]
  results: JudgeCheck[]
}
