import { expect, test } from 'vitest'
import { dataset, maxModelRequests, maxToolCalls, runEvaluation } from '../src'
import { chat, exchange, fileOf, hex, pairsOf, read, request, save, says, span } from './support/trace-files'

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
