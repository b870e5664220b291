import { createReadStream, existsSync, statSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { maskJson } from '../../base/secrets/mask'
import type { Secrets } from '../../base/secrets/secrets'
import { withoutEmpty } from '../../base/values/records'
import type { GoldenRecord } from '../../model/golden'
import type { WithoutContent } from '../../model/trace'
import { observationOfTrace } from '../../observe/from-trace'
import { secretsOf, type TraceCase } from '../traces/as-case'
import { findTraceFiles, readTraces } from '../traces/load'
import { goldenFromCall } from './from-call'
import type { Transfer } from './matching'
import { checkGolden } from './rules'
import { readIfAny, type GoldenStore } from './store'

const FIRST_KEY =
  /"(?:inputs?|question|scenario|cases)"\s*:|"(batches|resource_?(?:spans|logs|metrics))"\s*:\s*\[\s*[{\]]/i

/** By the key that comes first, since a case's input may itself be a trace. A glob can only mean traces. */
export async function holdsTraces(file: string): Promise<boolean> {
  if (!existsSync(file)) return /[*{]/.test(file)
  if (!statSync(file).isFile()) return false
  const start = await text(createReadStream(file, { end: 65_535 }))
  return /^\s*[[{]/.test(start) && !!FIRST_KEY.exec(start)?.[1]
}

interface TraceImportOptions {
  span?: string
  version?: string
  dryRun?: boolean
  finalized?: boolean
  /** Masked besides those that the traces themselves show. */
  secrets: Secrets
}

function goldenOf({ trace, ...testCase }: TraceCase, secrets: Secrets): GoldenRecord {
  const { output, retrieval, toolCalls, metrics } = observationOfTrace(trace, undefined)
  const { input, metadata, name } = testCase
  const texts = withoutEmpty({ input, metadata, output, retrieval, toolCalls, comments: trace.error })
  const masked = maskJson(maskJson(texts, secretsOf(trace.secrets)), secrets)
  return goldenFromCall({ ...masked, input: masked.input, name, metrics })
}

/** A golden is named after its trace. One that is there already is left alone, since it may have been edited. */
export async function importTraces(
  store: GoldenStore,
  datasetId: string,
  pattern: string,
  { span, version, dryRun, finalized = true, secrets }: TraceImportOptions,
): Promise<{ transfer: Transfer; withoutContent?: WithoutContent }> {
  const { cases, withoutContent } = await readTraces(await findTraceFiles(pattern, [process.cwd()]), span)
  const importInto = async (locked: GoldenStore): Promise<Transfer> => {
    const old = await readIfAny(locked, datasetId, version)
    const names = new Set(old?.goldens.map(({ name }) => name))
    const added = cases
      .filter(({ name }) => !names.has(name))
      .map((each) =>
        checkGolden(`The trace ${each.name}`, { ...goldenOf(each, secrets), finalized }, old?.multiTurn),
      )
    if (!dryRun && added.length > 0) await locked.write(datasetId, { put: added, version, multiTurn: false })
    return { added, updated: [], removed: [], unchanged: cases.length - added.length }
  }
  return {
    transfer: await (dryRun ? importInto(store) : store.exclusively(datasetId, importInto)),
    withoutContent,
  }
}
