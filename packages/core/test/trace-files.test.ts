import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { Secrets } from '../src/base/secrets/secrets'
import { dataset } from '../src/files/define-dataset'
import { importTraces, LocalStore } from '../src/files/goldens'
import { runEvaluation } from '../src/library/run-evaluation'
import { observationOfTrace } from '../src/observe/from-trace'
import { maxDuration, maxModelRequests, maxToolCalls } from '../src/score/built-ins'

const folder = mkdtempSync(path.join(tmpdir(), 'traces-'))
afterAll(() => rmSync(folder, { recursive: true }))

let files = 0
function save(text: string): string {
  const file = path.join(folder, `${++files}.json`)
  writeFileSync(file, text)
  return file
}

const hex = (number: number, digits: number): string => number.toString(16).padStart(digits, '0')
const valueOf = (value: unknown) =>
  typeof value === 'number'
    ? { intValue: String(value) }
    : { stringValue: typeof value === 'string' ? value : JSON.stringify(value) }
const pairsOf = (attributes: object) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: valueOf(value) }))

/** Span `id` starts at second `id`. One with no parent outlasts the rest. */
function span(
  id: number,
  parent: number,
  attributes: object,
  { trace = 1, ...more }: Record<string, unknown> = {},
) {
  return {
    traceId: hex(trace as number, 32),
    spanId: hex(id, 16),
    parentSpanId: parent ? hex(parent, 16) : '',
    name: `span ${id}`,
    startTimeUnixNano: `${1_700_000_000 + id}000000000`,
    endTimeUnixNano: `${1_700_000_000 + (parent ? id : 99)}500000000`,
    attributes: pairsOf(attributes),
    ...more,
  }
}
const request = (...spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
const fileOf = (...spans: object[]): string => save(JSON.stringify(request(...spans)))

async function read(traces: string, options = {}) {
  const { cases } = await dataset('d', { traces, ...options }).load()
  return cases.map(({ input, trace }) => ({
    input,
    error: trace!.error,
    ...observationOfTrace(trace!, undefined),
  }))
}

const says = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] })
const chat = (prompt: object[], reply?: object) => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.input.messages': prompt,
  ...(reply && { 'gen_ai.output.messages': [reply] }),
  'gen_ai.usage.input_tokens': 10,
  'gen_ai.usage.output_tokens': 2,
})
const exchange = (question: string, answer: string) =>
  chat([says('user', question)], says('assistant', answer))
const ASKS = {
  role: 'assistant',
  parts: [
    { type: 'text', content: 'One moment.' },
    { type: 'tool_call', id: 'c1', name: 'stock', arguments: { item: 'tea' } },
  ],
}
const QUESTION = [says('system', 'Be brief.'), says('user', 'Any tea?')]

test.each([
  [
    'GenAI',
    chat(QUESTION, ASKS),
    chat(
      [...QUESTION, ASKS, { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: 3 }] }],
      says('assistant', 'Three.'),
    ),
  ],
  ...[
    [
      "GenAI's flat keys",
      'gen_ai.prompt.N.',
      'gen_ai.completion.0.',
      'tool_calls.0.',
      '',
      ['gen_ai.usage.prompt_tokens', 'gen_ai.usage.completion_tokens'],
    ],
    [
      'OpenInference',
      'llm.input_messages.N.message.',
      'llm.output_messages.0.message.',
      'tool_calls.0.tool_call.',
      'function.',
      ['llm.token_count.prompt', 'llm.token_count.completion'],
    ],
  ].map(([name, prompt, reply, call, inner, tokens]) => {
    const at = (index: number, key: string): string => prompt.replace('N', index) + key
    const asked = { [at(0, 'role')]: 'user', [at(0, 'content')]: 'Any tea?', [tokens[0]]: 10, [tokens[1]]: 2 }
    return [
      name,
      {
        ...asked,
        [`${reply}${call}id`]: 'c1',
        [`${reply}${call}${inner}name`]: 'stock',
        [`${reply}${call}${inner}arguments`]: { item: 'tea' },
      },
      {
        ...asked,
        [at(1, 'role')]: 'tool',
        [at(1, 'tool_call_id')]: 'c1',
        [at(1, 'content')]: '3',
        [`${reply}content`]: 'Three.',
      },
    ]
  }),
])('%s gives the input, the output, the tool calls and the usage', async (_, first, second) => {
  expect(await read(fileOf(span(1, 0, {}), span(2, 1, first), span(3, 1, second)))).toMatchObject([
    {
      input: 'Any tea?',
      output: 'Three.',
      toolCalls: [{ name: 'stock', inputParameters: { item: 'tea' }, output: 3 }],
      metrics: { requests: 2, input_tokens: 20, output_tokens: 4 },
    },
  ])
})

