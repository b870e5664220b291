import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import {
  closeTo,
  contains,
  dataset,
  equals,
  equalsExpected,
  isInstance,
  loadDataset,
  matches,
  maxDuration,
  registerEvaluator,
  runEvaluation,
  saveDataset,
  similarity,
} from '../src'
import { at, casesOf, load } from './support/dataset-files'

describe('Pydantic Evals files', () => {
  test('every form of spec runs, with the meanings that Python gives', async () => {
    const loaded = await load(
      'forms.yaml',
      `
name: null
cases:
- {name: null, inputs: Paris, metadata: null, expected_output: Paris, evaluators: [EqualsExpected]}
evaluators:
- Contains: paris
- Contains: {value: paris, case_sensitive: false, evaluation_name: lenient}
- {name: IsInstance, arguments: [str]}
- {name: IsInstance, arguments: {type_name: dict}}
- MaxDuration: PT1M0.5S
- Equals: null
report_evaluators: []`,
    )
    const { cases } = await runEvaluation('forms', { dataset: loaded, task: (text) => text })

    expect([loaded.name, cases[0].name]).toEqual(['forms', 'Case 1'])
    expect(
      Object.entries(cases[0].runs[0].assertions).map(([name, { value }]) => `${name} ${value}`),
    ).toEqual([
      'EqualsExpected true',
      'Contains false',
      'lenient true',
      'IsInstance true',
      'IsInstance_2 false',
      'MaxDuration true',
      'Equals false',
    ])
  })

  test('what YAML 1.1 would take for a boolean or a date is text', async () => {
    expect(await casesOf('a.yaml', 'cases: [{inputs: {y: 2024-01-01}, expected_output: no}]')).toEqual([
      { input: { y: '2024-01-01' }, expected: 'no' },
    ])
  })

  test("saves the shortest form, users' evaluators too, and the file fits its schema", async () => {
    const shorterThan = registerEvaluator({
      name: 'ShorterThan',
      parameters: ['max_length', 'unit'],
      create:
        ({ max_length }) =>
        ({ output }) =>
          output.length < max_length,
    })
    const evaluators = [
      equalsExpected(),
      equals({ a: 1 }),
      equals([1]),
      contains('no'),
      contains('x', { caseSensitive: true, asStrings: false }),
      isInstance('string'),
      maxDuration('500ms'),
      matches(/a/i),
      closeTo(2),
      similarity(),
      shorterThan({ max_length: 3 }),
    ]
    await saveDataset(
      dataset('mine', { cases: [{ input: 'on', expected: '2024-01-01' }], evaluators }),
      at('mine.yaml'),
    )
    const text = readFileSync(at('mine.yaml'), 'utf8')
    const asPythonReads = parse(text, { version: '1.1' })

    expect(text).toMatch(/^# yaml-language-server: \$schema=mine_schema.json\n/)
    expect(asPythonReads).toEqual({
      name: 'mine',
      cases: [{ inputs: 'on', expected_output: '2024-01-01' }],
      evaluators: [
        'EqualsExpected',
        { Equals: { value: { a: 1 } } },
        { Equals: [1] },
        { Contains: { value: 'no', case_sensitive: false } },
        { Contains: { value: 'x', case_sensitive: true } },
        { IsInstance: 'str' },
        { MaxDuration: 0.5 },
        { Matches: { pattern: 'a', flags: 'i' } },
        { CloseTo: 2 },
        'Similarity',
        { ShorterThan: 3 },
      ],
    })
    const fits = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(at('mine_schema.json'), 'utf8')))
    expect([
      fits(asPythonReads),
      fits({ ...asPythonReads, evaluators: [{ Contains: { valu: 1 } }] }),
    ]).toEqual([true, false])

    const loaded = await loadDataset(at('mine.yaml'))
    await saveDataset(loaded, at('mine.yaml'))
    expect(readFileSync(at('mine.yaml'), 'utf8')).toBe(text)
    expect(
      (await runEvaluation('x', { dataset: loaded, task: () => 'ab' })).cases[0].runs[0].assertions
        .ShorterThan.value,
    ).toBe(true)
  })
})
