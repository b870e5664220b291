import { expect, test } from 'vitest'
import { keepObservation, recallObservation } from '../src/engine/stored-observation'
import { emptyResult } from '../src/model/records/trial-result'

test.each([
  { modelCalls: [{ model: 'gpt-4o' }] },
  { toolCalls: [{ name: 'search' }] },
  { spans: [{ name: 'look up' }] },
  { retrieval: [] },
  { chunks: [{ text: 'Paris' }] },
  { unseen: { requests: 'started a process' } },
  { servers: ['127.0.0.1:3000'] },
  { seededTurns: 0 },
])('a trial that is scored again keeps %j, though it has nothing else', (details) => {
  const result = emptyResult(1)
  keepObservation(result, recallObservation({ ...emptyResult(1), ...details }))
  expect(result).toEqual({ ...emptyResult(1), ...details })
})
