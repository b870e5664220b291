import { truncateSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { loadDataset } from '../src'
import { at, casesOf, errorOf } from './support/dataset-files'

describe('tables', () => {
  const CASES = [
    { name: 'a', input: 'one, two\nthree', expected: 'NA', metadata: { level: '007' } },
    { input: 'say "null"', metadata: { level: '1e5' } },
  ]
  const CLEAN = 'name,input,expected,level\na,"one, two\nthree",NA,007\n,"say ""null""",,1e5\n'

  test.each([
    ['clean', CLEAN],
    [
      'a byte order mark, CRLF and a quoted first header',
      `\ufeff"name"${CLEAN.slice(4).replaceAll('\n', '\r\n')}`,
    ],
    [
      'semicolons and a sep line',
      'sep=;\nname;input;expected;level\na;"one, two\nthree";NA;007\n;"say ""null""";;1e5',
    ],
    [
      'a title, blank rows and spare columns',
      `Test set, v2,,,\n,,,\n${CLEAN.replace(/(level|007|1e5)\n/g, '$1,,\n,,,\n\n')}`,
    ],
    ['other names, with spaces', CLEAN.replace('name,input,expected', ' Name , QUESTION ,Expected Output')],
    ['a space after each comma', CLEAN.replace(/,(?! two)/g, ', ')],
    ['a quote inside a cell', CLEAN.replace('"say ""null"""', 'say "null"')],
  ])('%s', async (_, text) => expect(await casesOf('a.csv', text)).toEqual(CASES))

  test('no row is taken for the header, and no wider title either', async () => {
    expect(await casesOf('a.csv', 'input,label\nHello,greeting\nName,question\nThanks,thanks')).toHaveLength(
      3,
    )
    expect(await errorOf('a.csv', 'prompt,label\nHello,greeting\nName,question\nThanks,thanks')).toContain(
      'No column is named',
    )
    expect(await casesOf('a.csv', 'Exported by,Jo,2024\nquestion,expected\na,b')).toEqual([
      { input: 'a', expected: 'b' },
    ])
  })

  test('columns maps other names, and the usual ones then become metadata', async () => {
    const columns = { input: 'prompt', expected: 'Answer', name: null, tags: 'labels' }
    expect(
      await casesOf('a.tsv', 'prompt\tanswer\tname\tinput\tlabels\np, q\ta\tAda\ti\tx, y', { columns }),
    ).toEqual([{ input: 'p, q', expected: 'a', tags: ['x', 'y'], metadata: { name: 'Ada', input: 'i' } }])
  })

  test('a schema converts cells, and names the line of one that does not fit', async () => {
    const [input, expected] = [z.string(), z.coerce.number()]
    for (const schema of [{ input, expected }, z.object({ input, expected })]) {
      expect(await casesOf('a.csv', 'name,input,expected\nn,a,07', { schema })).toEqual([
        { name: 'n', input: 'a', expected: 7 },
      ])
      expect(await errorOf('a.csv', 'input,expected\n"a\nb",1\nc,many', { schema })).toMatch(
        /^a.csv:4: expected: .*number/,
      )
    }
  })
})

test.each([
  ['a.csv', 'input,expected\n', /a.csv: It has a header and no rows. Its columns are 'input', 'expected'/],
  [
    'a.csv',
    'input,expcted\na,b',
    /a.csv: "expcted" looks like a misspelling.*Its columns are 'input', 'expcted'/,
  ],
  ['a.csv', 'prompt;answer\na;b', /No column is named input.*'prompt', 'answer'/],
  ['a.csv', 'input,question\na,b', /Both "input" and "question"/],
  ['a.csv', 'input,x,x\na,b,c', /a.csv:1: Two columns are named "x"/],
  [
    'a.csv',
    'input,expected\na,b,c\nd\ninput,expected',
    /:2: This row has 3 cells.*\n.*:3: This row has 1 cell.*\n.*:4: This row repeats/,
  ],
  ['a.csv', 'input,expected\na,b\n"c,d\ne,f', /a.csv:3: A quote opens/],
  ['a.csv', 'input,expected\n"c,d\ne,"f" g\nh,i', /a.csv:2: A quote opens/],
  ['a.csv', 'name,input\nx,a\nx,b', /a.csv:3: The case at line 2 is also named "x"/],
  ['a.csv', Buffer.from('input\ncafé', 'latin1'), /not UTF-8 text. Save it as/],
  ['a.csv', Buffer.from('input\na', 'utf16le'), /not UTF-8 text/],
  ['a.xlsx', 'PK', /Save the sheet as "CSV UTF-8"/],
  [
    'a.jsonl',
    '{"input":1}\n\n{"input":\n[]\n',
    /a.jsonl:3: This is not valid JSON.*\na.jsonl:4: A record must be an object/,
  ],
  [
    'a.jsonl',
    '{"input":1,"expected":1}\n{"input":2,"expectd":2}\n{"expected":3}',
    /:2: "expectd".*\n.*:3: This record has no "input"/,
  ],
  [
    'a.jsonl',
    '{"input":12345678901234567891,"x":"12345678901234567891"}',
    /^a.jsonl:1: The number \d+ is too long[^\n]*$/,
  ],
  ['a.json', '[\n{"input":1},\n{"input":2,}\n]', /a.json:3: This is not valid JSON/],
  ['a.json', '{"input":1}\n{"input":2}', /name it .jsonl/],
  ['a.json', `[{"input":${'['.repeat(50_000)}${']'.repeat(50_000)}}]`, /nested over 100 deep/],
  [
    'a.json',
    '[{"input":"a","actual_output":"b"},\n{"input":"a","tools_called":[{}]},\n{"scenario":"s"}]',
    /:2: "toolsCalled.0.name".*\n.*:3: "scenario" makes this golden multi-turn/,
  ],
  [
    'a.yaml',
    'cases:\n- inputs: a\n  expected: b\n- name: c\nevaluator: []',
    /:3: Unknown key "expected". Did you mean "expected_output".*\n.*:4: .*no "inputs".*\n.*:5: Unknown key/,
  ],
  [
    'a.yaml',
    'cases: [{inputs: a}]\nevaluators:\n- Equal: 1\n- Equals: {a: 1}\n- {a: 1, b: 2}\n- MaxDuration: soon\n- IsInstance',
    /:3: .*"Equals".*\n.*:4: .*nest it under "value".*\n.*:5: An evaluator is.*\n.*:6: .*PT0.5S.*\n.*:7: .*needs "type_name"/,
  ],
  ['a.yaml', 'cases:\n- inputs: a: b', /a.yaml:2: This is not valid YAML/],
  ['a.yaml', 'cases:\n- inputs: &a [*a]', /nested over 100 deep|aliases/],
  [
    'a.yaml',
    `a0: &a0 [x]\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n')}`,
    /aliases expand/,
  ],
])('%s, bad input %#', async (name, content, message) =>
  expect(await errorOf(name, content)).toMatch(message),
)

test('a file over the limit is refused unread', async () => {
  writeFileSync(at('big.csv'), '')
  truncateSync(at('big.csv'), 201e6)
  await expect(loadDataset(at('big.csv'))).rejects.toThrow('over the limit of 200 MB')
})

test("DeepEval's looser cells are read, and users' keys stay as they are", async () => {
  const text = `input,context,tools_called,additional_metadata,token_cost,reviewer
q,a|b,"[{""name"": ""t"", ""input_parameters"": {""user_id"": 1}, ""output"": null, ""extra_key"": 2},]","{'snake_key': None, 'it\\'s': True}",0.5,Kim`
  const [{ golden }] = await casesOf('a.csv', text)

  expect(golden).toEqual({
    input: 'q',
    context: ['a', 'b'],
    toolsCalled: [{ name: 't', inputParameters: { user_id: 1 }, extra_key: 2 }],
    additionalMetadata: { snake_key: null, "it's": true, reviewer: 'Kim' },
    tokenCost: 0.5,
  })
})
