import { existsSync } from 'node:fs'
import path from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import { cleanPaths } from '../engine/stack'
import { readText } from '../files'
import { plural } from '../report/wording'
import { UsageError } from '../usage-error'
import { compareText } from '../values/json'
import { VERSION } from './local/dataset-folder'
import type { LocalStore } from './local/local-store'
import { idOf, inputOf, matchGoldens, planTransfer, SAME_CONTENT, SAME_ID, type Transfer } from './matching'
import { checkGolden } from './rules'
import type { GoldenStore, Snapshot } from './store'
import type { Golden } from './types'

export interface SyncOptions {
  local: LocalStore
  localId: string
  remote: GoldenStore
  remoteId: string
  /** Of the side that is read. */
  version?: string
  dryRun?: boolean
  force?: boolean
}

const LINKS = z.object({ formatVersion: z.literal(1), ids: z.record(z.string(), z.string()) })

/** The platform chooses its own ids, so a file beside the goldens remembers which is which. */
class Links {
  readonly ids: Map<string, string>
  readonly #file: string

  constructor({ local, localId }: SyncOptions) {
    this.#file = path.join(local.folder(localId).path, 'confident.json')
    try {
      this.ids = new Map(
        existsSync(this.#file) ? Object.entries(LINKS.parse(JSON.parse(readText(this.#file))).ids) : [],
      )
    } catch {
      throw new UsageError(
        'DAMAGED',
        `${cleanPaths(this.#file)} is damaged or of a newer format. Restore it from git, or upgrade evals-runner.`,
      )
    }
  }

  match(ours: readonly Golden[], theirs: readonly Golden[]): Map<Golden, Golden> {
    const linked = ({ id = '' }: { id?: string }): string | undefined => this.ids.get(id)
    const present = new Set(theirs.map(idOf))
    // A new version on the platform gives every golden a new id.
    const isRenumbered = ![...this.ids.values()].some((id) => present.has(id))
    return matchGoldens(ours, theirs, [
      [linked, idOf],
      SAME_ID,
      SAME_CONTENT,
      [(golden) => (isRenumbered && linked(golden) ? inputOf(golden) : undefined), inputOf],
    ])
  }

  save(pairs: Iterable<readonly [{ id?: string }, Golden]>): void {
    for (const [{ id = '' }, theirs] of pairs) this.ids.set(id, theirs.id)
    const ids = Object.fromEntries([...this.ids].sort(([a], [b]) => compareText(a, b)))
    writeFileAtomic.sync(this.#file, `${JSON.stringify({ formatVersion: 1, ids }, null, 2)}\n`)
  }
}

function checkKinds(ours: Snapshot | undefined, theirs: Snapshot | undefined): void {
  if (!ours || !theirs || ours.multiTurn === theirs.multiTurn) return
  const [here, there] = ours.multiTurn ? ['multi', 'single'] : ['single', 'multi']
  throw new UsageError(
    'BAD_GOLDEN',
    `"${ours.id}" is ${here}-turn here and ${there}-turn on Confident AI. Name another with --remote.`,
  )
}

/** Adds and updates goldens in the platform's latest version. It deletes nothing. */
export async function push(options: SyncOptions): Promise<Transfer> {
  const { local, localId, remote, remoteId, version, dryRun } = options
  const ours = await local.read(localId, version)
  const theirs = (await remote.find(remoteId)) && (await remote.read(remoteId))
  checkKinds(ours, theirs)
  const links = new Links(options)
  const pairs = links.match(ours.goldens, theirs?.goldens ?? [])
  const transfer = planTransfer(ours.goldens, pairs)
  if (dryRun || ours.goldens.length === 0) return transfer

  const added = transfer.added.map(({ id, ...golden }) => golden)
  await remote.write(remoteId, { put: [...transfer.updated, ...added], multiTurn: ours.multiTurn })
  const before = new Set(theirs?.goldens.map(idOf))
  const arrived =
    added.length > 0 ? (await remote.read(remoteId)).goldens.filter(({ id }) => !before.has(id)) : []
  links.save([...pairs, ...matchGoldens(transfer.added, arrived, [SAME_CONTENT, [inputOf, inputOf]])])
  return transfer
}

/** Makes the local version of the same number equal to the platform's. */
export async function pull(options: SyncOptions): Promise<Transfer> {
  const { local, localId, remote, remoteId, dryRun, force } = options
  const theirs = await remote.read(remoteId, options.version)
  const { multiTurn } = theirs
  const version = theirs.version ?? undefined
  if (version && !VERSION.test(version))
    throw new UsageError(
      'CONFIDENT',
      `Confident AI sent the version "${version}", which is not like 00.00.01.`,
    )
  for (const golden of theirs.goldens)
    checkGolden(`The golden ${golden.id} on Confident AI`, golden, multiTurn)

  const versions = local.folder(localId).versions()
  const hasVersion = !version || versions.includes(version)
  const ours = versions.length > 0 ? await local.read(localId, hasVersion ? version : undefined) : undefined
  checkKinds(ours, theirs)
  const links = new Links(options)
  const pairs = links.match(ours?.goldens ?? [], theirs.goldens)
  const localIds = new Map(Array.from(pairs, ([own, their]) => [their, own]))
  const copies = theirs.goldens.map(
    (golden) => [{ ...golden, id: (localIds.get(golden) ?? golden).id }, golden] as const,
  )

  // A version that is new here gets a file of its own, and overwrites nothing.
  const overwrites = ours && (hasVersion || ours.version === null)
  const transfer: Transfer = overwrites
    ? {
        ...planTransfer(theirs.goldens, localIds),
        removed: ours.goldens.filter((golden) => !pairs.has(golden)),
      }
    : { added: copies.map(([copy]) => copy), updated: [], removed: [], unchanged: 0 }
  if (dryRun) return transfer
  const differing = transfer.updated.length + transfer.removed.length
  if (differing > 0 && !force) {
    throw new UsageError(
      'DIFFERS',
      `Pulling would change or remove ${plural(differing, 'golden')} in the local "${localId}". See which with --dry-run; then push, or pass --force.`,
    )
  }
  const put = [...transfer.updated, ...transfer.added]
  await local.write(localId, {
    put,
    remove: transfer.removed.map(({ id = '' }) => id),
    version,
    multiTurn,
    mayCreateVersion: true,
  })
  links.save(copies)
  return transfer
}
