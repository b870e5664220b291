import type { TrialResult } from '@evals/core'
import { chunksIn, getOwn, isEmpty } from '@evals/core/portable'
import type { VNode } from 'preact'
import { whyUnchecked } from '../../src/account/trials'
import { describeUsage } from '../../src/account/usage'
import { withoutColours } from '../../src/html/value-text'
import { formatDuration, formatNumber } from '../../src/text/numbers'
import { ErrorBox } from '../parts/error-box'
import { Mark } from '../parts/marks'
import { Section } from '../parts/section'
import { Text, Value } from '../parts/value'
import { dotted } from '../parts/wording'
import { Figures } from '../run/figures'
import { ModelCalls } from './model-calls'
import { ToolCall } from './tool-call'
import { Waterfall } from './waterfall'

function Results({ result }: { result: TrialResult }): VNode {
  const { assertions, scores, labels } = result
  const unchecked = whyUnchecked(result)
  const names = [...new Set([assertions, scores, labels].flatMap((each) => Object.keys(each)))]
  return (
    <ul class="results">
      {unchecked && (
        <li>
          <Mark status="unchecked" />
          <div>{unchecked}</div>
        </li>
      )}
      {names.map((name) => {
        const [assertion, score, label] = [
          getOwn(assertions, name),
          getOwn(scores, name),
          getOwn(labels, name),
        ]
        const { reason } = assertion ?? score ?? label ?? {}
        return (
          <li>
            <Mark status={assertion ? (assertion.value ? 'passed' : 'failed') : 'scored'} />
            <div>
              <b>{name}</b> {score && formatNumber(score.value)}{' '}
              {label && <span class="chip">{label.value}</span>}
              {reason && (
                <div class="reason">
                  <Text text={withoutColours(reason)} />
                </div>
              )}
            </div>
          </li>
        )
      })}
    </ul>
  )
}

/** The usage says these already. */
const USAGE_METRICS = /^(?:requests|cost|input_?tokens|output_?tokens)$/i

export function TrialDetails({ result }: { result: TrialResult }): VNode {
  const { errors, retries, logs, spans, toolCalls, modelCalls, attributes, usage, unseen } = result
  const chunks = chunksIn(result)
  const tiles = [
    { label: 'Time', value: formatDuration(result.durationMs) + (result.replayed ? ', replayed' : '') },
    ...Object.entries({ 'Task usage': usage?.task, 'Judge usage': usage?.judges }).flatMap(([label, each]) =>
      each ? { label, value: describeUsage(each) } : [],
    ),
    ...Object.entries(result.metrics).flatMap(([label, value]) =>
      usage?.task && USAGE_METRICS.test(label) ? [] : { label, value: formatNumber(value) },
    ),
  ]
  return (
    <>
      <Section title="Results">
        {result.output === undefined && errors.length > 0 ? null : <Results result={result} />}
        <Figures tiles={tiles} />
        {unseen && (
          <p class="soft">
            Not all that it did could be seen.
            {[...new Set([unseen.requests, unseen.toolCalls])].map((why) => why && ` The task ${why}.`)}
          </p>
        )}
      </Section>
      {modelCalls && (
        <Section title="Model calls">
          <ModelCalls calls={modelCalls} />
        </Section>
      )}
      {chunks?.length ? (
        <Section title="Retrieved">
          {chunks.map(({ id, score, text }) => (
            <div>
              <span class="soft">{dotted([id, score !== undefined && `score ${formatNumber(score)}`])}</span>
              {text !== undefined && <Value value={text} />}
            </div>
          ))}
        </Section>
      ) : null}
      {toolCalls && (
        <Section title="Tool calls">
          {toolCalls.map((call) => (
            <ToolCall call={call} />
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
            <Text text={withoutColours(logs.map(({ text }) => text).join('')).trimEnd()} />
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
      {!isEmpty(attributes) && (
        <Section title="Attributes">
          <Value value={attributes} />
        </Section>
      )}
    </>
  )
}
