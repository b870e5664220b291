import type { ErrorRecord } from './error-record'

// What report evaluators give. The kinds are those of Pydantic Evals, with camelCase keys.

interface Titled {
  title: string
  description?: string
}

export interface ScalarAnalysis extends Titled {
  type: 'scalar'
  /** `null` if the data does not define it. */
  value: number | null
  unit?: string
  /** Which way is better, for a threshold. Default `'higher'`. */
  direction?: 'higher' | 'lower'
}

export interface TableAnalysis extends Titled {
  type: 'table'
  columns: string[]
  rows: (string | number | boolean | null)[][]
}

export interface ConfusionMatrixAnalysis extends Titled {
  type: 'confusion_matrix'
  classLabels: string[]
  /** `matrix[expected][predicted]` */
  matrix: number[][]
}

interface PrecisionRecallAnalysis extends Titled {
  type: 'precision_recall'
  curves: {
    name: string
    points: { threshold: number; precision: number; recall: number }[]
    auc: number | null
  }[]
}

export interface LinePlotAnalysis extends Titled {
  type: 'line_plot'
  xLabel: string
  yLabel: string
  xRange?: [number, number]
  yRange?: [number, number]
  curves: {
    name: string
    points: { x: number; y: number }[]
    style?: 'solid' | 'dashed'
    step?: 'start' | 'middle' | 'end'
  }[]
}

export type Analysis =
  ScalarAnalysis | TableAnalysis | ConfusionMatrixAnalysis | PrecisionRecallAnalysis | LinePlotAnalysis

/** A figure that the threshold names, beside its limit. */
export interface HeldFigure {
  name: string
  value: number
  limit: number
  direction?: 'higher' | 'lower'
  missed?: true
}

/** What an evaluation's report evaluators gave together. */
export interface Analysed {
  analyses: Analysis[]
  errors: ErrorRecord[]
}
