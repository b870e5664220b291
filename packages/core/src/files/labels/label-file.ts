import * as z from 'zod'
import { UsageError } from '../../base/usage-error'
import type { Json } from '../../base/values/json'
import { LABELS, type LabelRecord, type Subject } from '../../model/label'
import { outputId } from '../../verdict/labels/outputs'
import { conflictLine, readText } from '../disk/read-text'
import { refuseNewerFormat } from '../format-version'

export const LABEL_FORMAT_VERSION = 1

const json = z.unknown().optional() as z.ZodType<Json | undefined>

export const subjectSchema = z.object({
  id: z.string(),
  evaluation: z.object({ file: z.string(), name: z.string() }),
  case: z.object({
    id: z.string(),
    name: z.string(),
    input: json,
    expected: json,
    metadata: json,
    tags: z.array(z.string()).optional(),
    conversation: z.literal(true).optional(),
    media: z.record(z.string(), z.object({ mediaType: z.string(), data: z.string() })).optional(),
  }),
  output: json,
  retrieval: z.array(z.string()).optional(),
  toolCalls: z.array(z.object({ name: z.string() })).optional(),
  run: z.string(),
  verdicts: z.record(z.string(), z.object({ pass: z.boolean(), judge: z.string() })),
})

const labelSchema = subjectSchema.extend({
  label: z.enum(LABELS).nullable(),
  note: z.string().optional(),
  by: z.string(),
  at: z.iso.datetime({ precision: 3 }),
  blind: z.boolean(),
})

/** The answer comes first, for whoever reads the file in a pull request. */
export function formatLabel({ label, note, by, at, blind, ...subject }: LabelRecord): string {
  const stored = { formatVersion: LABEL_FORMAT_VERSION, label, note, by, at, blind, ...subject }
  return `${JSON.stringify(stored, null, 2)}\n`
}

/** A JSON file of the label format. `repair` says how to get a good copy. */
export function readChecked(file: string, label: string, schema: z.ZodType, repair: string): unknown {
  const text = readText(file, label)
  const damaged = (problem: string): UsageError => new UsageError('DAMAGED', `${label} ${problem}. ${repair}`)
  let stored: unknown
  try {
    stored = JSON.parse(text)
  } catch {
    const line = conflictLine(text)
    throw damaged(line ? `has merge-conflict markers at line ${line}` : 'is cut short or is not JSON')
  }
  refuseNewerFormat(label, stored, LABEL_FORMAT_VERSION)
  const issue = schema.safeParse(stored).error?.issues[0]
  if (issue) throw damaged(`is damaged at "${issue.path.join('.')}": ${issue.message}`)
  return stored
}

export function readLabel(file: string, label: string): LabelRecord {
  const repair = 'Restore it from git, or delete it.'
  const { formatVersion, ...record } = readChecked(file, label, labelSchema, repair) as LabelRecord & {
    formatVersion: number
  }
  if (isIntact(record)) return record
  throw new UsageError(
    'DAMAGED',
    `${label} no longer holds the case and output that were labelled. ${repair}`,
  )
}

function isIntact({ id, evaluation, case: testCase, output }: Subject): boolean {
  return id === outputId(evaluation.name, testCase, output)
}
