import {
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs'
import path from 'node:path'
import { UsageError } from '@evals/core'
import type { Config } from '../config/config'
import { envFilesOf, isEnvFile, projectEnvironment } from '../config/env-file'
import { isFile } from '../config/project'
import { printNotice } from '../output/terminal'
import { git } from './commit'
import { isWithin, type OldTree } from './old-tree'
import { installationsOf, linkPackages } from './packages'
import { runCommand } from './run-command'

// Gives the old tree what git does not have: env files, packages and builds.

const SETTINGS_FILES = ['.npmrc', '.yarnrc.yml']

/** The real environment, with each path into the working tree pointing at the old one. */
export function oldEnvironment(tree: OldTree, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // What the old tree lacks, such as a key file that git ignores, stays where it is.
  const move = (part: string): string =>
    isWithin(tree.newTop, part) && existsSync(tree.counterpart(part)) ? tree.counterpart(part) : part
  const entries = Object.entries(env)
    // A git hook sets these, and the old tree is no repository.
    .filter(([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/.test(name))
    .map(([name, value = '']) => [name, value.split(path.delimiter).map(move).join(path.delimiter)])
  return Object.fromEntries(entries) as NodeJS.ProcessEnv
}

/** `root` is the project's, in the working tree. */
export async function prepare(
  tree: OldTree,
  root: string,
  config: Config,
  signal: AbortSignal,
): Promise<void> {
  const { setup, share = [] } = config.oldCode ?? {}
  const installations = installationsOf(tree, path.relative(tree.newTop, root))
  const folders = [root, tree.newTop, ...installations.flatMap(({ members }) => members)]
  const envFiles = await untrackedEnvFiles(tree, folders, envFilesOf(root, config))
  // Through a link, an install or a build that writes one would overwrite the user's.
  const copied = envFiles.filter((file) => bring(tree, file, copyFileSync))
  // A copy keeps the working tree safe from what the old code writes.
  for (const name of share) {
    const file = path.resolve(root, name)
    if (!existsSync(file))
      throw new UsageError(
        'BAD_CONFIG',
        `"oldCode.share": there is no ${name} in the project. Correct the path.`,
      )
    bring(tree, file, (from, to) => cpSync(realpathSync(from), to, { recursive: true }))
  }

  const run = (command: string, folder: string, why: string, env: NodeJS.ProcessEnv): Promise<void> => {
    printNotice(`Running "${command}" for the old code, as ${why}.`)
    return runCommand(command, folder, oldEnvironment(tree, env), signal)
  }
  for (const installation of installations) {
    const { command, folder, difference } = installation
    // A build may write into the packages, so it must not be given today's.
    const why = difference ?? (setup && 'it is to be built')
    if (why && isFile(path.join(tree.top, folder, 'package.json')))
      await run(command, path.join(tree.top, folder), why, process.env)
    else linkPackages(tree, installation)
  }
  if (setup)
    await run(
      setup,
      tree.counterpart(root),
      '"oldCode.setup" says',
      projectEnvironment(tree.counterpart(root), config),
    )
  // From here on they are links, which leave no secret behind after a kill.
  for (const file of copied) {
    rmSync(tree.counterpart(file), { force: true })
    symlinkSync(file, tree.counterpart(file))
  }
}

/** False if the old tree has the file already, or it is outside the repository. */
function bring(tree: OldTree, file: string, how: (from: string, to: string) => void): boolean {
  const target = tree.counterpart(file)
  if (target === file || lstatSync(target, { throwIfNoEntry: false })?.isDirectory() === false) return false
  mkdirSync(path.dirname(target), { recursive: true })
  how(file, target)
  return true
}

async function untrackedEnvFiles(
  tree: OldTree,
  folders: readonly string[],
  named: readonly string[],
): Promise<string[]> {
  const found = folders
    .map((folder) => path.resolve(tree.newTop, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) =>
        isEnvFile(name) || SETTINGS_FILES.includes(name) ? path.join(folder, name) : [],
      ),
    )
  const tracked = new Set(
    (await git(tree.newTop, ['ls-files', '-z'])).split('\0').map((name) => path.resolve(tree.newTop, name)),
  )
  return [...new Set([...found, ...named])].filter((file) => isFile(file) && !tracked.has(file))
}
