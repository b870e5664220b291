import { UsageError } from '../../base/usage-error'
import { compareText } from '../../base/values/names'
import type { Case, DatasetContent } from '../../model/dataset'
import { goldenAsCase } from '../../model/golden-as-case'
import { LABEL_KEY, type LabelRecord } from '../../model/label'
import { suggest } from '../../model/option-rules'
import { opinionsOf, type Opinion } from '../../verdict/labels/opinions'
import { goldenFromTrial } from '../goldens/from-run'
import { LABELS_FOLDER } from './folder'
import { LabelStore, whole } from './label-store'

/** Every labelled output of an evaluation as a case, from whichever run. `wanted` is its name, or `file > name`. */
export function loadLabelled(where: string, wanted: string): DatasetContent {
  const opinions = opinionsOf(recordsOf(where, wanted, new LabelStore(process.cwd())))
  const cases = [...opinions].sort(([a], [b]) => compareText(a, b)).map(([, opinion]) => caseOf(opinion))
  return { cases, evaluators: [], reportEvaluators: [] }
}

function recordsOf(where: string, wanted: string, store: LabelStore): readonly LabelRecord[] {
  const named = whole(store.named(wanted))
  const files = store.filesOf(named)
  if (files.length > 1) {
    const choices = files.map((file) => `"${file} > ${wanted}"`).join(' or ')
    throw new UsageError('BAD_OPTION', `${where}: several eval files have a "${wanted}". Name ${choices}.`)
  }
  const [, file, name] = /^(.+?) [>›] (.+)$/s.exec(wanted) ?? []
  const records = named.length === 0 && file && name ? whole(store.of({ file, name })) : named
  if (records.length > 0) return records
  const known = store.evaluationNames()
  const advice = known.length > 0 ? suggest(wanted, known) : 'Label some outputs with: npx evals view'
  throw new UsageError('NO_LABELS', `${where}: ${LABELS_FOLDER} has no labels for "${wanted}". ${advice}`)
}

function caseOf({ answers: [first], label, note }: Opinion): Case {
  const { id, case: source, output = '', retrieval, toolCalls } = first
  const testCase = goldenAsCase(goldenFromTrial(source, { output, retrieval, toolCalls }))
  return {
    ...testCase,
    name: `${source.name} (${id})`,
    metadata: { ...(testCase.metadata as object | undefined), [LABEL_KEY]: label },
    // While people are evenly split, there is no right answer.
    ...(label ? { labelled: { label, note } } : { skip: true }),
  }
}
