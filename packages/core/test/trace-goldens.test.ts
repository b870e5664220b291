import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { contextualRelevancy, dataset, maxDuration, maxModelRequests, runEvaluation, Secrets } from '../src'
import { importTraces, LocalStore } from '../src/files/goldens'
import { exchange, fileOf, folder, span } from './support/trace-files'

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

test('the chunks of a trace, answered or failed, do not pass for those of a task that retrieves nothing', async () => {
  const search = {
    'openinference.span.kind': 'RETRIEVER',
    'retrieval.documents.0.document.content': 'From nine.',
  }
  const traces = fileOf(
    span(1, 0, { 'input.value': 'Open when?', 'output.value': 'At nine.' }),
    span(2, 1, search),
    span(1, 0, { 'input.value': 'Open now?' }, { trace: 2, status: { code: 2 } }),
    span(2, 1, search, { trace: 2 }),
  )
  await importTraces(new LocalStore(folder), 'hours', traces, { secrets: new Secrets() })
  const { cases } = await runEvaluation('e', {
    dataset: dataset('d', { goldens: 'hours', store: { dir: folder } }),
    task: () => 'At nine.',
    evaluators: [contextualRelevancy()],
    judge: () => ({ verdicts: [{ number: 1, item: 'From nine.', reason: '', verdict: 'yes' }] }),
  })

  expect(cases.map(({ runs }) => runs[0]!.errors)).toMatchObject(
    Array(2).fill([{ message: expect.stringContaining('Call recordRetrieval') }]),
  )
})
