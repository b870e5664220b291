import * as z from 'zod'
import { greatest } from '../../base/statistics/basics'
import { isRecord } from '../../base/values/json'
import { compareText } from '../../base/values/names'
import { setOwn } from '../../base/values/records'
import type { CheckKind } from '../../model/records/comparison'
import { emptyResult, type TrialResult } from '../../model/records/trial-result'
import {
  checkKey,
  evaluationKey,
  type MeasuredCase,
  type Measurements,
  type Series,
} from '../../verdict/gate/measurements'
import { checkSharer } from '../../verdict/gate/shared-checks'
import { summarize, summarizeCase } from '../../verdict/report/summary'
import type { RunFacts } from '../../verdict/report/verdict'
import { traits } from './trial-schema'

export const BASELINE_FORMAT_VERSION = 1

function series(value: z.ZodType<number>): z.ZodType<[string, Omit<Series, 'kind' | 'name'>][] | undefined> {
  const values = z.array(value).min(1)
  const one = z.union([values.transform((each) => ({ values: each })), traits.extend({ values })])
  // As entries, because a record schema drops a key named `__proto__`.
  const entries = z
    .custom<object>(isRecord, 'expected an object')
    .transform((each): unknown => Object.entries(each))
  return entries.pipe(z.array(z.tuple([z.string(), one]))).optional()
}

const share = checkSharer()

const storedCase = z
  .object({
    id: z.string(),
    fingerprint: z.string(),
    runs: z.int().positive(),
    unchecked: z.int().nonnegative().optional(),
    assertions: series(z.literal([0, 1])),
    scores: series(z.number()),
  })
  .transform(({ assertions = [], scores = [], ...rest }): MeasuredCase => {
    const entries = (kind: CheckKind, stored: typeof scores): [string, Series][] =>
      stored.map(([name, each]) => [checkKey(kind, name), { kind, name, ...each }])
    const checks = share(new Map([...entries('assertion', assertions), ...entries('score', scores)]))
    return { ...rest, checks, unchecked: rest.unchecked ?? trialsWithNoValue({ ...rest, checks }) }
  })

/** These are the unchecked trials, unless labels or checks that take turns covered some. Only then is the count stored. */
function trialsWithNoValue({ runs, checks }: MeasuredCase): number {
  return Math.max(0, runs - greatest([0, ...Array.from(checks.values(), ({ values }) => values.length)]))
}

/** A careless merge can keep both sides' lines. */
const distinct = <T>(item: z.ZodType<T>, keyOf: (item: T) => string): z.ZodType<T[]> =>
  z.array(item).superRefine((items, context) => {
    const seen = new Set<string>()
    const repeated = items.map(keyOf).find((key) => seen.has(key) || !seen.add(key))
    if (repeated !== undefined) context.addIssue(`${repeated} is listed twice`)
  })

export const baselineSchema: z.ZodType<Measurements> = z.object({
  formatVersion: z.literal(BASELINE_FORMAT_VERSION),
  evaluations: distinct(
    z.object({
      file: z.string(),
      name: z.string(),
      booleanChecks: z.array(z.string()).optional(),
      cases: distinct(storedCase, ({ id }) => id),
    }),
    evaluationKey,
  ),
})

/** Sorted, with a line per case and nothing that varies between equal runs, so that it reads well in a diff. */
export function formatBaseline({ evaluations }: Measurements): string {
  const blocks = evaluations
    .toSorted((a, b) => compareText(a.file, b.file) || compareText(a.name, b.name))
    .map(({ file, name, booleanChecks, cases }) => {
      const lines = cases
        .toSorted((a, b) => compareText(a.id, b.id))
        .map((testCase) => `        ${formatCase(testCase)}`)
      const header = `      "file": ${JSON.stringify(file)},\n      "name": ${JSON.stringify(name)},`
      const names = [...new Set(booleanChecks)].sort(compareText)
      const booleans = names.length > 0 ? `\n      "booleanChecks": ${JSON.stringify(names)},` : ''
      return `    {\n${header}${booleans}\n      "cases": [\n${lines.join(',\n')}\n      ]\n    }`
    })
  return `{\n  "formatVersion": ${BASELINE_FORMAT_VERSION},\n  "evaluations": [\n${blocks.join(',\n')}\n  ]\n}\n`
}

function formatCase(testCase: MeasuredCase): string {
  const { id, fingerprint, runs, checks } = testCase
  const unchecked = testCase.unchecked === trialsWithNoValue(testCase) ? undefined : testCase.unchecked
  const ofKind = (kind: CheckKind): object | undefined => {
    const own = [...checks.values()]
      .filter((each) => each.kind === kind)
      .sort((a, b) => compareText(a.name, b.name))
    const entries = own.map(({ name, values, version, direction, tolerance }) => {
      const isPlain = (version ?? direction ?? tolerance) === undefined
      return [name, isPlain ? values : { values, version, direction, tolerance }] as const
    })
    return entries.length > 0 ? Object.fromEntries(entries) : undefined
  }
  return JSON.stringify({
    id,
    fingerprint,
    runs,
    unchecked,
    assertions: ofKind('assertion'),
    scores: ofKind('score'),
  })
}

/** A baseline as a run with no outputs, so that one baseline can be compared with another. */
export function baselineAsReport({ evaluations }: Measurements): RunFacts {
  return {
    id: '',
    startedAt: new Date(0).toISOString(),
    filtered: false,
    durationMs: 0,
    interrupted: false,
    errors: [],
    skipped: [],
    evaluations: evaluations.map(({ file, name, cases: stored }) => {
      const cases = stored.map((testCase) => {
        const { id, fingerprint, runs } = testCase
        return summarizeCase(
          { id, name: id, fingerprint },
          Array.from({ length: runs }, (_, trial) => resultOf(testCase, trial)),
        )
      })
      const info = {
        file,
        name,
        dataset: '',
        taskName: '',
        repeat: stored[0]?.runs ?? 1,
        skipped: [],
        filtered: false,
      }
      return { ...info, errors: [], notRun: 0, summary: summarize(cases), cases }
    }),
  }
}

function resultOf({ checks, runs, unchecked = 0 }: MeasuredCase, trial: number): TrialResult {
  const result: TrialResult = {
    ...emptyResult(trial),
    status: trial < runs - unchecked ? 'passed' : 'unchecked',
  }
  for (const { kind, name, values, ...rest } of checks.values()) {
    const value = values[trial]
    if (value === undefined) continue
    if (kind === 'score') setOwn(result.scores, name, { ...rest, value })
    else setOwn(result.assertions, name, { ...rest, value: value === 1 })
    if (kind === 'assertion' && value === 0) result.status = 'failed'
  }
  return result
}
