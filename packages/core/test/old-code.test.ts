import { expect, test } from 'vitest'
import { Gate } from '../src/verdict/gate/gate'
import { addRerun, CHECKED, type MeasuredEvaluation } from '../src/verdict/gate/measurements'
import { OldCode } from '../src/verdict/gate/old-code'

interface Side {
  /** The keys of the results of cases a and b. Each is 1. `undefined` is an error. */
  results: (string[] | undefined)[]
  evaluators?: string[]
  /** By case, its own evaluators. */
  own?: Record<string, string[]>
  fingerprint?: string
}

const IDS = ['a', 'b']
const sources = (names: string[]) => Object.fromEntries(names.map((name) => [name, { name }]))

function measured({ results, evaluators = ['first', 'second'], own = {}, fingerprint = '' }: Side) {
  const cases = results.map((keys = [], index) => ({
    id: IDS[index],
    fingerprint: IDS[index] + fingerprint,
    runs: 1,
    unchecked: Number(keys.length === 0),
    checks: new Map(
      keys.map((key) => [key, { kind: key.split(':')[0], name: key.split(':')[1], values: [1] }]),
    ),
  }))
  const evaluatorsByCase = Object.fromEntries(Object.entries(own).map(([id, names]) => [id, sources(names)]))
  const evaluation = {
    file: 'a.eval.ts',
    name: 'e',
    cases,
    evaluators: sources(evaluators),
    evaluatorsByCase,
  }
  return { evaluations: [evaluation as MeasuredEvaluation] }
}

/** The codes of what is found with the old code and no baseline. */
async function findings(old: Side, today: Side) {
  const [gate, current] = [new Gate(undefined, { old: new OldCode(measured(old)) }), measured(today)]
  await gate.investigate(
    current,
    (requests) => {
      for (const { testCase, purpose } of requests) {
        const keys = (purpose.endsWith('old') ? old : today).results[IDS.indexOf(testCase.id)]
        const values = keys && new Map(keys.map((key) => [key, 1])).set(CHECKED, Number(keys.length > 0))
        addRerun(testCase, purpose, values)
      }
      return Promise.resolve(true)
    },
    false,
  )
  return [...new Set(gate.compare(current).evaluations[0]?.findings.map(({ code }) => code))]
}

const [FIRST, BOTH] = [['assertion:first'], ['assertion:first', 'assertion:second']]
const SCORED = ['assertion:first', 'score:second']

test.each<[string, Side, string[]]>([
  [
    'an evaluator that is still there gives no assertion on any case',
    { results: [FIRST, FIRST] },
    ['went-unchecked'],
  ],
  [
    'an edit leaves a case with no result',
    { results: [BOTH, []], fingerprint: 'edited' },
    ['went-unchecked'],
  ],
  ['an edit leaves a case with fewer results', { results: [BOTH, FIRST], fingerprint: 'edited' }, []],
  ['an evaluator is removed', { results: [FIRST, FIRST], evaluators: ['first'] }, []],
  [
    'an evaluator is kept for one case only',
    { results: [BOTH, FIRST], evaluators: ['first'], own: { a: ['second'] } },
    [],
  ],
  ['an assertion becomes a score', { results: [SCORED, SCORED] }, []],
])('against the old code alone: %s', async (_, today, codes) => {
  expect(await findings({ results: [BOTH, BOTH] }, today)).toEqual(codes)
})

test('an error of the old code does not excuse a case that nothing checks', async () => {
  expect(await findings({ results: [BOTH, undefined] }, { results: [BOTH, []] })).toEqual(['unchecked'])
})
