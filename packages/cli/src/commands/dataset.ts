import { existsSync } from 'node:fs'
import path from 'node:path'
import { checkValue, isUsageError, plural, realPath, rules, UsageError, type Columns } from '@evals/core'
import {
  datasetJsonSchema,
  fieldNamed,
  inspectFile,
  LAYOUTS,
  Problems,
  readDatasetFile,
  writeDatasetFile,
  type Layout,
} from '@evals/core/datasets'
import { EXIT_CODES } from '../exit'
import { importModule } from '../import-module'
import { printLines, printNotice } from '../output/terminal'

export interface DatasetFlags {
  column?: string[]
  import?: string[]
  layout?: Layout
  allowLoss?: boolean
}

export function columnsOf({ column }: DatasetFlags): Columns | undefined {
  const entries = column?.map((text) => {
    const [, field, name] = /^([^=]+)=(.*)$/s.exec(text) ?? []
    if (field && (name || field !== 'input')) return [fieldNamed(field), columnOf(name)]
    throw new UsageError('BAD_FLAGS', `--column must be like input=Prompt, but is "${text}".`)
  })
  return entries && (Object.fromEntries(entries) as Columns)
}

/** Digits are always a position, whatever the file holds, so a header of digits needs quotes. */
function columnOf(text = ''): string | number | null {
  if (/^\d+$/.test(text)) return Number(text)
  return text.replace(/^"(\d+)"$/, '$1') || null
}

async function registerEvaluators(flags: DatasetFlags): Promise<void> {
  for (const file of flags.import ?? []) await importModule(path.resolve(file), file)
}

export async function checkCommand(files: string[], flags: DatasetFlags): Promise<number> {
  await registerEvaluators(flags)
  let exitCode = EXIT_CODES.passed
  const columns = columnsOf(flags)
  for (const file of files) {
    const problems = new Problems(file)
    const { cases } = await inspectFile(file, { columns }, problems).catch((error: unknown) => {
      if (!isUsageError(error)) throw error
      printNotice(`Error: ${error.message}`)
      exitCode = EXIT_CODES.error
      return { cases: undefined }
    })
    if (!cases) continue
    const expecting = cases.filter(({ expected }) => expected !== undefined).length
    const good = `${plural(cases.length, cases[0]?.golden ? 'golden' : 'case')}, ${expecting} with an expected value. No problems.`
    printLines([
      ...problems.lines(),
      `${file}: ${problems.count > 0 ? plural(problems.count, 'problem') : good}`,
    ])
    if (problems.count > 0) exitCode ||= EXIT_CODES.failed
  }
  return exitCode
}

export async function convertCommand(from: string, to: string, flags: DatasetFlags): Promise<number> {
  if (flags.layout !== undefined) checkValue('--layout', flags.layout, rules.oneOf(...LAYOUTS))
  await registerEvaluators(flags)
  const problems = new Problems(from)
  const dataset = await readDatasetFile(from, columnsOf(flags), problems)
  problems.throwIfAny()
  if (existsSync(to) && realPath(to) === realPath(from))
    throw new UsageError(
      'OVERWRITES',
      `${to} was not written, because it is the file being converted. Name another file.`,
    )
  await writeDatasetFile(dataset, to, flags, 'pass --allow-loss')
  printLines([`Wrote ${to}: ${plural(dataset.cases.length, 'case')}.`])
  return EXIT_CODES.passed
}

export async function schemaCommand(flags: DatasetFlags): Promise<number> {
  await registerEvaluators(flags)
  console.log(JSON.stringify(datasetJsonSchema(), null, 2))
  return EXIT_CODES.passed
}
