import type { Json, Run } from '@evals/core'
import { describeMove } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { PageCase, PageEvaluation } from '../../src/html/page-data'
import { formatDuration, formatNumber } from '../../src/text/numbers'
import { ErrorBox } from '../parts/error-box'
import { Badge, DOT, Mark } from '../parts/frame'
import { Text, Value, WordDiff } from '../parts/value'
import { keyOf, linkWith } from '../route'
import type { Sibling } from './case-browser'
import { Waterfall } from './waterfall'

function Section({
  title,
  tools,
  children,
}: {
  title: string
  tools?: ComponentChildren
  children: ComponentChildren
}): VNode {
  return (
    <section>
      <header>
        <h3>{title}</h3>
        {tools}
      </header>
      {children}
    </section>
  )
}

function Tabs({
  label,
  names,
  chosen,
  choose,
}: {
  label: string
  names: ComponentChildren[]
  chosen: number
  choose: (index: number) => void
}): VNode | null {
  if (names.length < 2) return null
  return (
    <div class="segments small" role="group" aria-label={label}>
      {names.map((name, index) => (
        <button type="button" aria-pressed={index === chosen} onClick={() => choose(index)}>
          {name}
        </button>
      ))}
    </div>
  )
}

const worstOf = (runs: readonly Run[]): number =>
  Math.max(
    0,
    runs.findIndex(({ status }) => status !== 'passed'),
  )

export function CaseView({
  testCase,
  evaluation,
  siblings,
}: {
  testCase: PageCase
  evaluation: PageEvaluation
  siblings: Sibling[]
}): VNode {
  const { id, name, status, input, expected, metadata, tags, media, conversation, change, flaky } = testCase
  const runs = [...testCase.runs, ...(testCase.reruns ?? [])]
  const [chosen, choose] = useState(worstOf(runs))
  const run = runs[chosen] ?? (runs[0] as Run)
  const { worse = [], better = [] } = evaluation.comparison?.cases ?? {}
  const moves = [...worse, ...better].filter((move) => move.id === id)
  const runNames = runs.map((each, index) => [
    <Mark status={each.status} />,
    index < testCase.runs.length ? ` ${index + 1}` : ' re-run',
  ])

  return (
    <article class="card case-view" tabIndex={0} aria-label={name}>
      <header>
        <h2>
          {name} <Badge status={status} /> {flaky && <Badge status="flaky" />}{' '}
          {change && <Badge status={change} />}{' '}
          {tags?.map((tag) => (
            <span class="chip">{tag}</span>
          ))}
        </h2>
        <a class="button" href={linkWith({ case: undefined })} title="Escape">
          Close
        </a>
      </header>
      {moves.length > 0 && (
        <div>
          {moves.map((move) => (
            <p class={`change ${worse.includes(move) ? 'regressed' : 'improved'}`}>
              {move.check}: {describeMove(move)}
              {move.suspicion && ` (${move.suspicion === 'cleared' ? 'cleared by re-runs' : move.suspicion})`}
            </p>
          ))}
        </div>
      )}
      <Section title={conversation ? 'Scenario' : 'Input'}>
        <Value value={input} media={media} />
      </Section>
      {expected !== undefined && (
        <Section title={conversation ? 'Expected outcome' : 'Expected'}>
          <Value value={expected} media={media} />
        </Section>
      )}
      {runs.length > 1 && (
        <Section title="Runs">
          <Tabs label="Run" names={runNames} chosen={chosen} choose={choose} />
        </Section>
      )}
      {(run.output !== undefined || run.errors.length === 0) && <Output testCase={testCase} run={run} />}
      <RunDetails run={run} />
      {siblings.length > 0 && <Variants id={id} siblings={siblings} shown={evaluation} />}
      {metadata !== undefined && (
        <details>
          <summary>Metadata</summary>
          <Value value={metadata} />
        </details>
      )}
    </article>
  )
}

