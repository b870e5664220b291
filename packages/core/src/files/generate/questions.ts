import { numbered, objectOf, TEXT, type Question } from '../../score/judges/question'

// What a model is asked, to write cases and to check them.

export interface Draft {
  input: string
  answer: string
}

const FROM_SOURCE = `
You write test cases for an assistant that answers from documents. In each case, "input" is a question that a real user would ask and that the source answers, and "answer" is its correct, short answer, using only what the source states.

The user has not seen the source, so a question must stand alone: never say "the text", "this section" or the like. Write both in the language of the source. If there is a description, write for the assistant and the users that it describes.`

const FROM_DESCRIPTION = `
You write test cases for the assistant in the description. In each case, "input" is a message that a real user would send to it, and "answer" is what a good assistant would reply. Invent no facts that only the assistant's owner could know. Vary the topic, the tone and the difficulty. Write both in the language of the description, unless it names another.`

const SHARED = `
Each case must be about something else than the other cases and the earlier inputs. If nothing is left to ask, leave "input" and "answer" empty.`

/** A key for each case, since a schema cannot bound a list for every provider. */
export function writing(count: number, hasSource: boolean): Question<Record<string, Draft>> {
  const draft = objectOf({ input: TEXT, answer: TEXT })
  return {
    instructions: (hasSource ? FROM_SOURCE : FROM_DESCRIPTION) + '\n' + SHARED,
    schema: objectOf(numbered('case', Array(count).fill(draft)) as Record<string, typeof draft>),
  }
}

interface Check {
  reason: string
  supported: boolean
  sameLanguage: boolean
}

export const CHECKING: Question<Check> = {
  instructions: `
You check a test case against its source. Set "supported" to true only if the answer does answer the input, and the source states or plainly implies all of it. Set it to false if the source contradicts a part or says nothing of it, even if you know it to be true.

Set "sameLanguage" to true if the input and the answer are written in the language of the source.`,
  schema: objectOf({ reason: TEXT, supported: { type: 'boolean' }, sameLanguage: { type: 'boolean' } }),
}
