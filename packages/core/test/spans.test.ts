import { expect, test } from 'vitest'
import { mergeToolCalls } from '../src/observe/merge-tool-calls'
import { mergeObservations } from '../src/observe/observation'
import { chunksOfSpans } from '../src/observe/spans/chunks'
import { toolCallsOfSpans } from '../src/observe/spans/tool-calls'

const spans = (...all: [attributes: object, more?: object][]) =>
  all.map(([attributes, more], index) => ({
    id: `s${index}`,
    name: 'span',
    scope: 'a',
    startMs: index,
    status: 'ok',
    attributes,
    ...more,
  })) as never

test('reads tool spans of each convention', () => {
  const found = toolCallsOfSpans(
    spans(
      [
        { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': 'a', 'gen_ai.tool.call.id': '1' },
        { status: 'error' },
      ],
      [
        { 'ai.toolCall.name': 'b', 'ai.toolCall.id': '2', 'ai.toolCall.args': '{"n":2}' },
        { name: 'ai.toolCall' },
      ],
      [
        {
          'openinference.span.kind': 'TOOL',
          'tool.name': 'c',
          'input.value': '{"n":3}',
          'output.value': 'three',
        },
      ],
      [
        { 'traceloop.span.kind': 'tool', 'traceloop.entity.input': '{"args":[{"n":4}],"kwargs":{}}' },
        { name: 'd.tool' },
      ],
      [{ 'openinference.span.kind': 'LLM', 'tool.name': 'offered' }],
    ),
  )
  expect(found).toEqual([
    { id: '1', name: 'a', failed: true, atMs: 0 },
    { id: '2', name: 'b', inputParameters: { n: 2 }, atMs: 1 },
    { name: 'c', inputParameters: { n: 3 }, output: 'three', atMs: 2 },
    { name: 'd', inputParameters: { n: 4 }, atMs: 3 },
  ])
})

test('a call that two libraries trace counts once, and a tool that calls itself twice', () => {
  const tool = { 'openinference.span.kind': 'TOOL', 'tool.name': 'a' }
  expect(toolCallsOfSpans(spans([tool], [tool, { parentId: 's0', scope: 'b' }]))).toHaveLength(1)
  expect(toolCallsOfSpans(spans([tool], [tool, { parentId: 's0' }]))).toHaveLength(2)
})

test('retrieval is the chunks of the outermost retrievers, in their order', () => {
  const retriever = (chunks: Record<number, string>) => ({
    'openinference.span.kind': 'RETRIEVER',
    ...Object.fromEntries(
      Object.entries(chunks)
        .reverse()
        .map(([index, text]) => [`retrieval.documents.${index}.document.content`, text]),
    ),
  })
  const found = chunksOfSpans(
    spans(
      [retriever({ 2: 'a', 10: 'b' })],
      [retriever({ 0: 'dropped' }), { parentId: 's0' }],
      [{ 'gen_ai.retrieval.documents': '[{"content":"c"}]' }],
    ),
  )
  expect(found).toEqual([{ text: 'a' }, { text: 'b' }, { text: 'c' }])
  expect(chunksOfSpans(spans([retriever({})]))).toBeUndefined()
})

test("a span's chunks keep their ids and scores, and need no text", () => {
  const openInference = {
    'openinference.span.kind': 'RETRIEVER',
    'retrieval.documents.10.document.id': 'b',
    'retrieval.documents.2.document.score': 0.5,
    'retrieval.documents.2.document.id': 7,
    'retrieval.documents.2.document.content': 'Seven',
  }
  const genAi = { 'gen_ai.retrieval.documents': '[{"id":"c","score":0},{"score":1}]' }

  expect(chunksOfSpans(spans([openInference], [genAi]))).toEqual([
    { id: '7', text: 'Seven', score: 0.5 },
    { id: 'b' },
    { id: 'c', score: 0 },
  ])
})

test('merging counts no call twice, and keeps what each source knows', () => {
  const wire = [1, 2].map((n) => ({
    id: `call${n}`,
    name: 'a',
    inputParameters: { n },
    output: 'as the model saw it',
  }))
  const traced = [
    { name: 'setup', atMs: 1 },
    { name: 'a', inputParameters: { n: 2 }, failed: true, atMs: 2 },
    { id: 'call1', name: 'a', output: 1, atMs: 3 },
  ]
  expect(mergeToolCalls(wire, traced, [{ name: 'setup', output: 'ok' }, { name: 'last' }])).toEqual([
    { name: 'setup', output: 'ok' },
    { ...wire[0], output: 1 },
    { ...wire[1], failed: true },
    { name: 'last' },
  ])
})

test('what a library hid replaces nothing that was seen, and is no chunk', () => {
  const hidden = spans(
    [{ 'openinference.span.kind': 'TOOL', 'tool.name': 'a', 'output.value': '__REDACTED__' }],
    [{ 'openinference.span.kind': 'RETRIEVER', 'retrieval.documents.0.document.content': '__REDACTED__' }],
  )
  const seen = [{ name: 'a', output: 'one' }]
  expect(mergeToolCalls(seen, toolCallsOfSpans(hidden), [])).toEqual(seen)
  expect(chunksOfSpans(hidden)).toBeUndefined()
})

test('what was unseen in any turn is unseen in the conversation', () => {
  const turns = [{ toolCalls: 'had an unreadable reply' }, { requests: 'started a program' }].map(
    (unseen) => ({ durationMs: 0, metrics: {}, attributes: {}, unseen }),
  )
  expect(mergeObservations(turns, undefined).unseen).toEqual({
    toolCalls: 'had an unreadable reply',
    requests: 'started a program',
  })
})
