import { describe, expect, test } from 'vitest'
import { toolCallsOfCalls } from '../src/observe/wire'
import { APP, bytesOf, CHAT, CLAUDE, GEMINI, messages, OPENAI, read, said, SSE, sse } from './support/wire'

describe('tool calls', () => {
  const asks = (id: string, name = 'look') => ({
    role: 'assistant',
    tool_calls: [{ id, function: { name, arguments: '{"n":1}' } }],
  })
  const gives = (id: string, content: string) => ({ role: 'tool', tool_call_id: id, content })
  const step = (history: object[], reply: object = { content: 'done' }, more = {}) =>
    read(CHAT, { messages: history, ...more }, said(reply))
  const outputs = (...calls) => toolCallsOfCalls(calls).map(({ output }) => output)

  test('come once, and none from history that this trial did not make', () => {
    const first = [asks('old'), gives('old', 'stale'), ...messages]
    const second = [...first, asks('a'), gives('a', 'one')]
    const third = [...second, asks('b'), gives('b', '{"two":2}')]
    expect(toolCallsOfCalls([step(first, asks('a')), step(second, asks('b')), step(third)])).toEqual([
      { id: 'a', name: 'look', inputParameters: { n: 1 }, output: 'one' },
      { id: 'b', name: 'look', inputParameters: { n: 1 }, output: { two: 2 } },
    ])
  })

  test('take the time of their reply', () => {
    expect(toolCallsOfCalls([{ ...step([], asks('a')), atMs: 5 }])).toMatchObject([{ atMs: 5 }])
  })

  test('a server may use one id again and again', () => {
    const second = [asks('a'), gives('a', 'one')]
    expect(
      outputs(step([], asks('a')), step(second, asks('a')), step([...second, asks('a'), gives('a', 'two')])),
    ).toEqual(['one', 'two'])
    expect(outputs(step(second, asks('a')), step(second))).toEqual([undefined])
  })

  test('without ids, results go by name and order', () => {
    const model = {
      role: 'model',
      parts: ['a', 'b', 'a'].map((name) => ({ functionCall: { name, args: {} } })),
    }
    const results = [
      ['b', { error: 'down' }],
      ['a', { output: 1 }],
      ['a', { output: 2 }],
    ]
    const user = { parts: results.map(([name, response]) => ({ functionResponse: { name, response } })) }
    const calls = [
      read(GEMINI, { contents: [] }, { candidates: [{ content: model }] }),
      read(GEMINI, { contents: [model, user] }, ''),
    ]
    expect(toolCallsOfCalls(calls)).toMatchObject([
      { name: 'a', output: 1 },
      { name: 'b', output: 'down', failed: true },
      { name: 'a', output: 2 },
    ])
  })

  test('a tool for structured output is none, unless it ran', () => {
    const forced = { tool_choice: { type: 'function', function: { name: 'Person' } } }
    expect(outputs(step([], asks('a', 'json')), step(messages, asks('b', 'Person'), forced))).toEqual([])
    expect(outputs(step([], asks('a', 'extract')), step([gives('a', 'ran')]))).toEqual(['ran'])
  })

  test('a stream that broke off and was sent again asks once', () => {
    const broken = read(CHAT, { messages }, sse({ choices: [{ delta: asks('a') }] }), SSE)
    expect(toolCallsOfCalls([broken, step(messages, asks('b'))])).toMatchObject([{ id: 'b' }])
  })

  test('include those that the provider runs', () => {
    const output = [
      { type: 'mcp_list_tools', tools: [{ name: 'offered' }] },
      { type: 'mcp_call', id: '1', name: 'roll', arguments: '{"sides":6}', error: 'down' },
      { type: 'custom_tool_call', call_id: '2', name: 'sql', input: 'select 1' },
      { type: 'shell_call', call_id: '3', action: { commands: ['ls'] } },
      { type: 'shell_call_output', call_id: '3', output: [{ stdout: 'a' }] },
    ]
    const content = [
      { type: 'server_tool_use', id: '4', name: 'web_search', input: { query: 'q' } },
      { type: 'web_search_tool_result', tool_use_id: '4', content: { type: 'web_search_tool_result_error' } },
      { type: 'mcp_tool_use', id: '5', name: 'echo', input: {} },
      { type: 'mcp_tool_result', tool_use_id: '5', content: [{ type: 'text', text: 'hello' }] },
    ]
    const parts = [
      { executableCode: { code: 'print(2)' } },
      { codeExecutionResult: { outcome: 'OUTCOME_OK', output: 'two' } },
    ]
    const calls = [
      read(`${OPENAI}/responses`, {}, { object: 'response', output }),
      read(CLAUDE, {}, { type: 'message', content }),
      read(GEMINI, {}, { candidates: [{ content: { parts } }] }),
    ]
    expect(toolCallsOfCalls(calls)).toMatchObject([
      { name: 'roll', inputParameters: { sides: 6 }, failed: true },
      { name: 'sql', inputParameters: { input: 'select 1' } },
      { name: 'shell', inputParameters: { commands: ['ls'] }, output: [{ stdout: 'a' }] },
      { name: 'web_search', failed: true },
      { name: 'echo', output: 'hello' },
      { name: 'code_execution', inputParameters: { code: 'print(2)' }, output: 'two' },
    ])
  })

  test.for<[string, string, string]>([
    [
      'Cohere',
      `${APP}/v2/chat`,
      sse(
        { type: 'message-start' },
        {
          type: 'tool-call-start',
          index: 0,
          delta: { message: { tool_calls: { id: 'a', function: { name: 'look' } } } },
        },
        {
          type: 'tool-call-delta',
          index: 0,
          delta: { message: { tool_calls: { function: { arguments: '{"n":1}' } } } },
        },
        { type: 'message-end', delta: { finish_reason: 'TOOL_CALL' } },
      ),
    ],
    [
      'Assistants',
      `${OPENAI}/threads/runs`,
      sse({
        object: 'thread.run',
        status: 'requires_action',
        required_action: { submit_tool_outputs: asks('a') },
      }),
    ],
    [
      'Ollama',
      `${APP}/api/chat`,
      `${bytesOf({ model: 'm', created_at: '', done: false, message: asks('a') })}\n{"done":true}\n`,
    ],
  ])('in a stream of %s', ([, url, reply]) => {
    expect(toolCallsOfCalls([read(url, {}, reply, '')])).toEqual([
      { id: 'a', name: 'look', inputParameters: { n: 1 } },
    ])
  })
})
