import { readdirSync, utimesSync } from 'node:fs'
import { createServer, get } from 'node:http'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { compareRuns } from '../src/store/compare-runs'
import { openSides } from '../src/store/sides'
import { listen } from '../src/view/address'
import { startBrowser } from './support/browser'
import { copyOfFolder } from './support/copy-folder'
import { commitAll, git } from './support/git'
import { createProject, numbersEval, until } from './support/project'

let browser
beforeAll(async () => void (browser = await startBrowser()), 120_000)
afterAll(() => browser.close())

const eventually = (read) => expect.poll(read, { timeout: 60_000 })
const latestId = (project) => path.basename(project.journals().at(-1), '.jsonl')

async function view(project, args = ['--port=0']) {
  const { seen, child, done } = project.start(['view', ...args])
  const [url] = await until(() => /http:\S+/.exec(seen.stdout))
  return { url, stop: () => child.kill('SIGTERM') && done }
}

describe('a project with a history', () => {
  const app = (...broken: number[]) =>
    `export const answer = (n) => ([${broken}].includes(n) ? 'no idea' : n)`
  const runs: Record<string, string> = {}
  const commits: Record<string, string> = {}
  let project, url

  beforeAll(async () => {
    project = await createProject({
      '.gitignore': 'node_modules\ndown*',
      'app.ts': app(),
      'a.eval.ts': numbersEval(
        4,
        `task(n) { if (existsSync('down') || existsSync('down' + n)) throw new Error('503'); return answer(n) }`,
        `import { existsSync } from 'node:fs'; import { answer } from './app'`,
      ),
    })
    function commit(subject: string, files = {}) {
      project.write(files)
      commitAll(project.root)
      git(project.root, 'commit', '--amend', '--allow-empty', '--quiet', `--message=${subject}`)
      commits[subject] = git(project.root, 'rev-parse', 'HEAD').slice(0, 7)
    }
    async function run(name: string, ...args: string[]) {
      await project.cli(args)
      runs[name] = latestId(project)
    }
    commit('Start')
    await run('good', 'run')
    project.write({ 'app.ts': app(2, 3) })
    await run('edited', 'run')
    commit('Shorten the prompt')
    project.write({ down4: '' })
    await run('stopped', 'run')
    project.remove('down4')
    commit('Add a readme', { 'README.md': '' })
    await run('resumed', 'run', '--resume')
    await run('rescored', 'rescore', runs.good)
    await run('shard', 'run', '--shard=1/2')
    project.write({ down: '' })
    await run('outage', 'run')
    project.remove('down')
    await run('last', 'run')
    ;({ url } = await view(project))
  }, 240_000)
  afterAll(() => project[Symbol.asyncDispose]())

  test('History ties each run to the commit that gave its outputs, and an outage is no fall', async () => {
    await using tab = await browser.open(`${url}#view=history`)
    const { page, texts } = tab
    const { Start: start, 'Shorten the prompt': bad, 'Add a readme': last } = commits
    await eventually(() => texts('.finding')).toEqual([
      expect.stringContaining(
        `The pass rate fell from 100.0% to 50.0% at ${bad}, resumed “Shorten the prompt”.`,
      ),
    ])
    await page.click('.evaluation-history summary')
    await eventually(async () => (await texts('.points li > :not(.soft)')).join(' | ')).toBe(
      [
        `${last} | 50.0%`,
        `${last} | 4 of 4 errored`,
        `${bad}, resumed | 50.0%`,
        `${bad} | 33.3%, 1 of 4 errored`,
        `${start} + edits | 50.0%`,
        `${start}, rescored | 100.0%`,
        `${start} | 100.0%`,
      ].join(' | '),
    )
    expect(await texts('.stored-run .chip')).toEqual([
      '--shard 1/2',
      'rescored',
      'resumed',
      'uncommitted changes',
    ])
    expect(await tab.violations()).toEqual([])

    await page.click('.finding >> text=Compare with')
    await page.click('b:text-is("n2")')
    await page.click('text=Show this case in other runs')
    await eventually(() => texts('.case-history .finding')).toEqual([
      `It stopped passing at ${bad} “Shorten the prompt”.`,
    ])
    expect(await texts('.stretches .badge')).toEqual(['Passed', 'Failed', 'Errored', 'Failed'])
    expect(await texts('.stretches :is(.text, .message)')).toEqual(['2', 'no idea', '503', 'no idea'])
    await page.emulateMedia({ colorScheme: 'dark' })
    expect([await tab.violations(), tab.faults]).toEqual([[], []])
  })

  test('a comparison gets the answer of evals diff, and "previous" is the last whole run', async () => {
    const finished = project.read(`.evals/runs/${runs.last}.jsonl`)
    project.write({
      '.evals/runs/1-other.jsonl': finished
        .replace('"name":"numbers"', '"name":"others"')
        .replace('"filtered":false', '"filtered":true'),
      '.evals/runs/2-cut.jsonl': finished.replace(/\n.*\n.*\n$/, '\n'),
    })
    await using tab = await browser.open(url)
    const pairs = [
      [runs.outage, runs.good, 'no case and check in common'],
      [runs.shard, runs.last, 'one shard'],
      [runs.last, '2-cut', 'interrupted'],
      ['1-other', runs.last, 'lacks 4 cases'],
    ]
    for (const [against, run, reason] of pairs) {
      const refusal = await openSides(project.root, against, run)
        .then((sides) => compareRuns(...sides))
        .catch(({ message }) => message)
      expect(refusal).toEqual(expect.stringContaining(reason))
      await tab.page.goto(`${url}#run=${run}&against=${against}`)
      await eventually(() => tab.texts('[role=alert]')).toEqual([refusal])
    }
    const { exitCode, stderr } = await project.cli(['diff', '1-other', runs.last])
    expect([exitCode, stderr]).toEqual([2, `Error: ${await tab.texts('[role=alert]')}\n`])
    expect(await tab.violations()).toEqual([])
    for (const name of ['1-other', '2-cut']) project.remove(`.evals/runs/${name}.jsonl`)

    await tab.page.goto(`${url}#run=${runs.last}&against=previous`)
    await eventually(() => tab.page.getAttribute('.run-bar a', 'href')).toBe(`#run=${runs.rescored}`)
    await eventually(() => tab.texts('.culprit b')).toEqual(['n2', 'n3'])
    const diff = await project.cli(['diff', 'previous', 'latest', '--json'])
    expect([diff.exitCode, JSON.parse(diff.stdout)]).toMatchObject([
      1,
      { verdict: 'regressed', baseline: `run ${runs.rescored}` },
    ])
  })

  test('a bookmark keeps its result, and the page says what is so when a run or the server goes', async () => {
    await using copy = await copyOfFolder(project.root)
    const viewer = await view(copy)
    await using tab = await browser.open(viewer.url)
    const { page, texts } = tab
    await page.click('.culprit')
    await eventually(() => texts('.case-view .badge')).toContain('Failed')
    const bookmark = page.url()
    const [bar] = await texts('.run-bar')
    for (const fact of [path.basename(copy.root), runs.last, `${commits['Add a readme']} on main`])
      expect(bar).toContain(fact)

    copy.write({ 'app.ts': app() })
    await copy.cli(['run'])
    await eventually(() => texts('.case-view .badge')).toContain('Passed')
    await page.goto(bookmark)
    await eventually(() => texts('.case-view .badge')).toContain('Failed')
    await page.reload()
    await eventually(() => texts('.case-view .badge')).toContain('Failed')

    // While another run is slow to open, the last one's verdict is gone.
    const opening = { route: undefined }
    await page.route('**/api/overview*', (route) => (opening.route = route), { times: 1 })
    await page.goto(`${viewer.url}#run=${runs.good}&against=${runs.edited}`)
    await until(() => opening.route)
    expect(await texts('main, .badge')).toEqual(['Loading…'])
    await opening.route.continue()
    await eventually(() => texts('.run-bar')).toEqual([expect.stringContaining('Compared with')])

    copy.remove(`.evals/runs/${runs.edited}.jsonl`)
    await eventually(() => texts('[role=alert]')).toEqual([
      `The run to compare with cannot be opened. This project has no run ${runs.edited}. It may have been pruned.`,
    ])
    await page.click('text=Show the run alone')
    await eventually(() => texts('h1')).toEqual(['Passed'])
    await viewer.stop()
    await eventually(() => texts('.about-run [role=status]')).toEqual([
      expect.stringContaining('The viewer has stopped'),
    ])
  })

  test('every run is listed as it is, at an address that the project remembers', async () => {
    const finished = project.read(`.evals/runs/${runs.good}.jsonl`)
    await using many = await createProject({
      ...Object.fromEntries(
        Array.from({ length: 220 }, (_, index) => [`.evals/runs/${1000 + index}.jsonl`, finished]),
      ),
      '.evals/runs/2-damaged.jsonl': finished.replace('\n', '\n[]\n'),
      '.evals/runs/3-killed.jsonl': finished
        .replace(/"pid":\d+/, `"pid":${process.pid}`)
        .replace(/.*\n$/, ''),
    })
    utimesSync(many.at('.evals/runs/3-killed.jsonl'), 0, Date.now() / 1000 - 60)
    const viewer = await view(many, [])
    await using tab = await browser.open(`${viewer.url}#view=history`)
    await tab.page.click('text=Show more')
    await eventually(() => tab.texts('.stored-run > .badge')).toEqual([
      'Interrupted',
      'Damaged',
      ...Array(220).fill('Passed'),
    ])
    expect(readdirSync(many.at('.evals/summaries'))).toHaveLength(221)
    expect(JSON.parse(many.read('.evals/viewer.json')).port).toBe(Number(new URL(viewer.url).port))
  })

  test('it serves nothing but runs, and only to localhost', async () => {
    const statusOf = (route, headers = {}) =>
      new Promise((resolve) =>
        get(new URL(route, url), { headers }, (response) => resolve(response.resume().statusCode)),
      )
    expect(
      await Promise.all([
        statusOf('/api/runs'),
        statusOf('/api/runs', { host: 'other.test' }),
        statusOf('/app.ts'),
        statusOf('/api/overview?run=../runs/' + runs.good),
        statusOf(`/api/overview?run=${runs.good}&against=../runs/${runs.good}`),
      ]),
    ).toEqual([200, 403, 404, 404, 404])
  })
})

