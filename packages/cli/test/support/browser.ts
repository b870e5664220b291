import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { chromium } from 'playwright-core'

const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
  process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
)

export async function startBrowser() {
  const executablePath = process.env.CHROME_PATH || onPath.find(existsSync)
  if (!executablePath)
    throw new Error('These tests need Chromium or Chrome. Install one, or set CHROME_PATH to it.')
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  return {
    close: () => browser.close(),
    /** `faults` gathers script errors, and whatever the page's own policy had to refuse. */
    async open(url: string, options = {}) {
      const page = await browser.newPage(options)
      const [faults, requests] = [[], []]
      page.setDefaultTimeout(60_000)
      page.on('pageerror', (error) => faults.push(error.message))
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
      page.on('request', (request) => requests.push(request.url()))
      await page.goto(url)
      const texts = (selector: string) => page.locator(selector).allTextContents()
      /** What axe finds wrong with the page as it stands, a line per element. */
      async function violations(): Promise<string[]> {
        await page.evaluate(
          readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
        )
        const { violations: found } = await page.evaluate(
          'axe.run({ resultTypes: ["violations"], preload: false })',
        )
        return found.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        )
      }
      return { page, faults, requests, texts, violations, [Symbol.asyncDispose]: () => page.close() }
    },
  }
}
