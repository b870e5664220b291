import { expect, test } from 'vitest'
import { packCalls } from '../../core/src/model/records/packed-calls'
import { stepsOf } from '../src/html/steps'

const said = (text: string, role = 'user') => ({ role, text })

/** What each step shows of its request. Every reply is "Go on". */
function freshOf(requests) {
  const calls = requests.map((messages) => ({
    url: '',
    startMs: 0,
    durationMs: 0,
    messages,
    reply: [said('Go on', 'assistant')],
  }))
  return stepsOf(packCalls(calls)).map(({ fresh }) => fresh.map(({ text }) => text))
}

test('a step leaves out the history and the echo of a reply, but not an answer that a tool gives twice', () => {
  const round = [said('Go on', 'assistant'), said('busy', 'tool'), said('later', 'tool')]
  const start = [said('Be brief', 'system'), said('Hello')]
  expect(freshOf([start, [...start, ...round], [...start, ...round, ...round]])).toEqual([
    ['Be brief', 'Hello'],
    ['busy', 'later'],
    ['busy', 'later'],
  ])
})

test('of one prompt that grows, a step shows the lines that were added', () => {
  const start = 'Think step by step.\n'.repeat(30)
  expect(freshOf([[said(`${start}Next?`)], [said(`${start}Noted: rain\nNext?`)]])[1]).toEqual([
    'Noted: rain\nNext?',
  ])
})