test("messages in a span's log records count, and a history is kept", async () => {
  const log = (eventName: string, body: object) => ({
    traceId: hex(1, 32),
    spanId: hex(1, 16),
    eventName,
    body: { kvlistValue: { values: pairsOf(body) } },
  })
  const logRecords = [
    log('gen_ai.user.message', { content: 'Hi' }),
    log('gen_ai.assistant.message', { content: 'Yes?' }),
    log('gen_ai.user.message', { content: '42' }),
    log('gen_ai.choice', { message: { content: 'Right.' } }),
  ]
  const lines = [
    request(span(1, 0, {})),
    { resourceMetrics: [] },
    { resourceLogs: [{ scopeLogs: [{ logRecords }] }] },
  ]

  expect(await read(save(lines.map((line) => JSON.stringify(line)).join('\n')))).toMatchObject([
    {
      input: {
        messages: [
          { role: 'user', content: 'Hi' },
          { role: 'assistant', content: 'Yes?' },
          { role: 'user', content: '42' },
        ],
      },
      output: 'Right.',
    },
  ])
})

test("a chain's own values stay, but its whole state is not its answer", async () => {
  const chain = (output: object, trace: number) => [
    span(1, 0, { 'input.value': { question: 'Open when?' }, 'output.value': output }, { trace }),
    span(
      2,
      1,
      {
        'openinference.span.kind': 'RETRIEVER',
        'input.value': 'hours',
        'retrieval.documents.0.document.content': 'From nine.',
      },
      { trace },
    ),
    span(3, 1, exchange('Use this: From nine. Open when?', 'At nine.'), { trace }),
  ]
  const own = { text: 'At nine.', sure: true }
  const state = { question: 'Open when?', context: ['From nine.'], answer: 'At nine.' }

  expect(await read(fileOf(...chain(own, 1), ...chain(state, 2)))).toMatchObject([
    { input: { question: 'Open when?' }, output: own, retrieval: ['From nine.'] },
    { output: 'At nine.' },
  ])
})

test("one request's input is never paired with another's output", async () => {
  const batch = fileOf(
    span(1, 0, {}),
    span(2, 1, exchange('France?', 'Paris'), { name: 'ask' }),
    span(3, 1, exchange('Peru?', 'Lima'), { name: 'ask' }),
  )
  const steps = fileOf(
    span(1, 0, {}),
    span(2, 1, exchange('Peru?', 'capital of Peru')),
    span(3, 1, exchange('Find: capital of Peru', 'Lima')),
  )

  expect(await read(batch)).toMatchObject([{ input: 'Peru?', output: 'Lima' }])
  expect(await read(batch, { span: 'ask' })).toMatchObject([
    { input: 'France?', output: 'Paris', metrics: { requests: 1 } },
    { input: 'Peru?' },
  ])
  const label = (text: string) =>
    chat(
      [says('system', 'Say "not a complaint" or "complaint".'), says('user', text)],
      says('assistant', 'not a complaint'),
    )
  const helped = [
    exchange('Price of tea?', ''),
    exchange('Look up tea', 'Tea costs 3 euros.'),
    chat([says('user', 'Price of tea?'), says('tool', 'Tea costs 3 euros.')], says('assistant', '3')),
  ]
  const sideBySide = (calls: object[]) =>
    read(fileOf(span(1, 0, {}), ...calls.map((each, at) => span(at + 2, 1, each))))
  expect(await sideBySide([label('Thanks'), label('Hello')])).toMatchObject([{ input: 'Hello' }])
  expect(await sideBySide(helped)).toMatchObject([{ input: 'Price of tea?', output: '3' }])
  expect(await read(steps)).toMatchObject([{ input: 'Peru?', output: 'Lima' }])
})

test('what a trace does not show cannot pass, and a trace with no input is named', async () => {
  const failed = { code: 'STATUS_CODE_ERROR', message: 'overloaded' }
  const traces = dataset('d', {
    traces: fileOf(
      span(1, 0, chat(QUESTION, ASKS), { trace: 1 }),
      span(1, 0, {}, { trace: 2, status: failed }),
      span(2, 1, exchange('a', 'b'), { trace: 2 }),
      span(1, 0, { 'input.value': 'a', 'output.value': 'b' }, { trace: 3 }),
      span(1, 0, { 'input.value': '__REDACTED__' }, { trace: 4, name: 'GET /health' }),
    ),
  })
  const stored = await runEvaluation('stored', {
    dataset: traces,
    evaluators: [maxToolCalls(9), maxModelRequests(9)],
  })
  const again = await runEvaluation('again', {
    dataset: traces,
    task: () => 'new',
    evaluators: [({ output }) => output === 'new'],
  })

  expect(stored.cases.map(({ runs }) => runs[0]!.errors.map(({ message }) => message))).toEqual([
    ['The trace shows no output: it ends with "span 1".'],
    ['The traced call failed in "span 1": overloaded'],
    [expect.stringContaining('tool calls are not known'), expect.stringContaining('requests are not known')],
  ])
  expect(stored.withoutContent).toEqual({ count: 1, names: [`${hex(4, 32)} (GET /health)`] })
  expect([again.status, again.cases.length]).toEqual(['passed', 3])
})

