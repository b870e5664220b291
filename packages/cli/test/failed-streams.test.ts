import { expect, test } from 'vitest'
import { createModelServer } from './support/model-server'
import { createProject } from './support/project'

const EVAL = `
import { createOpenAI } from '@ai-sdk/openai'
import { streamText } from 'ai'

const ask = (prompt) => streamText({
  model: createOpenAI({ apiKey: prompt === 'no key' ? undefined : 'sk-local' }).chat('gpt-4o'),
  prompt,
})
for (const form of ['textStream', 'toTextStreamResponse', 'toUIMessageStream', 'toUIMessageStreamResponse'])
  evaluate(form, {
    dataset: dataset('prompts', { cases: ['answered', 'silent', 'refused', 'no key'].map((input) => ({ input })) }),
    task: (prompt) => (form === 'textStream' ? ask(prompt)[form] : ask(prompt)[form]()),
    evaluators: [function anything() { return true }],
  })`

test('a stream that hides a failed model call is an error, and an empty answer is not', async () => {
  await using server = await createModelServer(({ body }, response) => {
    const prompt = body.messages[0].content
    if (prompt === 'refused') return response.writeHead(401).end('{"error":{"message":"Wrong key"}}')
    return prompt === 'silent' ? '' : 'Hello'
  })
  await using project = await createProject({ 'a.eval.ts': EVAL }, { packages: ['ai', '@ai-sdk/openai'] })
  const { report, stdout } = await project.run([], { env: { OPENAI_BASE_URL: server.url } })

  expect(report.evaluations.map(({ cases }) => cases.map(({ runs }) => runs[0].status))).toEqual(
    Array(4).fill(['passed', 'passed', 'errored', 'errored']),
  )
  expect(stdout).toContain('was empty, and its last model call got status 401')
  expect(stdout).toContain('was empty, and it called no model')
  expect(stdout).toContain('reported an error')
})