function Output({
  testCase: { expected, before, conversation, media },
  run,
}: {
  testCase: PageCase
  run: Run
}): VNode {
  const others = Object.entries({
    expected: conversation ? undefined : expected,
    'compared run': before,
  }).filter(([, value]) => value !== undefined)
  const [chosen, choose] = useState(before === undefined || conversation ? 0 : others.length)
  const other = others[chosen - 1]
  const tabs = (
    <Tabs
      label="Output view"
      names={['As it is', ...others.map(([name]) => `Diff with ${name}`)]}
      chosen={chosen}
      choose={choose}
    />
  )
  return (
    <Section title={conversation ? 'Conversation' : 'Output'} tools={tabs}>
      {other ? (
        <WordDiff before={other[1]} after={run.output} />
      ) : (
        <Value value={run.output} media={media} seeded={run.seededTurns} />
      )}
    </Section>
  )
}

function Results({ run: { assertions, scores, labels } }: { run: Run }): VNode {
  const names = [...new Set([assertions, scores, labels].flatMap((each) => Object.keys(each)))]
  return (
    <ul class="results">
      {names.map((name) => {
        const own = <T,>(results: Record<string, T>): T | undefined =>
          Object.hasOwn(results, name) ? results[name] : undefined
        const [assertion, score, label] = [own(assertions), own(scores), own(labels)]
        const { reason } = assertion ?? score ?? label ?? {}
        return (
          <li>
            <Mark status={assertion && (assertion.value ? 'passed' : 'failed')} />
            <div>
              <b>{name}</b> {score && formatNumber(score.value)}{' '}
              {label && <span class="chip">{label.value}</span>}
              {reason && (
                <div class="reason">
                  <Text text={reason} />
                </div>
              )}
            </div>
          </li>
        )
      })}
    </ul>
  )
}

function RunDetails({ run }: { run: Run }): VNode {
  const { errors, retries, logs, spans, toolCalls, retrieval, metrics, attributes, durationMs, replayed } =
    run
  const figures = Object.entries(metrics).map(([name, value]) => `${name} ${formatNumber(value)}`)
  return (
    <>
      {errors.map((error) => (
        <ErrorBox error={error} />
      ))}
      <Section title="Results">
        {run.output === undefined && errors.length > 0 ? null : <Results run={run} />}
        <p class="soft">
          {[`Took ${formatDuration(durationMs)}`, ...figures, ...(replayed ? ['replayed'] : [])].join(DOT)}
        </p>
      </Section>
      {retrieval?.length ? (
        <Section title="Retrieved">
          {retrieval.map((chunk) => (
            <Value value={chunk} />
          ))}
        </Section>
      ) : null}
      {toolCalls && (
        <Section title="Tool calls">
          {toolCalls.map(({ name, failed, ...call }) => (
            <details>
              <summary>
                <b>{name}</b> {failed && <Badge status="failed" />}{' '}
                <span class="soft code">{JSON.stringify(call.inputParameters)?.slice(0, 200)}</span>
              </summary>
              <Value value={call as Json} />
            </details>
          ))}
        </Section>
      )}
      {spans && (
        <Section title="Spans">
          <Waterfall spans={spans} />
        </Section>
      )}
      {logs && (
        <Section title="Logs">
          <div class="text code">
            <Text
              text={logs
                .map(({ text }) => text)
                .join('')
                .trimEnd()}
            />
          </div>
        </Section>
      )}
      {retries && (
        <Section title="Failed attempts">
          {retries.map((error) => (
            <ErrorBox error={error} />
          ))}
        </Section>
      )}
      {Object.keys(attributes).length > 0 && (
        <Section title="Attributes">
          <Value value={attributes} />
        </Section>
      )}
    </>
  )
}

function Variants({
  id,
  siblings,
  shown,
}: {
  id: string
  siblings: Sibling[]
  shown: PageEvaluation
}): VNode {
  return (
    <Section title="All variants">
      <div class="columns">
        {siblings.map(({ name, evaluation, cases }) => {
          const own = cases.get(id)
          const run = own?.runs[worstOf(own.runs)]
          return (
            <div>
              <a href={linkWith({ evaluation: keyOf(evaluation) })} aria-current={evaluation === shown}>
                <Mark status={own?.status} /> {name}
              </a>
              <Value value={run?.output ?? run?.errors[0]?.message} media={own?.media} />
              <div class="soft">
                {Object.entries(own?.scores ?? {})
                  .map(([score, value]) => `${score} ${formatNumber(value)}`)
                  .join(DOT)}
              </div>
            </div>
          )
        })}
      </div>
    </Section>
  )
}
