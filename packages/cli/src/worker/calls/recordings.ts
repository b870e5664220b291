import { isUtf8 } from 'node:buffer'
import { mkdirSync, rmSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { cannotWrite, isRecord, readText, redactText, tryParseJson, UsageError } from '@evals/core'
import type WriteFileAtomic from 'write-file-atomic'
import { untracked } from '../track-files'
import { withUrl } from './model-reply'

const RECORDING_FORMAT_VERSION = 1
/** Headers that name the account, or describe a transfer that a replay does not make. */
const NOT_KEPT =
  /cookie|organization|project|auth|^(?:content-(?:encoding|length)|transfer-encoding|connection|keep-alive|date|cf-.*)$/

export interface Recording {
  formatVersion: typeof RECORDING_FORMAT_VERSION
  /** For whoever reviews the file. The file's name is what matches it to a call. */
  request: { url: string; body?: string }
  latencyMs: number
  status: number
  headers: Record<string, string>
  body: string
  encoding: 'utf8' | 'base64'
}

export function toRecording(
  url: string,
  sent: Buffer,
  response: Response,
  bytes: Buffer,
  latencyMs: number,
): Recording {
  const encoding = isUtf8(bytes) ? 'utf8' : 'base64'
  const headers = [...response.headers].filter(([name]) => !NOT_KEPT.test(name))
  return {
    formatVersion: RECORDING_FORMAT_VERSION,
    request: { url, body: isUtf8(sent) ? redactText(sent.toString()) : undefined },
    latencyMs: Math.round(latencyMs),
    status: response.status,
    headers: Object.fromEntries(headers.map(([name, value]) => [name, redactText(value)])),
    body: encoding === 'utf8' ? redactText(bytes.toString()) : bytes.toString(encoding),
    encoding,
  }
}

export function toResponse({ request, status, headers, body, encoding }: Recording): Response {
  return withUrl(new Response(Buffer.from(body, encoding), { status, headers }), request.url)
}

/** A folder with a file per recorded call, so that runs and git branches never write the same one differently. */
export class Recordings {
  constructor(
    readonly folder: string,
    /** Older recordings are taken not to exist. */
    readonly since = 0,
  ) {}

  read(key: string): Recording | undefined {
    const file = this.#fileOf(key)
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1) < this.since) return undefined
    const json = tryParseJson(untracked(() => readText(file)))
    if (isRecord(json) && Number(json.formatVersion) > RECORDING_FORMAT_VERSION) {
      throw new UsageError(
        'NEWER_FORMAT',
        `The recording ${file} is of a newer format. Upgrade evals-runner.`,
      )
    }
    if (isRecord(json) && typeof json.body === 'string' && isRecord(json.request))
      return json as unknown as Recording
    throw new UsageError(
      'DAMAGED',
      `The recording ${file} is damaged. Delete it, and record again with --cache.`,
    )
  }

  write(key: string, recording: Recording): void {
    const writeFileAtomic = createRequire(import.meta.url)('write-file-atomic') as typeof WriteFileAtomic
    try {
      mkdirSync(this.folder, { recursive: true })
      untracked(() =>
        writeFileAtomic.sync(this.#fileOf(key), `${JSON.stringify(recording, null, 2)}\n`, { fsync: false }),
      )
    } catch (error) {
      throw cannotWrite(this.folder, error)
    }
  }

  remove(key: string): void {
    rmSync(this.#fileOf(key), { force: true })
  }

  #fileOf(key: string): string {
    return path.join(this.folder, `${key}.json`)
  }
}
