import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import {
  argumentCorrectness,
  dataset,
  hasMatchingSpan,
  loadDataset,
  maxModelRequests,
  maxToolCalls,
  recordToolCall,
  runEvaluation,
  saveDataset,
  toolCorrectness,
  trajectoryMatch,
} from '../src'
import { toSpanTree } from '../src/model/records/span'
import { toolCallsOfSpans } from '../src/observe/spans/tool-calls'
import { modelUses } from '../src/observe/usage/from-spans'

const span = (id, parentId, more = {}) => ({
  id,
  name: id,
  parentId,
  startMs: 0,
  durationMs: 10,
  status: 'unset',
  attributes: {},
  ...more,
})
const spans = toSpanTree([
  span('agent', 'task'),
  span('plan', 'agent', { attributes: { tags: '["a"]', n: 1 } }),
  span('search', 'plan', { status: 'error', durationMs: 2000 }),
])

test.each([
  [{ nameMatchesRegex: 'pl' }, true],
  [{ nameMatchesRegex: 'lan' }, false],
  [{ hasAttributes: { tags: ['a'], n: 1 }, hasAttributeKeys: ['n'] }, true],
  [{ hasAttributes: { n: '1' } }, false],
  [{ hasStatus: 'error', minDuration: '2s', maxDuration: 2000, minDepth: 2 }, true],
  [{ nameEquals: 'plan', maxChildCount: 0 }, false],
  [{ nameEquals: 'plan', maxDepth: 0 }, false],
  [{ nameEquals: 'plan', maxDescendantCount: 0 }, false],
  [
    { nameEquals: 'agent', someDescendantHas: { hasStatus: 'error' }, noChildHas: { hasStatus: 'error' } },
    true,
  ],
  [
    {
      nameEquals: 'agent',
      someDescendantHas: { hasStatus: 'error' },
      stopRecursingWhen: { nameEquals: 'plan' },
    },
    false,
  ],
  [
    {
      nameEquals: 'search',
      allAncestorsHave: { nameEquals: 'plan' },
      minDepth: 2,
      stopRecursingWhen: { nameEquals: 'plan' },
    },
    true,
  ],
  [{ or: [{ nameEquals: 'x' }, { and: [{ nameContains: 'ear' }, { not: { minChildCount: 1 } }] }] }, true],
])('span query %j: %s', (query, matches) => expect(hasMatchingSpan(query)({ spans }) === true).toBe(matches))

test('a query with a misspelt field, or with "or" beside others, is refused', () => {
  expect(() => hasMatchingSpan({ not: { nameEqual: 'a' } })).toThrow('Did you mean "nameEquals"')
  expect(() => hasMatchingSpan({ or: [{ minDepth: 1 }], nameEquals: 'a' })).toThrow('no other field')
})

test('tool calls come from each convention, and not from deferrals or output functions', () => {
  const tool = (name, attributes, more?) =>
    span(name, 'task', { attributes: { 'gen_ai.tool.name': 't', ...attributes }, ...more })
  const found = toolCallsOfSpans([
    tool('running tool', { tool_arguments: '{"a":1}' }),
    tool('execute_tool t', { 'gen_ai.tool.call.arguments': 'not json' }, { status: 'error' }),
    tool('execute_tool t', { 'logfire.msg': 'running output function: t' }),
    tool('running tool', { 'pydantic_ai.tool.deferral.name': 'x' }),
    tool('chat', {}),
  ])
  expect(found.map(({ atMs, ...call }) => call)).toEqual([
    { name: 't', inputParameters: { a: 1 } },
    { name: 't', failed: true },
  ])
})

function agent() {
  recordToolCall('search', { q: 'a', limit: 5 })
  recordToolCall({ name: 'fetch', failed: true })
  recordToolCall('book')
  recordToolCall('search', { q: 'b' })
}

async function resultsOf(source, task = agent) {
  const { assertions, scores, errors } = (
    await runEvaluation('agent', { dataset: source, task: task ?? undefined })
  ).cases[0].runs[0]
  expect(errors).toEqual([])
  return Object.values({ ...assertions, ...scores }).map(({ value }) => value)
}

