import { randomBytes } from 'node:crypto'
import { appendFile, mkdir } from 'node:fs/promises'
import path from 'node:path'
import { checkValue, rules } from '../model/option-rules'
import { LIVE_FOLDER, LIVE_FORMAT_VERSION, type ScoredCall } from '../model/records/scored-call'

const MAX_FILE_BYTES = 16 * 1024 * 1024

const today = (): string => new Date().toISOString().slice(0, 10)

/**
 * A sink that appends each call to a JSON Lines file in a folder, which `evals view` reads.
 * Each sink has files of its own, so any number of processes can share the folder.
 * @example
 * const sink = fileSink('.evals/live')
 */
export function fileSink(folder: string = LIVE_FOLDER): (call: ScoredCall) => Promise<void> {
  checkValue('The folder of fileSink()', folder, rules.text)
  const root = path.resolve(/* turbopackIgnore: true */ folder)
  let file: { path: string; day: string; bytes: number } | undefined
  let last: Promise<unknown> = Promise.resolve()

  async function newFile(): Promise<NonNullable<typeof file>> {
    // These are real users' words, which are not for a repository.
    if (await mkdir(root, { recursive: true })) await appendFile(`${root}${path.sep}.gitignore`, '*\n')
    const day = today()
    return { path: `${root}${path.sep}${day}-${randomBytes(8).toString('hex')}.jsonl`, day, bytes: 0 }
  }

  async function append(line: Buffer): Promise<void> {
    const open = file?.day === today() && file.bytes < MAX_FILE_BYTES ? file : undefined
    // A write that fails may leave half a line, and nothing must follow that.
    file = undefined
    const target = open ?? (await newFile())
    try {
      await appendFile(target.path, line)
    } catch (error) {
      // Someone has moved the folder away.
      if (open && (error as NodeJS.ErrnoException).code === 'ENOENT') return append(line)
      throw error
    }
    file = { ...target, bytes: target.bytes + line.length }
  }

  return (call) => {
    const line = Buffer.from(`${JSON.stringify({ formatVersion: LIVE_FORMAT_VERSION, ...call })}\n`)
    const written = last.then(() => append(line))
    last = written.catch(() => {})
    return written
  }
}
