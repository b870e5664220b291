import { createReadStream, readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { createInterface } from 'node:readline'
import {
  isUsageError,
  LIVE_FORMAT_VERSION,
  refuseNewerFormat,
  TRIAL_STATUSES,
  tryParseJson,
  UsageError,
  type ScoredCall,
} from '@evals/core'
import * as z from 'zod'
import { storedTrial } from '../store/journal-schema'

export interface LiveFile {
  name: string
  size: number
  mtimeMs: number
}

export interface ReadCalls {
  /** Newest first. */
  calls: ScoredCall[]
  /** For each line or file that gave no call: where it is, and why. */
  unreadable: string[]
}

const lineSchema = z.compile(
  storedTrial.omit({ trial: true }).extend({
    formatVersion: z.literal(LIVE_FORMAT_VERSION),
    id: z.string().min(1),
    name: z.string().min(1),
    startedAt: z.iso.datetime(),
    status: z.enum(TRIAL_STATUSES),
    sampleRate: z.number(),
    traceId: z.string().optional(),
    evaluators: z.record(z.string(), z.object({ name: z.string() })),
    lost: z.record(z.string(), z.int().nonnegative()).optional(),
  }),
)

/** The last written comes first. A folder that is not there yet has none. */
export function liveFiles(folder: string): LiveFile[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return []
  return readdirSync(folder)
    .flatMap((name) => {
      const stats = name.endsWith('.jsonl') && statSync(path.join(folder, name), { throwIfNoEntry: false })
      return stats && stats.isFile() && stats.size > 0
        ? { name, size: stats.size, mtimeMs: stats.mtimeMs }
        : []
    })
    .sort((a, b) => b.mtimeMs - a.mtimeMs)
}

/** A bad line costs only itself. A call that is there twice, as in a file that was copied, counts once. */
export async function readCalls(folder: string, files: readonly LiveFile[]): Promise<ReadCalls> {
  const byId = new Map<string, ScoredCall>()
  const unreadable: string[] = []
  for (const { name, size } of files) {
    let number = 0
    try {
      const input = createReadStream(path.join(folder, name), { end: size - 1 })
      for await (const line of createInterface({ input, crlfDelay: Infinity })) {
        number++
        if (line.trim() === '') continue
        try {
          const call = callOf(line.trim(), `Line ${number} of ${name}`)
          byId.set(call.id, call)
        } catch (error) {
          if (!isUsageError(error)) throw error
          unreadable.push(error.message)
        }
      }
    } catch (error) {
      unreadable.push(`${name} could not be read: ${(error as Error).message}.`)
    }
  }
  const calls = [...byId.values()].reverse().sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt))
  return { calls, unreadable }
}

function callOf(line: string, place: string): ScoredCall {
  const json = tryParseJson(line)
  if (json === undefined) throw new UsageError('DAMAGED', `${place} is cut short or is not JSON.`)
  refuseNewerFormat(place, json, LIVE_FORMAT_VERSION)
  if (z.validate(lineSchema, json)) return json as unknown as ScoredCall
  const [issue] = lineSchema.safeParse(json).error?.issues ?? []
  throw new UsageError(
    'DAMAGED',
    `${place} is no scored call: at "${issue?.path.join('.')}", ${issue?.message}.`,
  )
}
