import type { ErrorRecord } from '@evals/core'
import type { VNode } from 'preact'
import { Text } from './value'

export function ErrorBox({
  error: { file, phase, evaluator, name, message, stack, frame },
}: {
  error: ErrorRecord
}): VNode {
  const frames = stack?.split('\n').filter((line) => line.startsWith('    at ')) ?? []
  const where = [...frames.map((line) => line.trim()), ...(frame ? ['', frame] : [])].join('\n').trim()
  return (
    <div class="error-box">
      <div class="soft">{[file, phase, evaluator].filter(Boolean).join(' · ')}</div>
      <div class="message">
        <Text text={name ? `${name}: ${message}` : message} />
      </div>
      {where && <pre>{where}</pre>}
    </div>
  )
}
