import { existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '@evals/core'
import { RUNS_FOLDER } from './journal'
import { RunReader, type StoredRun } from './run-reader'

export type { StoredRun }

const LATEST = 'latest'

/** Oldest first. */
export function runIds(root: string): string[] {
  const folder = path.join(root, RUNS_FOLDER)
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => !entry.isDirectory())
    .flatMap(({ name }) => /^(.+)\.jsonl$/.exec(name)?.[1] ?? [])
    .sort()
}

/** The latest run, or the one whose id starts or ends with `wanted`. */
export function findRun(root: string, wanted?: string): string {
  const ids = runIds(root)
  const matches =
    wanted === undefined || wanted === LATEST
      ? ids.slice(-1)
      : ids.filter((id) => id.startsWith(wanted) || id.endsWith(wanted))
  const [id, ...others] = matches
  if (id !== undefined && others.length === 0) return id
  if (ids.length === 0)
    throw new UsageError('NO_RUN', 'This project has no stored run yet. Make one with: npx evals run')
  const problem = id === undefined ? 'No stored run matches' : `${matches.length} stored runs match`
  throw new UsageError('NO_RUN', `${problem} "${wanted}". See them with: npx evals runs`)
}

export function readRun(root: string, id: string): Promise<StoredRun> {
  return new RunReader(root, id).read()
}
