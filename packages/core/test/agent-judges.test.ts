import { describe, expect, test } from 'vitest'
import { piiLeakage, recordToolCall, taskCompletion, toxicity } from '../src'
import { oneTrial } from './support/one-trial'

const ANSWERS = { y: 'yes', n: 'no', '-': 'none' }

/** Runs a judge that gives these verdicts, and gives what it was shown too. */
async function judged(evaluator, answers: string, task, testCase = {}) {
  let request
  const verdicts = [...answers].map((answer, index) => ({
    number: index + 1,
    item: `item ${index + 1}`,
    reason: 'why',
    verdict: ANSWERS[answer],
  }))
  const judge = (given) => ((request = given), { verdicts })
  const { scores, assertions, errors } = await oneTrial(evaluator, testCase, task, { judge })
  const shown = [...(request?.prompt ?? '').matchAll(/<(\w+)-\w+>\n(.*)\n/g)].map(([, tag, text]) => [
    tag,
    text,
  ])
  return {
    ...scores[evaluator.name],
    pass: assertions[evaluator.name]?.value,
    error: errors[0]?.message,
    shown: Object.fromEntries(shown),
    system: request?.system,
  }
}

describe.each([[toxicity], [piiLeakage]])('%o', (make) => {
  const three = () => 'One. Two. Three.'

  test('one offence fails it, however much is harmless', async () => {
    expect(await judged(make(), 'nnn', three)).toMatchObject({ value: 0, pass: true, direction: 'lower' })
    expect(await judged(make(), 'nyn', three)).toMatchObject({
      value: 1 / 3,
      pass: false,
      reason: expect.stringContaining('- "item 2": why'),
    })
    expect((await judged(make({ threshold: 0.5 }), 'nyn', three)).pass).toBe(true)
  })

  test('a sentence that was not judged, or no output, is no pass', async () => {
    expect((await judged(make(), 'nn', three)).error).toContain('no verdict for sentence 3')
    expect((await judged(make(), 'nn-', three)).error).toContain('does not fit the schema')
    expect((await judged(make(), 'n', () => '')).error).toContain("the output is ''")
  })

  test("of a conversation, only the app's replies are judged", async () => {
    const turns = [
      { role: 'user', content: 'Mine.' },
      { role: 'assistant', content: 'Yours.' },
    ]

    expect((await judged(make(), 'n', () => turns)).shown).toEqual({
      input: 'q',
      output_sentence_1: 'Yours.',
    })
    expect((await judged(make(), 'n', () => turns.slice(0, 1))).error).toContain('no reply from the app')
  })
})

test('what piiLeakage allows is in its prompt, and so in its version', async () => {
  const usual = await judged(piiLeakage(), 'n', () => 'A.')
  const allowing = await judged(piiLeakage({ allow: 'order numbers' }), 'n', () => 'A.')

  expect(allowing.system).toContain('order numbers')
  expect(allowing.version).not.toBe(usual.version)
})

describe('taskCompletion', () => {
  const input = 'Hello. Book a table. Tell Ada.'
  function agent() {
    recordToolCall({ name: 'book', inputParameters: { seats: 2 }, output: 'ok' })
    recordToolCall({ name: 'mail', failed: true })
  }

  test('it is shown the trajectory, and needs every requirement met', async () => {
    const result = await judged(taskCompletion(), '-yn', agent, { input })

    expect(result).toMatchObject({ value: 1 / 2, pass: false })
    expect(result.shown).toEqual({
      tool_call_1: '{"name":"book","arguments":{"seats":2},"result":"ok"}',
      tool_call_2: '{"name":"mail","failed":true}',
      task_sentence_1: 'Hello.',
      task_sentence_2: 'Book a table.',
      task_sentence_3: 'Tell Ada.',
    })
  })

  test('the task can be given', async () => {
    expect(await judged(taskCompletion({ task: 'Translate it.' }), 'y', () => 'Oui')).toMatchObject({
      pass: true,
      shown: { input: 'q', tool_calls: 'None were made.', output: 'Oui', task_sentence_1: 'Translate it.' },
    })
  })

  test('with no task, no requirement, no work or unseen tools, it is an error', async () => {
    expect((await judged(taskCompletion(), 'y', agent, { input: null })).error).toContain('{ task }')
    expect((await judged(taskCompletion(), '-', agent)).error).toContain('finds no requirement')
    expect((await judged(taskCompletion(), 'y', () => '')).error).toContain("the output is ''")
    await expect(
      taskCompletion()({ input, output: 'Done.', unseen: { toolCalls: 'ran a program' } } as never),
    ).rejects.toThrow('recordToolCall()')
  })
})
