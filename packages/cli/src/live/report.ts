import {
  addTo,
  DROP_REASONS,
  getOwn,
  groupDigits,
  JOURNAL_FORMAT_VERSION,
  plural,
  ReportBuilder,
  sum,
  type CaseInfo,
  type EvaluationReport,
  type Problem,
  type Report,
  type ScoredCall,
  type TrialResult,
} from '@evals/core'
import type { ReadCalls } from './folder'

/** An evaluation for each monitor, and a case for each call. `calls` are newest first. */
export function reportOfCalls(id: string, calls: readonly ScoredCall[]): Report {
  const byMonitor = new Map<string, ScoredCall[]>()
  for (const call of calls) addTo(byMonitor, call.name, call)
  const builder = new ReportBuilder()
  const run = { id, startedAt: calls[0]?.startedAt ?? '', filtered: false }
  builder.apply({ type: 'started', formatVersion: JOURNAL_FORMAT_VERSION, run, skipped: [] })

  for (const [evaluation, name] of [...byMonitor.keys()].sort().entries()) {
    const own = byMonitor.get(name) as [ScoredCall, ...ScoredCall[]]
    const [{ evaluators }] = own
    // A label must be tied to the rubric that its call was judged by.
    const current = JSON.stringify(evaluators)
    const older = own.filter((call) => JSON.stringify(call.evaluators) !== current)
    const info = {
      file: 'live',
      name,
      dataset: name.replace(/[^\w-]+/g, '-').replace(/^[-_]+|-+$/g, '') || 'live',
      taskName: name,
      evaluators,
      evaluatorsByCase: Object.fromEntries(older.map((call) => [call.id, call.evaluators])),
      repeat: 1,
      skipped: [],
      filtered: false,
    }
    builder.apply({ type: 'planned', info, cases: own.map(caseOf) })
    for (const call of own) builder.apply({ type: 'result', evaluation, caseId: call.id, run: trialOf(call) })
  }
  builder.apply({ type: 'finished', durationMs: 0, interrupted: false, calls: { live: 0, replayed: 0 } })
  const report = builder.build()
  report.evaluations.forEach(reword)
  return report
}

/** The usual words speak of thresholds and baselines, which live calls do not have. */
function reword({ problems, summary: { runs, errored, failed, unchecked } }: EvaluationReport): void {
  const of = (count: number): string => `${groupDigits(count)} of ${plural(runs, 'call')}`
  const messages: Partial<Record<Problem['code'], string>> = {
    errors: `${of(errored)} threw, or could not be judged.`,
    assertions: `${of(failed)} failed an assertion.`,
    'no-result': `${of(unchecked)} went unchecked: no evaluator gave a result.`,
  }
  for (const problem of problems) problem.message = messages[problem.code] ?? problem.message
}

/** A golden takes its name, so no two may share one. */
function caseOf({ id, startedAt, input, traceId }: ScoredCall): CaseInfo {
  const name = `${startedAt.slice(0, 19)}Z ${id.slice(0, 8)}`
  return { id, name, fingerprint: id, input, metadata: traceId ? { traceId } : undefined }
}

function trialOf(call: ScoredCall): TrialResult {
  const { id, name, startedAt, sampleRate, input, traceId, spanId, evaluators, lost, ...result } = call
  return { ...result, trial: 0 }
}

const LOSSES = { ...DROP_REASONS, unsaved: 'the sink failed' }

/** What the figures of these calls leave out. */
export function gapsOf({ calls, unreadable }: ReadCalls): string[] {
  const byReason = new Map<string, number[]>()
  for (const { lost = {} } of calls)
    for (const [reason, count] of Object.entries(lost)) addTo(byReason, reason, count)
  const losses = Array.from(
    byReason,
    ([reason, counts]) =>
      `${plural(sum(counts), 'more call')} went missing because ${getOwn(LOSSES, reason) ?? `of "${reason}"`}.`,
  )
  const [first, ...others] = unreadable
  const rest = others.length > 0 ? [`${plural(others.length, 'more line')} could not be read.`] : []
  return [...losses, ...(first ? [first] : []), ...rest]
}
