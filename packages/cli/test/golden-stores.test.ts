import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { LocalStore } from '../../core/src/files/goldens'
import { confidentHost } from '../../core/src/files/goldens/confident/api'
import { goldenClient } from '../src/public/goldens'
import { createConfidentServer } from './support/confident-server'
import { createProject, until } from './support/project'

async function openFaq(platform, intercept?) {
  const project = await createProject()
  const server = await createConfidentServer(intercept)
  const client = goldenClient(platform === 'local' ? { dir: project.at('datasets') } : server.options)
  await client.datasets.create({ id: 'faq', multiTurn: false })
  return {
    project,
    server,
    client,
    faq: client.dataset('faq'),
    [Symbol.asyncDispose]: () => Promise.all([project, server].map((each) => each[Symbol.asyncDispose]())),
  }
}

const STICKY = {
  sourceFile: 'a.md',
  sourceFiles: ['a.md'],
  tags: ['smoke'],
  customColumnKeyValues: { Owner: 'Kim' },
}
const FULL = {
  ...STICKY,
  name: 'refund',
  input: 'no',
  actualOutput: 'two\n---\nlines',
  expectedOutput: '007',
  context: ['c'],
  retrievalContext: [],
  toolsCalled: [{ name: 't', type: 'MCP', inputParameters: { snake_key: null }, output: [1] }],
  expectedTools: [{ name: 't' }],
  tokenCost: 0,
  inputTokenCount: 1,
  outputTokenCount: 2,
  additionalMetadata: { a_b: 1 },
  expectations: { must: ['greet'], mustNot: [], model: 'm' },
  comments: '',
  finalized: false,
}

describe.each(['local', 'confident'])('the %s store', (platform) => {
  test('keeps every field of both kinds', async () => {
    await using store = await openFaq(platform)
    const { client, faq } = store
    const chat = {
      ...STICKY,
      scenario: 's',
      expectedOutcome: 'o',
      userDescription: 'u',
      turns: [{ role: 'user', content: 'hi', userId: 'u1' }],
    }
    await client.datasets.create({ id: 'chats', multiTurn: true })
    const [one, two] = [await faq.createGolden(FULL), await client.datasets.createGolden('chats', chat)]

    expect(await faq.getGolden(one.id)).toEqual({ ...FULL, ...one })
    expect(await client.dataset('chats').listGoldens()).toEqual([{ ...chat, ...two, finalized: true }])
    expect((await client.datasets.list()).map(({ alias, multiTurn }) => [alias, multiTurn])).toEqual([
      ['chats', true],
      ['faq', false],
    ])
  })

  test('an update replaces all but the sticky fields, which can be cleared', async () => {
    await using store = await openFaq(platform)
    const { client, faq } = store
    const { id } = await faq.createGolden(FULL)
    expect(await faq.updateGolden({ id, input: 'new' })).toEqual({ id })
    expect(await faq.getGolden(id)).toEqual({ id, input: 'new', finalized: true, ...STICKY })

    await client.datasets.updateGolden('faq', id, {
      input: 'new',
      sourceFile: null,
      sourceFiles: [],
      tags: [],
      customColumnKeyValues: {},
    })
    expect(await faq.getGolden(id)).toEqual({ id, input: 'new', finalized: true, tags: [], sourceFiles: [] })
  })

  test('deletes one golden, filters, and says what is not there', async () => {
    await using store = await openFaq(platform)
    const { client, faq } = store
    const inputs = async (options) => (await faq.listGoldens(options)).map(({ input }) => input).join('')
    const gone = await faq.createGolden({ input: 'a' })
    await faq.createGolden({ input: 'b', tags: ['x'] })
    await faq.createGolden({ input: 'c', finalized: false })
    await faq.deleteGolden(gone.id)

    expect([await inputs({}), await inputs({ tags: ['x'] }), await inputs({ finalized: false })]).toEqual([
      'bc',
      'b',
      'c',
    ])
    for (const missing of [
      () => faq.getGolden(gone.id),
      () => faq.deleteGolden(gone.id),
      () => faq.listGoldens({ version: '00.00.09' }),
      () => client.dataset('nope').createGolden({ input: '' }),
    ]) {
      await expect(missing()).rejects.toMatchObject({ code: 'NOT_FOUND' })
    }
    await expect(client.datasets.create({ id: 'faq' })).rejects.toThrow('exists already')
    await client.datasets.delete('faq')
    expect(await client.datasets.list()).toEqual([])
  })

  test('editing the latest version leaves the earlier one', async () => {
    await using store = await openFaq(platform)
    const { faq } = store
    await faq.createGolden({ input: 'old' })
    const versions = [await faq.createVersion(), await faq.createVersion()].map(({ version }) => version)
    await faq.updateGolden({ ...(await faq.listGoldens())[0], input: 'new' })
    await faq.createGolden({ input: 'late' }, { version: '00.00.01' })

    expect(versions).toEqual(['00.00.01', '00.00.02'])
    expect((await faq.listVersions()).map(({ version }) => version)).toEqual(versions.toReversed())
    expect(await faq.listGoldens()).toMatchObject([{ input: 'new' }])
    expect(await faq.listGoldens({ version: '00.00.01' })).toMatchObject([
      { input: 'old' },
      { input: 'late' },
    ])
  })

  test('an image outlives its file', async () => {
    await using store = await openFaq(platform)
    const { faq, project } = store
    project.write({ 'cat.png': 'pixels' })
    const { id } = await faq.createGolden({
      input: '[DEEPEVAL:IMAGE:a]',
      imagesMapping: { a: { url: project.at('cat.png'), local: true } },
    })
    project.remove('cat.png')

    expect((await faq.getGolden(id)).imagesMapping.a).toMatchObject({
      base64: btoa('pixels'),
      mimeType: 'image/png',
      filename: 'cat.png',
    })
  })

  test('bad input names the field and the rule, and changes nothing', async () => {
    await using store = await openFaq(platform)
    for (const [request, message] of [
      [{ input: 'a', scenario: 'b' }, 'never both'],
      [{}, 'needs "input"'],
      [{ scenario: 'b' }, 'its dataset is single-turn'],
      [{ input: 'a', turns: [] }, '"turns" is for multi-turn'],
      [{ input: 'a', expected_output: 'b' }, 'Did you mean "expectedOutput"'],
      [{ input: 'a', inputTokenCount: 1.5 }, '"inputTokenCount": expected int'],
      [{ input: 'a', toolsCalled: [{ name: 't', type: 'x' }] }, '"toolsCalled.0.type"'],
      [{ input: 'a', additionalMetadata: { n: 1n } }, 'only JSON values'],
      [{ input: 'a', customColumnKeyValues: { 'Expected Output': '' } }, "built-in field's name"],
      [
        { input: 'a', imagesMapping: { a: { url: 'none.png', local: true } } },
        '"imagesMapping.a": could not read',
      ],
    ]) {
      await expect(store.faq.createGolden(request)).rejects.toThrow(message)
    }
    expect(await store.faq.listGoldens()).toEqual([])
  })
})

