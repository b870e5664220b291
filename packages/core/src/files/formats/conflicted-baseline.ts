import { UsageError } from '../../base/usage-error'
import { tryParseJson } from '../../base/values/json'
import type { Measurements } from '../../verdict/gate/measurements'
import { reconcile } from '../../verdict/gate/reconcile'
import { refuseNewerFormat } from '../format-version'
import { BASELINE_FORMAT_VERSION, baselineSchema } from './baseline'

/** Ours, then the common ancestor's lines if git shows them, then theirs. */
const CONFLICT = /^<{7}(?!<).*\r?\n([^]*?)(?:^\|{7}(?!\|)[^]*?)?^={7}\r?\n([^]*?)^>{7}(?!>).*/gm

/** Reads a baseline that git left with conflict markers, as all that its two sides have. */
export function parseConflictedBaseline(text: string, label: string, repair: string): Measurements {
  const [ours, theirs] = ['$1', '$2'].map((side) => {
    const json = tryParseJson(text.replace(CONFLICT, side))
    refuseNewerFormat(label, json, BASELINE_FORMAT_VERSION)
    const { data } = baselineSchema.safeParse(json)
    if (data) return data
    throw new UsageError(
      'DAMAGED',
      `${label} has merge-conflict markers, and one side of them is no whole baseline. ${repair}`,
    )
  })
  return reconcile(ours as Measurements, theirs as Measurements)
}
