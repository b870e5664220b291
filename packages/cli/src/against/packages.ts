import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { canonicalText, isRecord, readText, tryParseJson, type Json } from '@evals/core'
import { isFile } from '../config/project'
import { contentHash } from '../run/sources'
import { isWithin, type OldTree } from './old-tree'

// The old code's installed packages: today's where nothing says that they differ, and else an install of its own.

const INSTALL_COMMANDS = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install --frozen-lockfile',
  'bun.lock': 'bun install --frozen-lockfile',
  'bun.lockb': 'bun install --frozen-lockfile',
  'package-lock.json': 'npm ci --no-audit --no-fund',
  'npm-shrinkwrap.json': 'npm ci --no-audit --no-fund',
}
const WITHOUT_LOCKFILE = 'npm install --no-audit --no-fund'
const DEPENDENCY_FIELDS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'overrides',
  'resolutions',
]

/** Packages that are installed together. Folders are relative to the top. */
interface Installation {
  folder: string
  /** Those with a `package.json`. */
  members: string[]
  command: string
  /** Why today's packages cannot stand in, if they cannot. */
  difference?: string
}

type Manifest = Record<string, Json | undefined>

/** `root` is the project's folder, which has packages even without a `package.json`. */
export function installationsOf(tree: OldTree, root: string): Installation[] {
  const manifests = tree.files.filter(
    (file) => path.basename(file) === 'package.json' && !file.split(path.sep).includes('node_modules'),
  )
  const installations = new Map<string, Installation>()
  for (const member of new Set([...foldersUpFrom(root), ...manifests.map((file) => path.dirname(file))])) {
    const above = foldersUpFrom(member)
    const lockfileIn = (folder: string): [string, string] | undefined =>
      Object.entries(INSTALL_COMMANDS).find(([name]) => isFile(path.join(tree.top, folder, name)))
    const hasWorkspaces = (folder: string): boolean => !!manifestIn(tree.top, folder).workspaces
    const folder = above.find(lockfileIn) ?? above.find(hasWorkspaces) ?? member
    const [lockfile, command = WITHOUT_LOCKFILE] = lockfileIn(folder) ?? []
    const own = installations.get(folder) ?? {
      folder,
      members: [],
      command,
      difference: lockfile && changed(tree, path.join(folder, lockfile)),
    }
    own.members.push(member)
    own.difference ??= differenceIn(tree, member, folder, !!lockfile)
    installations.set(folder, own)
  }
  // What is not installed today, the evals do not need.
  const isInstalled = (folder: string): boolean => existsSync(path.join(tree.newTop, folder, 'node_modules'))
  return [...installations.values()]
    .filter(({ members }) => members.some(isInstalled))
    .map((each) => ({ ...each, difference: each.difference ?? dependantOfOurs(tree, each) }))
}

function foldersUpFrom(folder: string): string[] {
  return folder === '.' || folder === '' ? ['.'] : [folder, ...foldersUpFrom(path.dirname(folder))]
}

function changed(tree: OldTree, file: string): string | undefined {
  const isSame = contentHash(path.join(tree.top, file)) === contentHash(path.join(tree.newTop, file))
  return isSame ? undefined : `${file} has changed`
}

function manifestIn(top: string, folder: string): Manifest {
  const file = path.join(top, folder, 'package.json')
  const json = isFile(file) ? tryParseJson(readText(file)) : undefined
  return isRecord(json) ? json : {}
}

function differenceIn(
  tree: OldTree,
  member: string,
  folder: string,
  hasLockfile: boolean,
): string | undefined {
  const [old, today] = [manifestIn(tree.top, member), manifestIn(tree.newTop, member)]
  const label = path.join(member, 'package.json')
  const wanted = (manifest: Manifest): string =>
    canonicalText(DEPENDENCY_FIELDS.map((key) => manifest[key] ?? null))
  if (!hasLockfile && wanted(old) !== wanted(today)) return `the dependencies in ${label} have changed`
  // As with patch-package and Prisma, it may have written today's sources into the packages.
  if ([old, today].some(({ scripts }) => isRecord(scripts) && scripts.postinstall))
    return `${label} has a postinstall script`

  const isCopy = (name: string): boolean =>
    [member, folder]
      .map((each) => path.join(tree.newTop, each, 'node_modules', name))
      .some((file) => existsSync(file) && isInstalledPackage(tree, realpathSync(file)))
  const local = DEPENDENCY_FIELDS.flatMap((key) => (isRecord(old[key]) ? Object.entries(old[key]) : []))
    .filter(([, version]) => typeof version === 'string' && /^(?:file|workspace):/.test(version))
    // A packed one has no sources here that could have changed, and the lockfile has its hash.
    .find(([name, version]) => !/\.(?:tgz|tar\.gz)$/.test(version as string) && isCopy(name))
  return local && `${local[0]} is installed as a copy of today's files`
}

function isInstalledPackage(tree: OldTree, file: string): boolean {
  return (
    isWithin(tree.newTop, file) && path.relative(tree.newTop, file).split(path.sep).includes('node_modules')
  )
}

interface Entry {
  /** In today's `node_modules`. */
  file: string
  name: string
  real: string
}

/** Today's packages and commands. Tools write to the other hidden folders, such as `.cache`, what they have made of new code. */
function entriesOf(tree: OldTree, { members }: Installation): Entry[] {
  const within = (folder: string, prefix = ''): Entry[] =>
    (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
      const file = path.join(folder, name)
      if (name.startsWith('@') || name === '.bin') return within(file, `${name}/`)
      return name.startsWith('.') || !existsSync(file)
        ? []
        : { file, name: prefix + name, real: realpathSync(file) }
    })
  return members.flatMap((member) => within(path.join(tree.newTop, member, 'node_modules')))
}

/** A linked package finds its own imports where it really is, and so would find today's workspace. */
function dependantOfOurs(tree: OldTree, installation: Installation): string | undefined {
  const entries = entriesOf(tree, installation).filter(({ name }) => !name.startsWith('.'))
  const ours = entries.filter(({ real }) => isWithin(tree.newTop, real) && !isInstalledPackage(tree, real))
  if (ours.length === 0) return undefined
  for (const { name, real } of entries) {
    if (!isInstalledPackage(tree, real) || !statSync(real).isDirectory()) continue
    const { dependencies, peerDependencies } = manifestIn(real, '.')
    const needed = ours.find((own) =>
      [dependencies, peerDependencies].some((each) => isRecord(each) && own.name in each),
    )
    if (needed) return `the package ${name} depends on ${needed.name}`
  }
  return undefined
}

/** Links to today's packages, but to the old copy of each that is a folder of the repository. */
export function linkPackages(tree: OldTree, installation: Installation): void {
  for (const { file, real } of entriesOf(tree, installation)) {
    const link = tree.counterpart(file)
    if (lstatSync(link, { throwIfNoEntry: false })) continue
    mkdirSync(path.dirname(link), { recursive: true })
    const target = isInstalledPackage(tree, real) ? real : tree.counterpart(real)
    symlinkSync(target, link, statSync(real).isDirectory() ? 'junction' : 'file')
  }
}
