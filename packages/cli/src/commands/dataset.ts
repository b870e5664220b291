import path from 'node:path'
import { checkValue, plural, rules, UsageError, type Columns } from '@evals/core'
import {
  datasetJsonSchema,
  inspectFile,
  LAYOUTS,
  Problems,
  readDatasetFile,
  writeDatasetFile,
  type Layout,
} from '@evals/core/datasets'
import { EXIT_CODES } from '../exit'
import { importModule } from '../import-module'
import { printLines } from '../output/terminal'

export interface DatasetFlags {
  column?: string[]
  import?: string[]
  layout?: Layout
  allowLoss?: boolean
}

export function columnsOf({ column }: DatasetFlags): Columns | undefined {
  const entries = column?.map((text) => {
    const [, field, name] = /^(input|expected|name|tags)=(.*)$/s.exec(text) ?? []
    if (field && (name || field !== 'input')) return [field, name || null]
    throw new UsageError(
      'BAD_FLAGS',
      `--column must be like input=Prompt, for input, expected, name or tags, but is "${text}".`,
    )
  })
  return entries && (Object.fromEntries(entries) as Columns)
}

async function registerEvaluators(flags: DatasetFlags): Promise<void> {
  for (const file of flags.import ?? []) await importModule(path.resolve(file), file)
}

export async function checkCommand(files: string[], flags: DatasetFlags): Promise<number> {
  await registerEvaluators(flags)
  let total = 0
  for (const file of files) {
    const problems = new Problems(file)
    const { cases } = await inspectFile(file, { columns: columnsOf(flags) }, problems)
    const expecting = cases.filter(({ expected }) => expected !== undefined).length
    const good = `${plural(cases.length, cases[0]?.golden ? 'golden' : 'case')}, ${expecting} with an expected value. No problems.`
    printLines([
      ...problems.lines(),
      `${file}: ${problems.count > 0 ? plural(problems.count, 'problem') : good}`,
    ])
    total += problems.count
  }
  return total > 0 ? EXIT_CODES.failed : EXIT_CODES.passed
}

export async function convertCommand(from: string, to: string, flags: DatasetFlags): Promise<number> {
  if (flags.layout !== undefined) checkValue('--layout', flags.layout, rules.oneOf(...LAYOUTS))
  await registerEvaluators(flags)
  const problems = new Problems(from)
  const dataset = await readDatasetFile(from, columnsOf(flags), problems)
  problems.throwIfAny()
  await writeDatasetFile(dataset, to, flags, 'pass --allow-loss')
  printLines([`Wrote ${to}: ${plural(dataset.cases.length, 'case')}.`])
  return EXIT_CODES.passed
}

export async function schemaCommand(flags: DatasetFlags): Promise<number> {
  await registerEvaluators(flags)
  console.log(JSON.stringify(datasetJsonSchema(), null, 2))
  return EXIT_CODES.passed
}
