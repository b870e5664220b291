import { expect, test } from 'vitest'
import { sentencesOf } from '../src/score/judges/sentences'

test.each([
  [['Dr. J. K. Lee paid $3.50, e.g. Monday.', 'He left!'], ' '],
  [['It is 20 C.', 'See https://example.com/a?B=1 now.', 'Done.'], ' '],
  [['it is red.', 'it has pears etc. and more.'], ' '],
  [['Steps:\n1. Open it', '2. Shut it', '- apples', '- pears\n---', '# End\n\nBye'], '\n'],
  [['A line that was wrapped by an editor, since it ran on for far too\nlong.', 'Next.'], ' '],
  [['今日は晴れです。', '明日は雨です。'], ''],
  [['यह घर है।', 'هل هذا بيت؟', 'Да.'], ' '],
  [['👍'], ''],
  [['?'], ''],
])('the sentences %j are told apart', (sentences, gap) => {
  expect(sentencesOf(sentences.join(gap))).toEqual(sentences)
})

test('data is judged by its parts', () => {
  expect([42, ['A cat. A dog.', 1], { a: [1, 2], b: 'x' }, {}].map(sentencesOf)).toEqual([
    [42],
    ['A cat.', 'A dog.', 1],
    ['a: 1', 'a: 2', 'b: x'],
    [{}],
  ])
})