describe('local files', () => {
  const FILE = 'datasets/faq/goldens.yaml'
  const BY_HAND = `# Our FAQ\nformatVersion: 1\nmultiTurn: false\n---\n# From a real ticket\nid: one\ninput: 'Refund?' # keep short\nexpectedOutput: Never # ask legal\ntags: [a, b]\n---\ninput:    untouched\n`

  test.each(['\n', '\r\n'])('an edit changes one line, and keeps comments and ids (%j)', async (ending) => {
    await using store = await openFaq('local')
    const { faq, project } = store
    project.write({ [FILE]: BY_HAND.replaceAll('\n', ending) })
    const ids = (await faq.listGoldens()).map(({ id }) => id)
    await faq.updateGolden({ ...(await faq.getGolden('one')), expectedOutput: 'Always' })
    expect(project.read(FILE)).toBe(BY_HAND.replace('Never', 'Always').replaceAll('\n', ending))

    await faq.createVersion()
    await faq.createVersion()
    expect((await faq.listGoldens()).map(({ id }) => id)).toEqual(ids)
    expect(project.read('datasets/faq/00.00.02.yaml')).toMatch(/# Our FAQ[^]*# From a real ticket/)
  })

  test.each([
    [`${BY_HAND}---\nid: one\ninput: copy`, ':13: Another golden has the id'],
    [`${BY_HAND}expectedOutput: 42`, ':12: "expectedOutput": expected string'],
    [`${BY_HAND}<<<<<<< ours\n`, ':12: There are merge-conflict markers'],
    [BY_HAND.replace('Version: 1', 'Version: 2'), 'newer format'],
  ])('a slip of the hand is named with its line (%#)', async (text, message) => {
    await using store = await openFaq('local')
    store.project.write({ [FILE]: text })
    await expect(store.faq.listGoldens()).rejects.toThrow(message)
  })

  test('any text comes back as it went in', async () => {
    await using store = await openFaq('local')
    const pieces = fc.constantFrom(
      '\n',
      '\r\n',
      ' ',
      '\t',
      '<<',
      '---',
      '#',
      ': ',
      '"',
      "'",
      '\\',
      'no',
      '\0',
      '\u00a0',
      '\ud800',
      'a long stretch of words that has to be folded',
    )
    const texts = fc.sample(
      fc.array(pieces, { maxLength: 6 }).map((parts) => parts.join('')),
      { seed: 6, numRuns: 200 },
    )
    const local = new LocalStore(store.project.at('datasets'))
    // The texts are added, and then each is replaced by its neighbour.
    for (const round of [texts, [...texts.slice(1), texts[0]]]) {
      const put = round.map((text, at) => ({
        id: `g${at}`,
        input: text,
        context: [text],
        additionalMetadata: { [text]: text },
      }))
      await local.write('faq', { put, multiTurn: false })
      expect(await store.faq.listGoldens()).toMatchObject(put)
    }
    for (const text of texts.slice(0, 10)) {
      const golden = { id: 'g0', input: text, context: [text], additionalMetadata: { [text]: text } }
      await store.faq.updateGolden(golden)
      expect(await store.faq.getGolden('g0')).toMatchObject(golden)
    }
  })

  test('comments stay with their values, and names stay unique', async () => {
    await using store = await openFaq('local')
    const { faq, project } = store
    const text = `formatVersion: 1\nmultiTurn: false\n---\nid: a\ninput: a\n# About b\n---\nid: b\nname: B\ninput: b\ntags:\n  - x # about x\n  - y # about y\nfinalized: true # by Kim\n`
    project.write({ [FILE]: text })
    await faq.updateGolden({ ...(await faq.getGolden('b')), tags: ['y'] })
    await faq.deleteGolden('a')

    expect(project.read(FILE)).toBe(
      text.replace('---\nid: a\ninput: a\n', '').replace('  - x # about x\n', ''),
    )
    await expect(faq.createGolden({ name: 'B', input: 'c' })).rejects.toThrow('named "B" already')
  })

  test('an id cannot lead outside the store', async () => {
    await using store = await openFaq('local')
    for (const id of ['..', '../out', 'a/b', 'a\\b', store.project.at('out'), '.hidden']) {
      await expect(store.client.datasets.create({ id })).rejects.toThrow("a folder's name")
    }
    expect(readdirSync(store.project.root).sort()).toEqual(['datasets', 'node_modules', 'package.json'])
  })

  test('5 processes adding at once lose nothing, and nor does one that is killed', async () => {
    await using store = await openFaq('local')
    const { project, faq } = store
    project.write({
      'add.mjs': `import { goldenClient } from 'evals-runner/goldens'
        for (let n = 0; n < process.argv[3]; n++) console.log((await goldenClient().dataset('faq').createGolden({ input: process.argv[2] })).id)`,
    })
    const writers = await Promise.all(
      Array.from({ length: 5 }, (_, index) => project.node(['add.mjs', `p${index}`, '12']).done),
    )
    const victim = project.node(['add.mjs', 'victim', '1e6'])
    await until(() => victim.seen.stdout.length > 100)
    victim.child.kill('SIGKILL')
    const confirmed = [...writers, await victim.done].flatMap(({ stdout }) => stdout.trim().split('\n'))

    expect(confirmed.length).toBeGreaterThan(60)
    expect((await faq.listGoldens()).map(({ id }) => id)).toEqual(expect.arrayContaining(confirmed))
  })
})

describe('the Confident AI API', () => {
  test.each([
    [{}, 'confident_eu_x', {}, 'https://eu.api.confident-ai.com'],
    [{}, 'confident_eu_x', { CONFIDENT_REGION: 'us' }, 'https://api.confident-ai.com'],
    [{}, 'other', { CONFIDENT_REGION: 'EU', CONFIDENT_BASE_URL: 'https://own.test/' }, 'https://own.test'],
  ])('chooses the host (%#)', (options, key, env, host) =>
    expect(confidentHost(options, key, env)).toBe(host),
  )

  test('backs off on 429 and 5xx, but never repeats a create that may have arrived', async () => {
    const statuses = []
    await using store = await openFaq(
      'confident',
      (_, response) =>
        statuses.length > 0 && response.writeHead(statuses.shift(), { 'retry-after': '0' }).end(),
    )
    const { faq, server } = store
    statuses.push(429)
    const { id } = await faq.createGolden({ input: 'a' })
    statuses.push(503, 429)
    expect((await faq.getGolden(id)).input).toBe('a')

    const sent = server.requests.length
    statuses.push(500)
    await expect(faq.createGolden({ input: 'b' })).rejects.toThrow('not sent again')
    expect(server.requests.length).toBe(sent + 1)
  })

  test('takes CONFIDENT_PROJ_API_KEY before CONFIDENT_API_KEY', async () => {
    await using server = await createConfidentServer()
    const { apiKey, ...options } = server.options
    vi.stubEnv('CONFIDENT_PROJ_API_KEY', apiKey).stubEnv('CONFIDENT_API_KEY', 'a-wrong-key-1')
    onTestFinished(() => void vi.unstubAllEnvs())

    expect(await goldenClient(options).datasets.list()).toEqual([])
  })

  test('times out, and masks a key that is echoed', async () => {
    await using server = await createConfidentServer(
      ({ method }) => method === 'POST' && new Promise(() => {}),
    )
    await expect(
      goldenClient({ ...server.options, timeout: '2s' }).datasets.create({ id: 'a' }),
    ).rejects.toThrow('no answer in 2s')
    await expect(
      goldenClient({ ...server.options, apiKey: 'a-wrong-key-1' }).datasets.list(),
    ).rejects.toThrow('Bad key [redacted]')
  })
})
