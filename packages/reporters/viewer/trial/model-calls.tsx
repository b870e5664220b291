import type { TrialResult } from '@evals/core'
import { groupDigits, plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { stepsOf, type Step, type StepMessage } from '../../src/html/steps'
import { formatDollars, formatDuration } from '../../src/text/numbers'
import { Badge } from '../parts/marks'
import { Text } from '../parts/value'
import { dotted } from '../parts/wording'
import { ToolCall } from './tool-call'

/** An agent's trial as what happened: each call with what was new in its request, and the reply. */
export function ModelCalls({ calls }: { calls: NonNullable<TrialResult['modelCalls']> }): VNode {
  const steps = useMemo(() => stepsOf(calls), [calls])
  return (
    <ol class="steps">
      {steps.map((step) => (
        <ModelCall step={step} firstMs={calls[0]?.startMs ?? 0} />
      ))}
    </ol>
  )
}

function ModelCall({ step: { call, request, fresh }, firstMs }: { step: Step; firstMs: number }): VNode {
  const [isWhole, setWhole] = useState(false)
  const { model, url, status, startMs, durationMs, cost, replayed, reply } = call
  const tokens = (count: number | undefined, what: string): string | false =>
    count !== undefined && `${groupDigits(count)} ${what}`
  const facts = [
    startMs > firstMs && `at ${formatDuration(startMs - firstMs)}`,
    `took ${formatDuration(durationMs)}`,
    tokens(call.inputTokens, 'tokens in'),
    tokens(call.cacheReadTokens || undefined, 'cached'),
    tokens(call.outputTokens, 'out'),
    tokens(call.reasoningTokens || undefined, 'reasoning'),
    cost !== undefined && formatDollars(cost),
    replayed && 'replayed',
  ]
  const isAbridged = fresh.length < request.length || fresh.some(({ isContinued }) => isContinued)
  return (
    <li>
      <div class="step-head">
        <b title={url}>{model ?? url}</b>
        {status !== undefined && status >= 300 && <Badge status="error" label={`HTTP ${status}`} />}
        {status === undefined && reply.length === 0 && <Badge status="unchecked" label="no reply seen" />}
        <span class="soft">{dotted(facts)}</span>
      </div>
      {isAbridged && (
        <button type="button" class="quiet" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole
            ? 'Show only what is new'
            : `Show the whole request (${plural(request.length, 'message')})`}
        </button>
      )}
      {(isWhole ? request : fresh).map((message) => (
        <Message message={message} />
      ))}
      {reply.map((message) => (
        <Message message={message} isReply />
      ))}
    </li>
  )
}

function Message({ message, isReply }: { message: StepMessage; isReply?: boolean }): VNode {
  const { role, text, toolCalls = [], toolName, failed, isContinued } = message
  return (
    <div class={isReply ? 'said reply' : 'said'}>
      <span class="soft">{isReply ? 'reply' : role}</span>
      <div>
        {toolName && <b>{toolName} </b>}
        {failed && <Badge status="failed" />}
        {text && (
          <div class={role === 'tool' ? 'words code' : 'words'}>
            {isContinued && <span class="soft">… </span>}
            <Text text={text} most={isReply ? undefined : 600} />
          </div>
        )}
        {toolCalls.map((call) => (
          <ToolCall call={call} />
        ))}
      </div>
    </div>
  )
}
