// An entry of its own, so that only a project that has labels loads their code.
export { LABELS, type LabelRecord, type Subject } from '../../model/label'
export { checkLabels } from '../../verdict/labels/check'
export { opinionsOf } from '../../verdict/labels/opinions'
export { outputAt, Outputs, type Labellable } from '../../verdict/labels/outputs'
export { Sample } from '../../verdict/labels/sample'
export { keepExported, readExported } from './exported'
export { LabelStore, whole } from './label-store'
export { formatSheet, Sheet } from './spreadsheet'
