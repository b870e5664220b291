import type { EvaluationRef, Scope } from '../../model/records/report'
import { byEvaluation, evaluationKey, type MeasuredEvaluation, type Measurements } from './measurements'
import { twinStem } from './pairing'

// A filter hides only what it leaves out. Whatever else a run lacks no longer exists.

type CaseTest = (testCase: { id: string }) => boolean

const EVERY: CaseTest = () => true
const NONE: CaseTest = () => false

function among(ids: readonly string[]): CaseTest {
  const stems = new Set(ids.map(twinStem))
  return ({ id }) => stems.has(twinStem(id))
}

function selects({ filters, paths }: Scope, file: string): boolean {
  const matches = ({ path, text }: Scope['filters'][number]): boolean =>
    path === '' || `${file}/`.startsWith(`${path}/`) || (text !== '.' && file.toLowerCase().includes(text))
  return (paths?.includes(file) ?? true) && (filters.length === 0 || filters.some(matches))
}

/** Of the cases that an evaluation lacks, those that it may have left out. */
export function leftOutOf({ filtered, leftOut }: MeasuredEvaluation): CaseTest {
  return leftOut ? among(leftOut) : filtered ? EVERY : NONE
}

/** Of the cases that an evaluation lacks, those that it neither skipped nor left out. */
export function goneFrom(evaluation: MeasuredEvaluation): CaseTest {
  const [skipped, isLeftOut] = [new Set(evaluation.skipped), leftOutOf(evaluation)]
  return (each) => !skipped.has(each.id) && !isLeftOut(each)
}

/** Of the cases of an evaluation that a run lacks altogether, those that may still exist. */
export function hiddenBy({ filtered, scope, skipped }: Measurements, ref: EvaluationRef): CaseTest {
  const isIt = ({ file, name }: EvaluationRef): boolean => file === ref.file && name === ref.name
  if (skipped?.some(isIt)) return EVERY
  const leftOut = scope?.leftOut.find(isIt)
  if (leftOut) return among(leftOut.cases)
  return filtered && !(scope && selects(scope, ref.file)) ? EVERY : NONE
}

/** By evaluation, how many of these cases `run` left out or never reached. What it skips does not count. */
export function uncoveredBy(
  run: Measurements,
  wanted: readonly (EvaluationRef & { cases: readonly { id: string }[] })[],
): (EvaluationRef & { count: number })[] {
  const ran = byEvaluation(run.evaluations)
  const skipped = new Set(run.skipped?.map(evaluationKey))
  return wanted.flatMap(({ file, name, cases }) => {
    const key = evaluationKey({ file, name })
    if (skipped.has(key)) return []
    const own = ran.get(key)
    const known = new Set([...(own?.cases.map(({ id }) => id) ?? []), ...(own?.skipped ?? [])])
    const isLeftOut = own ? leftOutOf(own) : hiddenBy(run, { file, name })
    const count = cases.filter((each) => !known.has(each.id) && isLeftOut(each)).length
    return count > 0 ? { file, name, count } : []
  })
}
