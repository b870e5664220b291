import { expect, test } from 'vitest'
import { SeenCases } from '../../core/src/files/generate/near-duplicates'
import { splitText } from '../../core/src/files/generate/passages'
import { goldenClient } from '../src/public/goldens'
import { createModelServer } from './support/model-server'
import { createProject, until } from './support/project'

const KEY = 'sk-test-4f8a9b2c7d1e6f3a5b8c9d0e'
const sectionOf = (body, name: string): string | undefined =>
  new RegExp(`<${name}-\\w+>\\n([^]*?)\\n</`).exec(textOf(body))?.[1]
const textOf = ({ messages }): string => {
  const { content } = messages.at(-1)
  return typeof content === 'string' ? content : content[0].text
}

/** Fills each case that is asked for with `write`, and lets the answer's own words decide its check. */
function modelThat(
  write: (source: string | undefined) => { input: string; answer: string } | Promise<never>,
) {
  return createModelServer(async ({ body }) => {
    const answer = sectionOf(body, 'answer')
    if (answer === 'garbled') return 'not JSON'
    if (answer)
      return JSON.stringify({
        reason: '',
        supported: answer !== 'made up',
        sameLanguage: answer !== 'anglais',
      })
    const cases = {}
    for (const key of Object.keys(body.response_format.json_schema.schema.properties))
      cases[key] = await write(sectionOf(body, 'source'))
    return JSON.stringify(cases)
  })
}

const projectWith = (server, files = {}, settings = '') =>
  createProject({
    '.env': `OPENAI_BASE_URL=${server.url}\nOPENAI_API_KEY=${KEY}`,
    'evals.config.ts': `export default { judge: 'openai-chat:gpt-4o-mini', ${settings} }`,
    ...files,
  })
const goldensIn = (project) =>
  goldenClient({ dir: project.at('datasets') })
    .dataset('faq')
    .listGoldens()
const generate = (...args: string[]) => ['goldens', 'generate', 'faq', ...args]

test('it spreads over the sources, drops what fails a check, and nothing counts until it is approved', async () => {
  let number = 0
  const drafts = [
    { input: 'do you ship ABROAD', answer: 'Yes' },
    { input: 'Echo', answer: 'Echo' },
    ...['made up', 'anglais', 'garbled'].map((answer) => ({ input: `Is it ${answer}?`, answer })),
  ]
  await using server = await modelThat(
    (source) => drafts.shift() ?? { input: `Question ${++number}?`, answer: source!.slice(0, 9) },
  )
  await using project = await projectWith(
    server,
    {
      'docs/long.md': Array.from({ length: 9 }, (_, at) => `Part ${at}. ${'word '.repeat(250)}`).join('\n\n'),
      'docs/short.md': `The key is ${KEY}, and an image is [DEEPEVAL:IMAGE:x].`,
      'docs/more/日本語.txt': '返品は三十日以内です。',
      'datasets/faq/goldens.yaml':
        'formatVersion: 1\nmultiTurn: false\n---\nid: old\ninput: Do you ship abroad?\n',
    },
    'concurrency: 1',
  )
  const { exitCode, stdout, stderr, output } = await project.cli(generate('--count', '12', '--from', 'docs'))
  const [, ...added] = await goldensIn(project)

  expect(exitCode, output).toBe(0)
  expect(stdout).toContain(
    'Added 12 of 12 goldens. Dropped 1 near-duplicate, 1 that the source does not support, 1 in another language, 2 unusable replies. Spent $',
  )
  expect(stderr).toContain('6 of 12 goldens.')
  expect(added.map(({ finalized }) => finalized)).toEqual(Array(12).fill(false))
  expect(new Set(added.map(({ context }) => context![0])).size).toBe(11)
  for (const { sourceFile, context, expectedOutput } of added) {
    expect(context![0]!.startsWith(expectedOutput!)).toBe(true)
    expect(project.read(sourceFile!)).toContain(expectedOutput)
  }
  expect(JSON.stringify([added, server.requests.map(({ body }) => body)])).not.toMatch(
    /sk-test|DEEPEVAL:IMAGE/,
  )

  const [refused] = await Promise.all([
    project.cli(['goldens', 'reject', 'faq', added[1]!.id, 'old']),
    project.cli(['goldens', 'reject', 'faq', added[0]!.id]),
  ])
  await project.cli(['goldens', 'approve', 'faq', '--all'])
  expect(refused.stderr).toContain('No golden "old" of "faq" awaits review')
  expect((await goldensIn(project)).slice(1)).toEqual(
    added.slice(1).map((each) => ({ ...each, finalized: true })),
  )
})

test.concurrent('a model that repeats itself gives fewer, and the exit code says so', async () => {
  await using server = await modelThat(() => ({ input: 'Where is my parcel?', answer: 'On its way.' }))
  await using project = await projectWith(server)
  const { exitCode, stdout } = await project.cli(generate('--count', '3', '--about', 'A shop', '--json'))

  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    1,
    { added: 1, status: 'short', reason: expect.stringContaining('gave no more') },
  ])
  expect(await goldensIn(project)).toMatchObject([
    { comments: expect.stringContaining('Nothing has checked') },
  ])
})

test.concurrent('--max-cost and Ctrl-C stop it, and what it has is kept', async () => {
  let [number, hangsAt] = [0, Infinity]
  await using server = await modelThat(() =>
    ++number > hangsAt ? new Promise(() => {}) : { input: `Question ${number}?`, answer: 'Yes' },
  )
  // A call takes 10 tokens in, and so costs a dollar.
  await using project = await projectWith(
    server,
    {},
    `prices: { 'gpt-4o-mini': { input: 100000, output: 0 } }`,
  )
  const args = generate('--count', '50', '--about', 'A shop')
  const capped = await project.cli([...args, '--max-cost', '2'])

  expect([capped.exitCode, server.requests.length], capped.output).toEqual([2, 2])
  expect(capped.stdout).toMatch(/Added 10 of 50[^]*Stopped at \$2, because --max-cost is \$2/)

  hangsAt = number + 5
  const { child, done } = project.start(args)
  await until(() => number > hangsAt)
  child.kill('SIGINT')
  expect(await done).toMatchObject({ exitCode: 130, stdout: expect.stringContaining('Added 5 of 50') })
  expect(await goldensIn(project)).toHaveLength(15)
})

test.each([
  ['How long do I have to return an item?', 'How long do I have to return the item', 'Thirty days.', true],
  ['How long do I have to return an item?', 'How long do I have to send it back?', 'Thirty days.', true],
  ['商品は何日以内に返品できますか？', '商品は何日以内に返品できますか', '三十日', true],
  ['What did the company earn in 2023?', 'What did the company earn in 2024?', 'It is not public.', false],
  ['Do you ship to Peru?', 'Do you ship to Japan?', 'Yes', false],
])('%s and %s', (first, second, answer, isDuplicate) => {
  const seen = new SeenCases()
  seen.add({ input: first, answer })

  expect(seen.has({ input: second, answer })).toBe(isDuplicate)
})

test('passages are short and lose no text, even with no spaces to break at', () => {
  const text = ['# Title', 'A sentence. '.repeat(400), '😀字'.repeat(2000), 'The end.'].join('\r\n\r\n')
  const passages = splitText(text)

  expect(passages.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
  expect(passages.filter((each) => [...each].length > 1650 || !each.isWellFormed())).toEqual([])
})
