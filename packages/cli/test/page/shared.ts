import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect } from 'vitest'
import { startBrowser } from '../support/browser'
import { createModelServer } from '../support/model-server'
import { createProject } from '../support/project'
import { createTestServer } from '../support/server'
import { assorted, changing } from './projects'

export const PHONE = { viewport: { width: 360, height: 700 } }
export const eventually = (read) => expect.poll(read, { timeout: 60_000 })

async function start() {
  const models = await createModelServer(({ body: { messages } }) =>
    messages.length === 2
      ? { toolCall: { name: 'weather', arguments: { city: 'Oslo' } } }
      : messages.length > 2
        ? 'Wear a coat'
        : 'Yes',
  )
  /** Hostile text points at it. */
  const bystander = await createTestServer(() => ({}))
  const plain = await createProject(
    { 'a.eval.ts': assorted(bystander.url) },
    { packages: ['@opentelemetry/api'] },
  )
  const gated = await createProject({ 'a.eval.ts': changing(false) })
  const run = async (project, name: string, args: string[] = []) => ({
    ...(await project.run([...args, `--reporter=html=${name}.html`], {
      env: { URL: models.url, COLUMNS: '400' },
    })),
    url: pathToFileURL(project.at(`${name}.html`)).href,
  })
  const [browser, runs] = await Promise.all([
    startBrowser(),
    (async () => {
      const [all] = await Promise.all([run(plain, 'all'), gated.run(['-u'])])
      gated.write({ 'a.eval.ts': changing(true), 'before.json': gated.read('report.json') })
      const [changed, part] = await Promise.all([
        run(gated, 'changed', ['--baseline=before.json']),
        run(plain, 'part', ['--tag=tag7', '--shard=1/2']),
      ])
      return { all, changed, part }
    })(),
  ])
  async function stop() {
    await browser.close()
    for (const each of [plain, gated, models, bystander]) await each[Symbol.asyncDispose]()
  }
  return { tab: await browser.open('about:blank'), runs, bystander, stop }
}

export let shared: Awaited<ReturnType<typeof start>>
beforeAll(async () => void (shared = await start()), 240_000)
afterAll(() => shared.stop())

export function addressOf({ evaluation, ...route }: Record<string, string>) {
  return `#${new URLSearchParams({ ...(evaluation && { evaluation: `a.eval.ts > ${evaluation}` }), ...route })}`
}

let loads = 0

/** Loads one of the shared runs' reports. */
export const open = (run: keyof typeof shared.runs, route?: Record<string, string>, options?: object) =>
  openAt(shared.runs[run].url, route, options)

/** Loads a report at `route`, in the one tab. A script error or a refused request fails the test. */
export async function openAt(
  url: string,
  route: Record<string, string> = {},
  { viewport = { width: 1280, height: 720 }, colorScheme = 'light' } = {},
) {
  const { tab } = shared
  const { page } = tab
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })])
  tab.requests.length = 0
  // Without a query of its own, a new fragment would not load the page afresh.
  await page.goto(`${url}?${++loads}${addressOf(route)}`)
  return {
    ...tab,
    listed: () => eventually(() => tab.texts('a.row b')),
    /** All that is in sight of an element, on one line. */
    words: async (selector: string) =>
      (await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' '),
    visit: (to: Record<string, string>) =>
      page.evaluate((hash) => void (location.hash = hash), addressOf(to)),
    async [Symbol.asyncDispose]() {
      await page.evaluate('localStorage.clear()')
      expect(tab.faults.splice(0)).toEqual([])
    },
  }
}
