import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import { Links } from './confident/links'
import { VERSION } from './local/dataset-folder'
import type { LocalStore } from './local/local-store'
import { idOf, inputOf, matchGoldens, planTransfer, SAME_CONTENT, type Transfer } from './matching'
import { checkGolden } from './rules'
import { readIfAny, type GoldenStore, type Snapshot } from './store'

interface SyncOptions {
  local: LocalStore
  localId: string
  remote: GoldenStore
  remoteId: string
  /** Of the side that is read. */
  version?: string
  dryRun?: boolean
  force?: boolean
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
export function push(options: SyncOptions): Promise<Transfer> {
  return alone(options, pushNow)
}

/** Makes the local version of the same number equal to the platform's. */
export function pull(options: SyncOptions): Promise<Transfer> {
  return alone(options, pullNow)
}

/** Two pushes at once would each add the same goldens, and a pull would undo an edit that it had not seen. */
function alone(options: SyncOptions, sync: (options: SyncOptions) => Promise<Transfer>): Promise<Transfer> {
  if (options.dryRun) return sync(options)
  return options.local.exclusively(options.localId, (local) => sync({ ...options, local }))
}

async function pushNow(options: SyncOptions): Promise<Transfer> {
  const { local, localId, remote, remoteId, version, dryRun } = options
  const ours = await local.read(localId, version)
  const theirs = await readIfAny(remote, remoteId)
  checkKinds(ours, theirs)
  if (ours.goldens.length === 0)
    throw new UsageError('NO_CASES', `"${localId}" has no goldens to push. Add one first.`)
  const links = new Links(local.folder(localId).path)
  const pairs = links.match(ours.goldens, theirs)
  const transfer = planTransfer(ours.goldens, pairs)
  if (dryRun) return transfer

  const added = transfer.added.map(({ id, ...golden }) => golden)
  await remote.write(remoteId, { put: [...transfer.updated, ...added], multiTurn: ours.multiTurn })
  // A push answers with no golden's id.
  const after = await remote.read(remoteId)
  const before = new Set(theirs?.goldens.map(idOf))
  const arrived = after.goldens.filter(({ id }) => !before.has(id))
  links.save(after.id, [
    ...Array.from(pairs, ([own, { id }]) => [own, { ...own, id }] as const),
    ...matchGoldens(transfer.added, arrived, [SAME_CONTENT, [inputOf, inputOf]]),
  ])
  return transfer
}

async function pullNow(options: SyncOptions): Promise<Transfer> {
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
  const links = new Links(local.folder(localId).path)
  const pairs = links.match(ours?.goldens ?? [], theirs)
  const localIds = new Map(Array.from(pairs, ([own, their]) => [their, own]))
  const copies = theirs.goldens.map(
    (golden) => [{ ...golden, id: (localIds.get(golden) ?? golden).id }, golden] as const,
  )

  const latest = versions.at(-1)
  const isEarlier = !!version && !!latest && version < latest
  const transfer: Transfer = {
    ...planTransfer(theirs.goldens, localIds),
    removed: ours?.goldens.filter((golden) => !pairs.has(golden)) ?? [],
    note: version && `This is version ${version}${isEarlier ? `; the latest here is still ${latest}` : ''}.`,
  }
  if (dryRun) return transfer
  const differing = transfer.updated.length + transfer.removed.length
  // A new version that becomes the latest hides local changes as surely as overwriting them.
  if (differing > 0 && !force && (hasVersion || !isEarlier)) {
    throw new UsageError(
      'DIFFERS',
      `Pulling would change or remove ${plural(differing, 'golden')} in the local "${localId}". See which with --dry-run; then push, or pass --force.`,
    )
  }
  const isNewFile = !hasVersion && !!latest
  const changes = isNewFile
    ? { put: copies.map(([copy]) => copy) }
    : { put: [...transfer.updated, ...transfer.added], remove: transfer.removed.map(({ id = '' }) => id) }
  // First, since a link to a golden that never arrives does no harm.
  links.save(theirs.id, copies)
  await local.write(localId, { ...changes, version, multiTurn, mayCreateVersion: true })
  return transfer
}
