import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Secrets } from '../src/base/secrets/secrets'
import { maskResult } from '../src/model/records/mask-records'
import { packCalls, unpackCalls } from '../src/model/records/packed-calls'
import { emptyResult } from '../src/model/records/trial-result'

const callsOf = (requests) =>
  requests.map((messages) => ({ url: '', startMs: 0, durationMs: 0, messages, reply: [] }))
const said = (text: string, role = 'user') => ({ role, text })
const turn = (step: number) => said(`Step ${step} found ${'something '.repeat(100)}`)
const history = (steps: number, from = 0) =>
  Array.from({ length: steps - from }, (_, index) => turn(from + index))

test('packed requests unpack to what was sent, and split no character', () => {
  const piece = fc.constantFrom('a', '\n', '😀', '😁', 'x'.repeat(501))
  const message = fc.array(piece, { maxLength: 3 }).map((pieces) => said(pieces.join('')))
  fc.assert(
    fc.property(fc.array(fc.array(message)), (requests) => {
      const packed = packCalls(callsOf(requests))
      expect(unpackCalls(JSON.parse(JSON.stringify(packed)))).toEqual(callsOf(requests))
      expect(packed.flatMap(({ messages }) => messages).every(({ text = '' }) => text.isWellFormed())).toBe(
        true,
      )
    }),
    { seed: 1, numRuns: 200 },
  )
})

test.for([
  ['a plain loop', (step) => [history(step)]],
  ['a system prompt that changes', (step) => [[said(`It is step ${step}`, 'system'), ...history(step)]]],
  ['a guard between the calls', (step) => [history(step), [said('Is it safe?')]]],
  ['a sliding window', (step) => [history(step, Math.max(0, step - 20))]],
  [
    'one prompt that grows',
    (step) => [
      [
        said(
          `${history(step)
            .map(({ text }) => text)
            .join('\n')}\nWhat next?`,
        ),
      ],
    ],
  ],
])('the history is stored about once: %s', ([, requestsAt]) => {
  const calls = callsOf(Array.from({ length: 60 }, (_, index) => requestsAt(index + 1)).flat())
  const packed = packCalls(calls)
  expect(JSON.stringify(packed).length).toBeLessThan(JSON.stringify(history(60)).length * 1.4)
  expect(unpackCalls(packed)).toEqual(calls)
})

test('a secret is masked even where the start that two prompts share ends within it', () => {
  const start = 'x'.repeat(600)
  const modelCalls = callsOf([[said(`${start} plum-orchard`)], [said(`${start} plum-orchard-gate-7731`)]])
  const result = maskResult({ ...emptyResult(0), modelCalls }, new Secrets())
  expect(result.modelCalls[1].messages[0].continues).toBeDefined()

  // As when it is scored again, by a run that knows more secrets.
  const secrets = new Secrets()
  secrets.learnFromEnvironment({ GATE_PASSWORD: 'plum-orchard-gate-7731' })
  maskResult(result, secrets)
  expect(JSON.stringify(result)).not.toContain('7731')
  expect(unpackCalls(result.modelCalls)[1].messages).toEqual([said(`${start} [redacted]`)])
})
