// What it costs to open a large run again: in the viewer, with a real browser, and in `evals diff`.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { Browser } from 'playwright-core'
import { median, timeProcess, type Sample } from './measure'

const VIEW_TARGET: Sample = { seconds: 2, mebibytes: 250 }
const DIFF_TARGET_MEBIBYTES = 400

type Row = (...cells: string[]) => void

/** `folder` has an evaluation of `cases` echoes that has not run yet. */
export async function measureStoredRuns(
  { folder, bin, cases, rounds }: { folder: string; bin: string; cases: number; rounds: number },
  row: Row,
): Promise<void> {
  const evals = (...args: string[]): Sample => timeProcess(folder, [bin, ...args], /Result +PASS/)
  for (const name of ['before', 'after']) evals('run', '--reporter=table', `--reporter=json=${name}.json`)

  function report(title: string, samples: Sample[], target: Partial<Sample>): void {
    const [seconds, mebibytes] = (['seconds', 'mebibytes'] as const).map((field) =>
      median(samples.map((sample) => sample[field])),
    ) as [number, number]
    const limits = [target.seconds && `≤ ${target.seconds} s`, `< ${target.mebibytes} MiB`].filter(Boolean)
    const isMet = seconds <= (target.seconds ?? Infinity) && mebibytes < (target.mebibytes ?? Infinity)
    row(title, seconds.toFixed(2), mebibytes.toFixed(0), `${limits.join(', ')}: ${isMet ? 'met' : 'missed'}`)
  }
  console.log()
  row(`A stored run of ${cases.toLocaleString('en')} cases`, 'Time (s)', 'Peak MiB', 'Target')
  row(...Array<string>(4).fill('---'))

  const { chromium } = await import('playwright-core')
  const browser = await chromium.launch({ executablePath: process.env.CHROME_PATH ?? '/usr/bin/chromium' })
  try {
    const views: Sample[] = []
    while (views.length < rounds) views.push(await timeView(browser, folder, bin, cases))
    report('`evals view`, from the command to the first screen', views, VIEW_TARGET)
  } finally {
    await browser.close()
  }
  for (const sides of [
    ['previous', 'latest'],
    ['before.json', 'after.json'],
  ]) {
    const samples = Array.from({ length: rounds }, () => evals('diff', ...sides))
    report(`\`evals diff ${sides.join(' ')}\``, samples, { mebibytes: DIFF_TARGET_MEBIBYTES })
  }
}

/** The memory is the server's peak after the list, a search and a case have been opened too. */
async function timeView(browser: Browser, cwd: string, bin: string, cases: number): Promise<Sample> {
  const page = await browser.newPage()
  const startedAt = performance.now()
  const server = spawn(process.execPath, [bin, 'view', '--port=0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  try {
    await page.goto(/http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '')
    // Playwright's own waiting looks only now and then, which would add up to half a second.
    await page.evaluate(`new Promise(function look(done) {
      if (document.querySelector('main')?.textContent.includes('${cases.toLocaleString('en')} passed')) done()
      else setTimeout(look, 10, done)
    })`)
    const seconds = (performance.now() - startedAt) / 1000

    await page.getByText('echo 0').click()
    await page.getByRole('searchbox').fill(`case ${cases - 1}`)
    await page.getByText(`Case ${cases}`, { exact: true }).click()
    await page
      .locator('.case-view')
      .getByText(`case ${cases - 1}`)
      .first()
      .waitFor()
    const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1]
    return { seconds, mebibytes: Number(peak) / 1024 }
  } finally {
    server.kill()
    await page.close()
  }
}
