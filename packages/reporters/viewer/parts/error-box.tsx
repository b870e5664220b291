import type { ErrorRecord } from '@evals/core'
import type { VNode } from 'preact'
import { withoutColours } from '../../src/html/value-text'
import { Text } from './value'

export function ErrorBox({
  error: { file, phase, evaluator, name, message, stack, frame },
}: {
  error: Omit<ErrorRecord, 'phase'> & { phase: string }
}): VNode {
  const frames = stack?.split('\n').filter((line) => line.startsWith('    at ')) ?? []
  const where = [...frames.map((line) => line.trim()), ...(frame ? ['', frame] : [])].join('\n').trim()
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
