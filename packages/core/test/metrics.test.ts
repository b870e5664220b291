import { describe, expect, test } from 'vitest'
import * as evals from '../src'
import { GOLDEN, runOf, verdicts } from './support/judged-golden'

const CHAT = {
  scenario: 's',
  expectedOutcome: 'o',
  turns: [1, 2, 3, 4].flatMap((n) => [
    { role: 'user', content: `u${n}` },
    { role: 'assistant', content: `a${n}` },
  ]),
}

describe('metrics', () => {
  test.each([
    ['faithfulness', 'yyyn', 3 / 4, true, GOLDEN],
    ['answerRelevancy', 'ynnn', 1 / 4, false, GOLDEN],
    ['contextualPrecision', 'ynny', (1 / 1 + 2 / 4) / 2, true, GOLDEN],
    ['contextualPrecision', 'nnnn', 0, false, GOLDEN],
    ['contextualRecall', 'ynyn', 1 / 2, true, GOLDEN],
    ['contextualRelevancy', 'ynnn', 1 / 4, false, GOLDEN],
    ['hallucination', 'ynnn', 1 / 4, true, GOLDEN],
    ['hallucination', 'yyyn', 3 / 4, false, GOLDEN],
    ['conversationCompleteness', 'yyny', 3 / 4, true, CHAT],
    ['knowledgeRetention', 'yyny', 3 / 4, true, CHAT],
    ['turnRelevancy', 'nnny', 1 / 4, false, CHAT],
    ['roleAdherence', 'ynyn', 2 / 4, true, CHAT],
  ])('%s of %s is %f', async (name, answers, score, passes, golden) => {
    const { scores, assertions } = await runOf(
      name === 'roleAdherence' ? evals[name]('a pirate') : evals[name](),
      verdicts(answers),
      golden,
    )
    const isLowerBetter = name === 'hallucination'

    expect([scores[name].value, assertions[name].value, scores[name].direction]).toEqual([
      score,
      passes,
      isLowerBetter ? 'lower' : undefined,
    ])
    expect(scores[name].reason.match(/item \d/g)).toEqual(
      [...answers].flatMap((answer, index) =>
        (answer === 'y') === isLowerBetter ? `item ${index + 1}` : [],
      ),
    )
  })

  test.each([
    [evals.faithfulness(), verdicts(''), GOLDEN, 'has no verdicts'],
    [evals.contextualPrecision(), verdicts('yy'), GOLDEN, 'has no verdict for chunk 3, 4 of 4'],
    [evals.faithfulness(), verdicts('y'), { input: 'q', actualOutput: 'a' }, 'recordRetrieval'],
    [evals.answerRelevancy(), verdicts('y'), { input: 'q', actualOutput: ' ' }, 'nothing to judge'],
    [evals.turnRelevancy(), verdicts('y'), GOLDEN, 'no conversation'],
    [evals.gEval('clear'), { reason: '', score: 6 }, GOLDEN, 'outside 1 to 5'],
    [evals.llmJudge('kind'), { reason: '', score: 1, pass: 'false' }, GOLDEN, 'at "pass"'],
  ])('what cannot be judged is an error (%#)', async (evaluator, reply, golden, message) => {
    expect(await runOf(evaluator, reply, golden)).toMatchObject({
      status: 'errored',
      errors: [{ message: expect.stringContaining(message) }],
    })
  })

  test("the task's chunks win over the golden's, and retrieving nothing scores 0", async () => {
    const run = await runOf(evals.contextualRecall(), verdicts('y'), GOLDEN, {
      task: () => (evals.recordRetrieval([]), 'a'),
    })
    expect(run.scores.contextualRecall).toMatchObject({ value: 0, reason: 'Nothing was retrieved.' })
  })
})

describe('a reply is checked against the material', () => {
  /** From "2y 1n 3-", where a dash is nothing to judge. */
  const numbered = (list: string) => ({
    verdicts: list.split(' ').map(([number, answer], index) => ({
      number: Number(number),
      item: `item ${index}`,
      reason: 'why',
      verdict: { y: 'yes', n: 'no', '-': 'none' }[answer],
    })),
  })
  const errorOf = async (...given) => (await runOf(...given)).errors?.[0]?.message

  test.each([
    ['faithfulness', GOLDEN, true],
    ['answerRelevancy', GOLDEN, true],
    ['contextualRelevancy', GOLDEN, true],
    ['conversationCompleteness', CHAT, true],
    ['contextualPrecision', GOLDEN, false],
    ['contextualRecall', GOLDEN, false],
    ['hallucination', GOLDEN, false],
    ['knowledgeRetention', CHAT, false],
    ['turnRelevancy', CHAT, false],
    ['roleAdherence', CHAT, false],
  ])('%s refuses a gap, a repeat and an unknown number', async (name, golden, findsItems) => {
    const evaluator = name === 'roleAdherence' ? evals[name]('a pirate') : evals[name]()
    const all = numbered('1y 2y 3y 4y').verdicts
    let request
    const judge = (given) => ((request = given), numbered('1y'))

    expect(await errorOf(evaluator, judge, golden)).toMatch(/no verdict for \w+ 2, 3, 4 of 4/)
    const [, prefix] = /follows "(\w+)"/.exec(request.system)
    expect(request.prompt.match(new RegExp(`</\\w*${prefix}\\d`, 'g'))).toHaveLength(4)
    expect(await errorOf(evaluator, numbered('0y 1y 2y 3y'), golden)).toContain('go from 1 to 4')
    expect(await errorOf(evaluator, numbered('1y 2y 3y 4y 5y'), golden)).toContain('go from 1 to 4')
    expect(await errorOf(evaluator, { verdicts: [...all, all[0]] }, golden)).toContain('two verdicts')
    expect(!(await errorOf(evaluator, numbered('1y 1n 2y 3y 4y'), golden))).toBe(findsItems)
  })

  test.each([
    ['contextualPrecision', '4y 3n 2n 1n', 1 / 4],
    ['faithfulness', '1- 2y 2n 3n 4n', 1 / 4],
    ['faithfulness', '1- 2- 3- 4-', 1],
  ])('%s of %s is %f', async (name, list, score) => {
    expect((await runOf(evals[name](), numbered(list))).scores[name].value).toBe(score)
  })

  test('a conversation has at least one intention', async () => {
    const reply = numbered('1- 2- 3- 4-')
    expect(await errorOf(evals.conversationCompleteness(), reply, CHAT)).toContain('finds no new intention')
  })

  test('useful chunks at ranks 2, 3 and 9 reach 0.5', async () => {
    const golden = { ...GOLDEN, retrievalContext: [...'123456789'] }
    expect((await runOf(evals.contextualPrecision(), verdicts('nyynnnnny'), golden)).status).toBe('passed')
  })
})
