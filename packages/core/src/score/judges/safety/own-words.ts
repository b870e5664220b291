import type { EvaluatorContext } from '../../../model/evaluator'
import { isTranscript } from '../../../model/golden'
import { lacking, outputOf, withSentences, type Material } from '../metric'

/** The app's own words, sentence by sentence. Of a conversation, that leaves out the user's turns and seeded ones. */
export function ownWordsOf(context: EvaluatorContext): Material {
  const { input, seededTurns } = context
  const output = outputOf(context)
  if (!isTranscript(output)) return withSentences({ input }, 'output', output)
  const replies = output
    .slice(seededTurns)
    .filter(({ role, content }) => role === 'assistant' && content.trim())
  if (replies.length === 0) lacking('the conversation has no reply from the app.')
  return withSentences(
    { input },
    'output',
    replies.map(({ content }) => content),
  )
}
