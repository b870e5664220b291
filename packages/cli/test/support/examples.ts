import { cpSync } from 'node:fs'
import { createProject, REPOSITORY } from './project'

/** A folder of `fixtures`, without what running it has left there. */
export async function copyOf(example: string, packages: string[] = []) {
  const project = await createProject({}, { packages })
  cpSync(`${REPOSITORY}/fixtures/${example}`, project.root, {
    recursive: true,
    filter: (file) => !/(\.env|\.evals|datasets|evals\.labels)$/.test(file),
  })
  return project
}

/** Refunds whatever it has looked up, which is wrong for one of the agent's two cases. */
export function scriptedAgent({ body: { messages } }) {
  const name = ['findOrder', 'refund'][messages.filter(({ role }) => role === 'tool').length]
  return name ? { toolCall: { name, arguments: { id: /[AB]\d+/.exec(messages[1].content)[0] } } } : 'Done'
}

/** Plays the user, sees an outcome in "Booked", and says yes to all but a last numbered chunk. */
export function scriptedJudge({ body: { messages, response_format: format } }) {
  const [{ properties }, prompt] = [format.json_schema.schema, messages[1].content]
  if (properties.message)
    return JSON.stringify({ message: prompt.includes('turn_1') ? 'We are 4.' : 'A table on Friday?' })
  if (properties.reached) return JSON.stringify({ reason: 'As it says', reached: prompt.includes('Booked') })
  const [, prefix] = /follows "(\w+)"/.exec(messages[0].content)
  const verdicts = prompt.match(new RegExp(`</\\w*${prefix}\\d`, 'g')).map((tag, index) => ({
    number: index + 1,
    item: 'x',
    reason: 'y',
    verdict: tag === '</chunk_2' ? 'no' : 'yes',
  }))
  return JSON.stringify({ verdicts })
}

/** Fails a rude reply. It fails one that only apologises if the rubric asks for a next step. */
export function scriptedGrader({ body: { messages } }) {
  const prompt = JSON.stringify(messages)
  const isRude = /Be patient|You should have|Not our problem/.test(prompt)
  const isNoHelp = /truly value|wonderful day/.test(prompt) && prompt.includes('happens next')
  const pass = !isRude && !isNoHelp
  return JSON.stringify({ reason: pass ? 'It is polite.' : 'It does not help.', pass, score: Number(pass) })
}