test('the cases are the same however the spans are spelt, split, repeated and ordered', async () => {
  const spans = [1, 2, 3].flatMap((trace) => [
    span(trace, 0, {}, { trace: trace + 250 }),
    span(9, trace, exchange(`Question\u2028${trace}`, `Answer ${trace}`), { trace: trace + 250 }),
  ])
  const spellings = [
    (text: string) => text,
    (text: string) =>
      text.replace(
        /"([\da-f]{16}|[\da-f]{32})"/g,
        (_, id) => `"${Buffer.from(id, 'hex').toString('base64')}"`,
      ),
    (text: string) => text.replace(/"[\da-f]{32}"/g, (id) => id.toUpperCase()),
    (text: string) =>
      text
        .replace('resourceSpans', 'batches')
        .replace('scopeSpans', 'instrumentationLibrarySpans')
        .replace(/"(\d{19})"/g, '$1'),
    (text: string) =>
      text.replace(/"[a-z]+[A-Z]\w+":/g, (key) =>
        key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      ),
  ]
  const layouts = [
    (all: string[]) => `\uFEFF${all.join('\r\n\r\n')}`,
    (all: string[]) => `[\n${all.join(',\n')}\n]`,
  ]
  const property = fc.asyncProperty(
    fc.shuffledSubarray([...spans, ...spans], { minLength: 12 }),
    fc.infiniteStream(fc.constantFrom(...spellings)),
    fc.constantFrom(...layouts),
    async (shuffled, spell, layout) => {
      const cases = await read(
        save(layout(shuffled.map((each) => spell.next().value(JSON.stringify(request(each)))))),
      )
      expect(cases.map(({ input, output, spans }) => [input, output, spans!.length])).toEqual(
        [1, 2, 3].map((trace) => [`Question\u2028${trace}`, `Answer ${trace}`, 2]),
      )
    },
  )
  await fc.assert(property, { seed: 22, numRuns: 25 })
})

test('a limit that a trace breaks does not pass once the trace is a golden', async () => {
  const traces = fileOf(span(1, 0, exchange('a', 'b')))
  await importTraces(new LocalStore(folder), 'slow', traces, { secrets: new Secrets() })
  const evaluators = [maxDuration('1s'), maxModelRequests(0)]
  const goldens = dataset('d', { goldens: 'slow', store: { dir: folder } })
  const reports = [
    await runEvaluation('traces', { dataset: dataset('d', { traces }), evaluators }),
    await runEvaluation('goldens', { dataset: goldens, evaluators }),
    await runEvaluation('again', {
      dataset: goldens,
      task: () => 'b',
      evaluators: [maxDuration('1h'), maxModelRequests(0)],
    }),
  ]

  expect(reports.map(({ cases }) => cases[0]!.runs[0])).toMatchObject([
    { assertions: { MaxDuration: { value: false }, MaxModelRequests: { value: false } } },
    { errors: Array(2).fill({ message: expect.stringContaining('A golden does not hold') }) },
    { status: 'passed' },
  ])
})

test('a span that is its own ancestor still gives its case', async () => {
  expect(await read(fileOf(span(1, 2, {}), span(2, 1, exchange('a', 'b'))))).toMatchObject([
    { input: 'a', output: 'b' },
  ])
})

const GOOD = JSON.stringify(request(span(1, 0, exchange('a', 'b'))))

test.each([
  [`${GOOD}\n${GOOD.slice(0, 90)}`, /\.json:2: this is not JSON/],
  [`${GOOD}\n{"name":"a span"}`, /\.json:2: traces must be OTLP JSON/],
  [GOOD.replace(hex(1, 32), 'no id'), /a span needs a "traceId"/],
  [JSON.stringify(request(span(1, 0, {}))), /of 1 trace, none shows an input: 0+1 \(span 1\)/],
  ['', /there are no spans/],
])('a file that gives no sure cases is refused: %#', async (text, message) => {
  await expect(read(save(text))).rejects.toThrow(message)
})

test("a token in a trace's headers reaches evaluators, but no report and no golden", async () => {
  const [echoed, quiet] = ['u7Kp2mQx9LwZ4tRb', 'n3Vd8sHy1JcF6gXe']
  const file = fileOf(
    span(1, 0, {
      ...exchange('Who am I?', `You are ${echoed}`),
      'http.request.header.authorization': `Bearer ${echoed}`,
    }),
    span(1, 0, { ...exchange('a', 'b'), 'llm.headers': `{'X-Api-Key': '${quiet}'}` }, { trace: 2 }),
  )
  const report = await runEvaluation('e', {
    dataset: dataset('d', { traces: file }),
    evaluators: [({ output }) => !output.includes(echoed)],
  })
  await importTraces(new LocalStore(folder), 'imported', file, { secrets: new Secrets() })
  const written = JSON.stringify(report) + readFileSync(path.join(folder, 'imported/goldens.yaml'), 'utf8')

  expect(report.cases.map(({ runs }) => runs[0]!.status)).toEqual(['failed', 'passed'])
  expect(written).toContain('actualOutput: You are [redacted]')
  expect(written).not.toMatch(new RegExp(`${echoed}|${quiet}`))
})
