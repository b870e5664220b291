import { percent, plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import { describeCounts } from '../../src/account/figures'
import type { Statement } from '../../src/account/types'
import type { EvaluationOverview, RunOverview } from '../../src/html/source'
import { coverage, formatFloat } from '../../src/text/numbers'
import { Badge } from '../parts/marks'
import { dotted, formatTime } from '../parts/wording'
import { keyOf, linkInRun } from '../route'
import { Figures } from './figures'
import { WorstSlices } from './slices'
import { StatementView } from './statements'
import { Variants } from './variants'

/** While the run goes on, an evaluation that has yet to finish has no verdict. */
export function verdictOf(evaluation: EvaluationOverview, run: RunOverview | undefined): string {
  const { notRun, baseline, checks } = evaluation
  const awaitsGate = baseline === 'compare' && checks.length === 0
  const isOver = !run?.running || (run.evaluations.includes(evaluation) && notRun === 0 && !awaitsGate)
  return isOver ? evaluation.account.verdict : 'running'
}

/** The verdict, what caused it, and the way to everything else. `missing` is an evaluation that was asked for. */
export function Overview({ run, missing }: { run: RunOverview; missing: string | undefined }): VNode {
  const { account, evaluations, running, moreCauses } = run
  const finished = evaluations.filter((each) => verdictOf(each, run) !== 'running')
  const causes = account.causes.filter(({ kind }) => !running || kind !== 'interrupted')
  const leftOut = account.leftOut.filter(({ kind }) => !running || kind !== 'unfinished')
  return (
    <main class="page">
      {missing && (
        <p class="notice" role="status">
          {running ? `Waiting for ${missing}.` : `This run does not have ${missing}.`}
        </p>
      )}
      <Verdict run={run} />
      {run.variants?.map((group) => (
        <Variants group={group} evaluations={evaluations} />
      ))}
      <Statements title="What caused it" part="causes" own={causes} evaluations={finished} />
      {moreCauses > 0 && (
        <p class="soft">… and {plural(moreCauses, 'more cause')}, all in the JSON report.</p>
      )}
      <Statements title="Left out" part="leftOut" own={leftOut} evaluations={evaluations} />
      {evaluations.length > 0 && <Evaluations run={run} />}
      <WorstSlices evaluations={finished} />
      <Statements title="Worth knowing" part="notes" own={account.notes} evaluations={finished} />
    </main>
  )
}

function Verdict({ run }: { run: RunOverview }): VNode {
  const { account, running, startedAt, commit, origin } = run
  const { verdict, headline, isPartial, baseline, counts, totals } = account
  const facts = [
    Date.parse(startedAt) > 0 && formatTime(startedAt),
    [origin?.branch, commit?.slice(0, 7)].filter(Boolean).join(' at '),
    !!origin?.uncommitted?.count && `${plural(origin.uncommitted.count, 'file')} uncommitted`,
    origin?.filters?.join(' '),
  ]
  const tiles = [
    ...(running ? [] : [{ label: 'Evaluations', value: describeCounts(counts.evaluations) }]),
    { label: 'Cases', value: describeCounts(counts.cases) },
    ...(baseline ? [{ label: baseline.label, value: `${baseline.file}, ${baseline.verdict}` }] : []),
    ...totals,
  ]
  return (
    <section
      class={`verdict ${running ? 'running' : verdict === 'passed' && isPartial ? 'partial' : verdict}`}
    >
      <h1>{running ? 'Running…' : headline}</h1>
      <p class="soft">{dotted(facts)}</p>
      <Figures tiles={tiles} />
    </section>
  )
}

interface StatementsProps {
  title: string
  part: 'causes' | 'leftOut' | 'notes'
  /** The run's, which come before its evaluations'. */
  own: Statement[]
  evaluations: EvaluationOverview[]
}

function Statements({ title, part, own, evaluations }: StatementsProps): VNode | null {
  const concerned = evaluations.filter(({ account }) => account[part].length > 0)
  if (own.length + concerned.length === 0) return null
  const card = `card statements ${part === 'causes' ? 'cause' : part}`
  return (
    <>
      <h2>{title}</h2>
      {own.length > 0 && (
        <div class={card}>
          {own.map((statement) => (
            <StatementView statement={statement} />
          ))}
        </div>
      )}
      {concerned.map(({ name, file, account }) => {
        const evaluation = keyOf({ name, file })
        return (
          <div class={card} key={evaluation}>
            <h3>
              <a href={linkInRun({ evaluation, sort: part === 'causes' ? 'status' : undefined })}>{name}</a>{' '}
              <span class="soft">{file}</span>
            </h3>
            {account[part].map((statement, index) => (
              <StatementView
                statement={statement}
                evaluation={evaluation}
                cause={part === 'causes' ? index : undefined}
              />
            ))}
          </div>
        )
      })}
    </>
  )
}

function Evaluations({ run }: { run: RunOverview }): VNode {
  return (
    <>
      <h2>Evaluations</h2>
      <div class="card flush">
        {run.evaluations.map((evaluation) => {
          const { name, file, summary, account } = evaluation
          const scores = Object.entries(summary.scores).map(
            ([score, { mean, count }]) => `${score} ${formatFloat(mean)}${coverage(count, summary.runs)}`,
          )
          return (
            <a class="evaluation-row" href={linkInRun({ evaluation: keyOf(evaluation) })}>
              <Badge status={verdictOf(evaluation, run)} />
              <div>
                <b>{name}</b> <span class="soft">{file}</span>
                <div class="soft">{dotted(scores)}</div>
              </div>
              <div class="rate">
                {account.passCount}
                {summary.passRate !== null && (
                  <div class="bar" aria-hidden="true">
                    <div style={{ width: percent(summary.passRate) }} />
                  </div>
                )}
              </div>
            </a>
          )
        })}
      </div>
    </>
  )
}
