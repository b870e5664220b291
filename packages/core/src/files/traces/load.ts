import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import { maskText } from '../../base/secrets/mask'
import { Secrets } from '../../base/secrets/secrets'
import { cleanPaths } from '../../base/stack'
import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import { applySchema, type CaseSchema } from '../../model/case-schema'
import type { DatasetContent } from '../../model/dataset'
import type { WithoutContent } from '../../model/trace'
import { Problems } from '../datasets/problems'
import { partsOf, traceAsCase, type TraceCase } from './as-case'
import type { TraceFile } from './documents'
import { tracesIn } from './group'

const MAX_NAMED = 1000

export interface TraceSource {
  traces: string | URL
  span?: string
  schema?: CaseSchema
}

/** The file or the glob, from the first of these folders that has it. */
export async function findTraceFiles(pattern: string, folders: readonly string[]): Promise<TraceFile[]> {
  for (const cwd of folders.length > 0 ? folders : ['.']) {
    const file = path.resolve(cwd, pattern)
    const paths =
      existsSync(file) && statSync(file).isFile()
        ? [file]
        : (await (await import('fast-glob')).default(pattern, { cwd }))
            .sort()
            .map((each) => path.resolve(cwd, each))
    if (paths.length > 0)
      return paths.map((each) => ({ path: each, label: cleanPaths(each), size: statSync(each).size }))
  }
  throw new UsageError(
    'ENOENT',
    `${cleanPaths(path.resolve(folders[0] ?? '', pattern))}: no file matches. Name a file of traces, or a glob such as traces/*.jsonl.`,
  )
}

/** In the order in which they started. It throws if there is no case. */
export async function readTraces(
  files: readonly TraceFile[],
  span: string | undefined,
): Promise<{ cases: TraceCase[]; withoutContent?: WithoutContent }> {
  const found: { testCase: TraceCase; startMs: number }[] = []
  const withoutContent: WithoutContent = { count: 0, names: [] }
  const none = new Secrets()
  for await (const trace of tracesIn(files)) {
    const parts = partsOf(trace, span)
    for (const part of parts.length > 0 ? parts : [trace]) {
      const { startMs = 0, name = '' } = part.spans[0] ?? {}
      const testCase = parts.length > 0 && traceAsCase(part)
      if (testCase) found.push({ testCase, startMs })
      else if (++withoutContent.count <= MAX_NAMED)
        withoutContent.names.push(`${part.id} (${maskText(name, none).slice(0, 80)})`)
    }
  }
  if (found.length === 0) throw noCases(files, withoutContent, span)
  const cases = found.sort((a, b) => a.startMs - b.startMs).map(({ testCase }) => testCase)
  return withoutContent.count > 0 ? { cases, withoutContent } : { cases }
}

function noCases(files: readonly TraceFile[], { count, names }: WithoutContent, span?: string): UsageError {
  const label = files.length > 1 ? `${files[0]?.label} and ${files.length - 1} more` : files[0]?.label
  if (count === 0)
    return new UsageError('NO_CASES', `${label}: there are no spans. Export some traces first.`)
  const [lack, fix] =
    span === undefined
      ? ['shows an input', "Turn on the capture of messages in the app's instrumentation."]
      : [`has a span named "${span}" that shows an input`, 'Check the name.']
  const some = `${names.slice(0, 3).join(', ')}${count > 3 ? ', …' : ''}`
  return new UsageError('NO_CASES', `${label}: of ${plural(count, 'trace')}, none ${lack}: ${some}. ${fix}`)
}

export async function loadTraces(
  where: string,
  pattern: string,
  folders: readonly string[],
  { span, schema }: Omit<TraceSource, 'traces'>,
): Promise<DatasetContent> {
  const { cases, withoutContent } = await readTraces(await findTraceFiles(pattern, folders), span)
  const problems = new Problems(where)
  const report = (index: number, message: string): void =>
    problems.add(undefined, `trace ${cases[index]?.name}: ${message}`)
  const checked = schema ? await applySchema(cases, schema, report) : cases
  if (problems.count > 0)
    throw new UsageError(
      'BAD_DATASET',
      `${problems.lines()[0]} (${plural(problems.count, 'problem')} in all.)`,
    )
  return {
    cases: checked,
    evaluators: [],
    reportEvaluators: [],
    withoutContent,
    whyNoExpected: `the traces of ${where} have no expected values. Add them in "transform", or import the traces as goldens.`,
  }
}