test('each project keeps its address, whichever viewer starts first', async () => {
  await using one = await createProject()
  await using other = await createProject()
  async function portsOf(...projects) {
    const [servers, ports] = [projects.map(() => createServer()), []]
    for (const [index, { root }] of projects.entries())
      ports.push(await listen(servers[index], root, undefined))
    for (const server of servers) await server[Symbol.asyncDispose]()
    return ports
  }
  const [first, second] = await portsOf(one, other)

  expect(await portsOf(other, one)).toEqual([second, first])
})

test('in watch mode an open case waits for its result, and the verdict is that of the whole', async () => {
  const file = (wrong: string) =>
    numbersEval(
      3,
      `async task(n) { while (n === 1 && existsSync('node_modules/hold')) await sleep(20); return n === 1 ? '${wrong}' : n }`,
      `import { existsSync } from 'node:fs'`,
    )
  await using project = await createProject({ 'a.eval.ts': file('first try'), 'b.eval.ts': numbersEval(1) })
  await using tab = await browser.open((await view(project)).url)
  const { page, texts } = tab
  await eventually(() => texts('.empty')).toEqual([expect.stringContaining('no runs yet')])

  const watcher = project.start(['--watch'])
  const verdicts = () => watcher.seen.stdout.match(/\w+(?= +Waiting for file changes)/g) ?? []
  await until(() => verdicts().length === 1)
  await page.click('.culprit')
  await eventually(() => texts('.case-view')).toEqual([expect.stringContaining('first try')])

  project.write({ 'node_modules/hold': '', 'a.eval.ts': file('second try') })
  await eventually(() => texts('.case-view .badge')).toContain('Waiting')
  project.remove('node_modules/hold')
  await eventually(() => texts('.case-view')).toEqual([expect.stringContaining('second try')])
  await until(() => verdicts().length === 2)

  project.write({ 'b.eval.ts': numbersEval(2) })
  await until(() => verdicts().length === 3)
  await eventually(() => texts('.run-bar')).toEqual([
    expect.stringMatching(`${latestId(project)}.*1 evaluation from earlier saves`),
  ])
  await eventually(() => texts('.top .badge')).toEqual(['Failed'])
  expect([verdicts(), await texts('.case-view')]).toEqual([
    ['FAIL', 'FAIL', 'FAIL'],
    [expect.stringContaining('second try')],
  ])

  await page.click('text=History')
  await eventually(() => texts('summary')).toEqual(['1 point', '1 point', '2 earlier saves'])
  await page.click('text=Latest')
  project.write({ 'a.eval.ts': 'const = ;' })
  await eventually(() => texts('h1')).toEqual(['Could not run as asked'])
  expect(tab.faults).toEqual([])
  watcher.child.kill('SIGINT')
  await watcher.done
})
