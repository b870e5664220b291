import { getOwn, isRecord, type CaseInfo } from '@evals/core'
import { reportSchema } from '@evals/core/formats'
import * as z from 'zod'
import { RUN_RULES } from '../config/config'
import type { JournalLine } from './journal-format'

/** A journal holds the parts of a report, so each is described once, in the report's schema. */
function part(parent: z.ZodType, key: string): z.ZodObject {
  let schema: unknown = (parent as z.ZodObject).shape[key]
  while (schema instanceof z.ZodOptional || schema instanceof z.ZodArray) schema = schema.unwrap()
  return schema as z.ZodObject
}

const report = reportSchema as unknown as z.ZodObject
const evaluation = part(report, 'evaluations')
const testCase = part(evaluation, 'cases')
const error = part(report, 'errors')
const position = z.int().nonnegative()
const texts = z.array(z.string())
const run = part(testCase, 'runs')
export const storedTrial = run.extend({
  status: z.string(),
  // Healthy runs have stored these: a sum that overflowed, and parameters such as a URL, whose JSON is text.
  metrics: z.record(z.string(), z.number().nullable()),
  toolCalls: z.array(part(run, 'toolCalls').omit({ inputParameters: true })).optional(),
})
const trial = z.object({
  evaluation: position,
  caseId: z.string(),
  run: storedTrial,
})

const request = z.object({
  files: texts,
  cwd: z.string(),
  namePattern: z.string().refine(isPattern, 'expected a regular expression').optional(),
  tags: texts.optional(),
  paths: texts.optional(),
  cases: z.record(z.string(), texts).optional(),
  except: z.record(z.string(), texts).optional(),
  changed: z.object({ ref: z.string().optional(), base: z.hex().optional() }).optional(),
  sample: part(report, 'sample').optional(),
  settings: z.object(
    Object.fromEntries(
      Object.entries(RUN_RULES).map(([key, { accepts, expected }]) => [
        key,
        z.custom(accepts, `expected ${expected}`).optional(),
      ]),
    ),
  ),
  against: z.object({ ref: z.string(), commit: z.hex().optional() }).optional(),
  standing: z.record(z.string(), texts).optional(),
  record: z.enum(['update', 'sync']).optional(),
  shard: part(report, 'shard').omit({ suite: true }).optional(),
})

const plannedCases = z.array(testCase.omit({ passRate: true, flaky: true, runs: true }))

const LINES: Record<string, z.ZodType> = {
  started: z.object({
    formatVersion: z.int().positive(),
    run: report.pick({
      id: true,
      startedAt: true,
      filtered: true,
      scope: true,
      commit: true,
      origin: true,
      shard: true,
      changed: true,
      sample: true,
    }),
    skipped: z.array(part(report, 'skipped')),
  }),
  request: z.object({ pid: z.int().positive(), request }),
  source: z.object({ owner: z.string(), file: z.string(), hash: z.string().nullable() }),
  variable: z.object({ owner: z.string(), name: z.string(), hash: z.string() }),
  planned: z.object({
    info: evaluation.omit({
      status: true,
      problems: true,
      errors: true,
      notRun: true,
      summary: true,
      cases: true,
    }),
    cases: plannedCases,
  }),
  result: trial,
  rerun: trial,
  judged: z.object({ evaluation: position, caseId: z.string(), pair: part(testCase, 'pairs') }),
  analysed: z.object({
    evaluation: position,
    analyses: z.array(part(evaluation, 'analyses')),
    errors: z.array(error),
  }),
  compared: z.object({ gate: part(report, 'gate'), comparisons: z.array(part(evaluation, 'comparison')) }),
  error: z.object({ evaluation: position.optional(), error }),
  finished: z.object({
    durationMs: z.number(),
    interrupted: z.boolean(),
    calls: part(report, 'calls'),
    spent: part(report, 'spent').optional(),
    waited: part(report, 'waited').optional(),
  }),
} satisfies Partial<Record<JournalLine['type'], z.ZodType>>

/** Checks a journal's lines in order. Keys and kinds of line that it does not know are let through. */
export class JournalCheck {
  readonly #planned: { repeat: number; ids: Set<string> }[] = []
  #hasStarted = false

  problemWith(line: unknown): string | undefined {
    if (!isRecord(line) || typeof line.type !== 'string') return 'it is not an object with a "type"'
    const isStart = line.type === 'started'
    if (isStart === this.#hasStarted) return 'the first line, and no other, must be of the type "started"'
    this.#hasStarted = true
    const schema = getOwn(LINES, line.type)
    const issue = schema && firstIssue(schema, line)
    return issue ? `${issue.path.join('.')}: ${issue.message}` : this.#misfit(line as unknown as JournalLine)
  }

  /** For more cases of the latest plan, of which `first` came before. */
  problemWithCases(cases: readonly CaseInfo[], first: number): string | undefined {
    const issue = firstIssue(plannedCases, cases)
    if (issue) {
      const [index, ...rest] = issue.path
      return `${['cases', first + Number(index), ...rest].join('.')}: ${issue.message}`
    }
    const ids = this.#planned.at(-1)?.ids
    for (const { id } of cases) ids?.add(id)
    return undefined
  }

  /** A report would drop a line that refers to nothing, and it might be the one failure. */
  #misfit(line: JournalLine): string | undefined {
    if (line.type === 'planned')
      this.#planned.push({ repeat: line.info.repeat, ids: new Set(line.cases.map(({ id }) => id)) })
    if (line.type === 'compared' && line.comparisons.length !== this.#planned.length)
      return 'it does not have one comparison for each evaluation'
    if (line.type !== 'result' && line.type !== 'rerun' && line.type !== 'judged' && line.type !== 'analysed')
      return undefined
    const planned = this.#planned[line.evaluation]
    if (!planned) return 'its evaluation was never planned'
    if (line.type === 'analysed') return undefined
    if (!planned.ids.has(line.caseId)) return 'its case was never planned'
    return line.type === 'result' && line.run.trial >= planned.repeat
      ? 'its trial was never planned'
      : undefined
  }
}

const compiled = new Map<z.ZodType, z.ZodType>()

/** Compiled, a schema checks a large run several times as fast. */
function firstIssue(schema: z.ZodType, value: unknown): z.core.$ZodIssue | undefined {
  const fast = compiled.get(schema) ?? z.compile(schema)
  compiled.set(schema, fast)
  return z.validate(fast, value) ? undefined : schema.safeParse(value).error?.issues[0]
}

function isPattern(source: string): boolean {
  try {
    return !!new RegExp(source)
  } catch {
    return false
  }
}
