import type { CaseInfo } from '@evals/core'
import type { VNode } from 'preact'
import { Section } from './section'
import { Value } from './value'

interface QuestionProps extends Pick<CaseInfo, 'input' | 'expected' | 'media'> {
  conversation?: boolean
  expectedNote?: string | false
}

/** What a case asks, and what it expects if it says. */
export function Question({ input, expected, media, conversation, expectedNote }: QuestionProps): VNode {
  return (
    <>
      <Section title={conversation ? 'Scenario' : 'Input'}>
        <Value value={input} media={media} />
      </Section>
      {expected !== undefined && (
        <Section title={conversation ? 'Expected outcome' : 'Expected'} note={expectedNote}>
          <Value value={expected} media={media} />
        </Section>
      )}
    </>
  )
}
