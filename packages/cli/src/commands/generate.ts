import { parseDuration, plural, UsageError } from '@evals/core'
import { generateGoldens, type Generated, type Progress } from '@evals/core/generate'
import { checkConfig, type Config } from '../config/config'
import { learnOverriddenSecrets, projectEnvironment } from '../config/env-file'
import { storeOf, type StoreFlags } from '../config/golden-store'
import { findProject, relativeTo, type LocatedProject } from '../config/project'
import { EXIT_CODES, interruption } from '../exit'
import { importModule } from '../import-module'
import { hostMasking } from '../output/host-masking'
import { printJson, printLines, printNotice } from '../output/terminal'
import { readConfig } from '../run/session'

export interface GenerateFlags extends StoreFlags {
  count: number
  from?: string[]
  about?: string
  model?: Config['judge']
  maxCost?: number
  tag?: string[]
  json?: boolean
}

const DEFAULT_CONCURRENCY = 4
const DEFAULT_TIMEOUT = '2m'
const DROPS = {
  duplicate: (count: number) => plural(count, 'near-duplicate'),
  unsupported: (count: number) => `${count} that the source does not support`,
  otherLanguage: (count: number) => `${count} in another language`,
  unusable: (count: number) => `${count} unusable ${count === 1 ? 'reply' : 'replies'}`,
}

/** A judge may be a function or an SDK's model, which no worker can hand over, so the config loads here too. */
async function loadConfigHere(project: LocatedProject): Promise<Config> {
  const { root, configFile } = project
  const choice = await readConfig(project, {})
  Object.assign(process.env, projectEnvironment(root, choice))
  learnOverriddenSecrets(root, choice, hostMasking.secrets)
  return configFile ? checkConfig((await importModule(configFile, relativeTo(root, configFile))) ?? {}) : {}
}

function describeProgress({ added, dropped, spending }: Progress, count: number): string {
  const drops = Object.entries(DROPS).flatMap(([why, say]) => {
    const number = dropped[why as keyof typeof DROPS]
    return number > 0 ? say(number) : []
  })
  const cost =
    spending &&
    (spending.unpriced ? 'The cost is unknown.' : `Spent $${Number(spending.cost.toPrecision(3))}.`)
  return [`${added} of ${plural(count, 'golden')}.`, drops.length > 0 && `Dropped ${drops.join(', ')}.`, cost]
    .filter(Boolean)
    .join(' ')
}

/** A terminal has one line that changes. A log gets a line at each tenth, and some while nothing is kept. */
function progressLine(count: number): { show: (progress: Progress) => void; clear: () => void } {
  const { stderr } = process
  const clear = (): void => void (stderr.isTTY && stderr.write('\r\x1b[K'))
  let [tenth, shownAt] = [-1, 0]
  function show(progress: Progress): void {
    const text = describeProgress(progress, count)
    if (stderr.isTTY) return void stderr.write(`\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}`)
    const reached = Math.floor((10 * progress.added) / count)
    if (reached === tenth && performance.now() - shownAt < 10_000) return
    ;[tenth, shownAt] = [reached, performance.now()]
    printNotice(text)
  }
  return { show, clear }
}

export async function generateCommand(dataset: string, flags: GenerateFlags): Promise<number> {
  const { count, from, about } = flags
  if (!from && !about?.trim())
    throw new UsageError(
      'BAD_FLAGS',
      "Say what to write from: --from 'docs/**/*.md', or --about 'what your app does'.",
    )
  const project = findProject(flags)
  const config = await loadConfigHere(project)
  const signal = interruption()
  const line = progressLine(count)
  const generating = generateGoldens(storeOf(flags, config), dataset, {
    ...config,
    root: project.root,
    count,
    from: from ?? [],
    about,
    tags: flags.tag,
    judge: flags.model ?? config.judge,
    maxCost: flags.maxCost ?? config.maxCost,
    concurrency: typeof config.concurrency === 'number' ? config.concurrency : DEFAULT_CONCURRENCY,
    timeoutMs: parseDuration(config.timeout ?? DEFAULT_TIMEOUT) as number,
    secrets: hostMasking.secrets,
    signal,
    onProgress: line.show,
  })
  const result = await generating.finally(line.clear)
  if (flags.json) printJson({ count, ...result }, 2)
  else printLines(summaryOf(result, count, dataset))
  const codes = { complete: EXIT_CODES.passed, short: EXIT_CODES.failed, error: EXIT_CODES.error }
  return result.status === 'interrupted' ? (signal.reason as number) : codes[result.status]
}

function summaryOf(result: Generated, count: number, dataset: string): string[] {
  const review = `They count once they are approved: in "npx evals view", or with "npx evals goldens approve ${dataset} <ids>".`
  return [
    `Added ${describeProgress(result, count)}`,
    result.reason ?? [],
    result.added > 0 ? review : [],
  ].flat()
}