test.each([
  [toolCorrectness(['book', 'search', 'search']), true],
  [toolCorrectness(['book', 'search']), false],
  [toolCorrectness(['book', 'fetch'], { allowExtra: true, includeFailed: true }), true],
  [trajectoryMatch(['book', 'search', 'search']), (2 * 2) / 6],
  [trajectoryMatch(['book', 'search', 'search'], { order: 'any_order' }), 1],
  [trajectoryMatch(['search', 'book'], { order: 'exact' }), 0],
  [argumentCorrectness('search', { q: 'a' }), true],
  [argumentCorrectness('search', { q: 'a' }, { matchMode: 'exact' }), false],
  [argumentCorrectness('search', { q: 'b' }, { occurrence: 'last' }), true],
  [argumentCorrectness('search', {}, { occurrence: 2 }), false],
  [maxToolCalls(3), false],
  [maxToolCalls(3, { includeFailed: false }), true],
  [maxModelRequests(0), true],
  [hasMatchingSpan({ not: { maxDuration: '1.5s' } }), false],
])('agent evaluator %#, in code and through a file', async (evaluator, value) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'agents-'))
  const source = dataset('d', { cases: [{ input: 1 }], evaluators: [evaluator] })
  await saveDataset(source, path.join(folder, 'd.yaml'))

  expect([await resultsOf(source), await resultsOf(await loadDataset(path.join(folder, 'd.yaml')))]).toEqual([
    [value],
    [value],
  ])
  rmSync(folder, { recursive: true })
})

test("a file's query has snake_case keys and seconds", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'agents-'))
  writeFileSync(
    path.join(folder, 'd.yaml'),
    'cases: [{inputs: 1}]\nevaluators:\n- HasMatchingSpan: {query: {min_duration: 2, not_: {max_duration: PT1S}}}',
  )
  expect((await loadDataset(path.join(folder, 'd.yaml'))).evaluators[0]({ spans })).toBe(true)
  rmSync(folder, { recursive: true })
})

test("a golden's stored calls count only when there is no task", async () => {
  const tools = [{ name: 'search', inputParameters: { q: 'a' } }]
  const source = dataset('d', {
    goldens: [{ input: 'a', actualOutput: 'b', toolsCalled: tools, expectedTools: tools }],
    evaluators: [toolCorrectness(), argumentCorrectness()],
  })

  expect([await resultsOf(source, null), await resultsOf(source, () => {})]).toEqual([
    [true, true],
    [false, false],
  ])
})

test('a span and a reply count once if they are the same request, and twice if not', () => {
  const traced = toSpanTree([
    span('chat', 'task', {
      attributes: {
        'gen_ai.request.model': 'small',
        'gen_ai.usage.input_tokens': 1,
        'gen_ai.usage.output_tokens': 1,
      },
    }),
  ])
  const [same, other] = [
    { model: 'small-2024-01-01', inputTokens: 1, outputTokens: 1, reasoningTokens: 1 },
    { model: 'large', inputTokens: 100, outputTokens: 5 },
  ]

  expect(modelUses(traced, [same])).toMatchObject([{ inputTokens: 1, reasoningTokens: 1 }])
  expect([modelUses(traced, [other]).length, modelUses(traced, [other, same]).length]).toEqual([2, 2])
})

test('the reply wins over a span that counts otherwise, and a span is known by its time if by nothing else', () => {
  const attributes = {
    'gen_ai.request.model': 'alias',
    'gen_ai.usage.input_tokens': 7,
    'gen_ai.usage.output_tokens': 4,
  }
  const traced = toSpanTree([span('chat', 'task', { attributes, startMs: 100, durationMs: 50 })])
  const reply = {
    model: 'claude',
    inputTokens: 1007,
    cacheReadTokens: 1000,
    outputTokens: 5,
    cost: 2,
    startMs: 110,
  }

  expect(modelUses(traced, [reply])).toEqual([reply])
})
