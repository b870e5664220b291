import type { ErrorRecord } from '@evals/core'
import type { VNode } from 'preact'
import { stackFrames } from '../../src/account/trials'
import { withoutColours } from '../../src/html/value-text'
import { Text } from './value'

export function ErrorBox({ error }: { error: Omit<ErrorRecord, 'phase'> & { phase: string } }): VNode {
  const { file, phase, evaluator, name, message, frame } = error
  const where = [...stackFrames(error), '', frame ?? ''].join('\n').trim()
  return (
    <div class="error-box">
      <div class="soft">{[file, phase, evaluator].filter(Boolean).join(' · ')}</div>
      <div class="message">
        <Text text={withoutColours(name ? `${name}: ${message}` : message)} />
      </div>
      {where && <pre>{withoutColours(where)}</pre>}
    </div>
  )
}

/** What the page itself could not do. */
export function Failure({ message }: { message: string | undefined }): VNode {
  return (
    <p class="notice error" role="alert">
      {message}
    </p>
  )
}
