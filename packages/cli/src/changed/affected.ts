import { lstatSync } from 'node:fs'
import path from 'node:path'
import { realPath } from '@evals/core'
import { BASELINE_NAME } from '../baseline/location'
import { cacheFolderOf, type Config } from '../config/config'
import { envFilesOf, isEnvFile } from '../config/env-file'
import { findUp, foldersAbove, relativeTo, type Project } from '../config/project'
import { findRerunTriggers } from '../discovery/find-files'
import { formatOf } from '../output/report-format'
import { EVERY_FILE, type Source } from '../run/sources'
import { resolveAliases } from '../worker/loader/aliases'
import type { Changes } from './git'
import { ImportGraph, SCRIPT, type Dependencies } from './graph'
import { leadsToFile, statOf } from './resolve'

interface Suite extends Project {
  config: Config
  /** All of the project's, relative to its root. */
  evalFiles: readonly string[]
  /** What was read while the config and the eval files loaded: datasets and goldens among it. */
  loaded: readonly Source[]
  /** The files that the run's reporters write. */
  outputs: readonly string[]
}

/** What decides how every module is found, installed or compiled. */
const SETS_UP_EVERYTHING =
  /^(?:package\.json|[tj]sconfig.*\.json|evals\.config\.\w+|.*[.-]lock\.(?:json|yaml)|.*\.lockb?|npm-shrinkwrap\.json|pnpm-workspace\.yaml)$/
/** These matter only to code that reads them. */
const FOR_PEOPLE = /^(?:README|CHANGELOG|CONTRIBUTING|LICEN[CS]E)(?:\.md|\.txt)?$/i
const EVAL_FILE = /\.eval\.\w+$/

/** By eval file, why the changes may affect it. One that is not listed is safe to skip. */
export async function findAffected(suite: Suite, changes: Changes): Promise<Map<string, string>> {
  const { root, evalFiles } = suite
  const all = (reason: string): Map<string, string> => new Map(evalFiles.map((file) => [file, reason]))
  const files = changes.files.filter((file) => !suite.outputs.includes(file))
  if (files.length === 0) return new Map()
  const label = (file: string): string => relativeTo(root, file)
  const namesOf = otherNames(changes.links)

  const isShared = sharedInputs(suite)
  const shared = files.find((file) => namesOf(file).some(isShared) || isLinkOrFolder(file))
  if (shared) return all(`${label(shared)} changed, and every evaluation depends on it`)

  const affected = new Map<string, string>()
  // One shard's report must not change what the next one runs.
  const edits = files.filter((file) => !isReport(file))
  const unexplained = new Set(
    edits.filter((file) => !FOR_PEOPLE.test(path.basename(file)) && !EVAL_FILE.test(file)),
  )
  for (const [evalFile, { paths, folders, endings, doubt }] of await inputsByFile(suite, changes)) {
    const isUsed = (name: string): boolean =>
      paths.has(name) || foldersAbove(name).some((each) => folders.has(each))
    const used = files.filter((file) => namesOf(file).some(isUsed))
    const readThrough = (ending: string): string[] =>
      files.filter((file) => namesOf(file).some((name) => passesThrough(name, ending)))
    // A bare extension says too little of a file to rule out its other uses.
    const named = [...endings].filter((ending) => ending.includes('/')).flatMap(readThrough)
    for (const file of [...used, ...named]) unexplained.delete(file)

    const cause =
      used[0] ?? named[0] ?? [...endings].flatMap(readThrough).find((file) => edits.includes(file))
    if (cause) affected.set(evalFile, `${label(cause)} changed`)
    else if (doubt && edits.length > 0) affected.set(evalFile, `${doubt}, so any change may matter`)
  }
  const [stray] = unexplained
  return stray
    ? new Map([...all(`${label(stray)} changed, and what uses it is not known`), ...affected])
    : affected
}

function sharedInputs({ root, config }: Suite): (file: string) => boolean {
  const baseline = path.resolve(root, config.baseline || BASELINE_NAME)
  const files = new Set([...envFilesOf(root, config), baseline, ...findRerunTriggers(root, config)])
  const recordings = cacheFolderOf(root, config) + path.sep
  return (file) =>
    files.has(file) ||
    file.startsWith(recordings) ||
    isEnvFile(file) ||
    SETS_UP_EVERYTHING.test(path.basename(file)) ||
    // A glob finds only what exists, and this may have been one of its files.
    (!!config.forceRerunTriggers?.length && !statOf(file))
}

interface Inputs extends Dependencies {
  /** Those whose files were listed. */
  folders: Set<string>
}

async function inputsByFile(suite: Suite, { top, visible }: Changes): Promise<Map<string, Inputs>> {
  const { root, configFile, config, evalFiles, loaded } = suite
  const absolute = (file: string): string => path.resolve(root, file)
  const byTsconfig = new Map(
    evalFiles.map(absolute).map((file) => [findUp(path.dirname(file), ['tsconfig.json']), file]),
  )
  const graph = new ImportGraph(root, resolveAliases(root, config.alias), [...byTsconfig.values()])
  const common = [...(configFile ? [configFile] : []), ...(config.setupFiles ?? []).map(absolute)]
  const written = new Set(loaded.flatMap(({ file, hash }) => (hash === null ? file : [])))
  const readBy = new Map<string, string[]>([EVERY_FILE, ...evalFiles].map((owner) => [owner, []]))
  for (const { owner, file, hash } of loaded) if (hash !== null) readBy.get(owner)?.push(file)

  const inputs = new Map<string, Inputs>()
  for (const evalFile of evalFiles) {
    const read = [EVERY_FILE, evalFile].flatMap((owner) => readBy.get(owner) ?? [])
    const scripts = read.filter((file) => SCRIPT.test(file))
    const found = await graph.dependenciesOf([absolute(evalFile), ...common, ...scripts])
    const isRead = (file: string): boolean => [...found.endings].some((ending) => passesThrough(file, ending))
    const data = [...read, ...[...found.paths].filter(isRead)].filter(
      (file) => file.startsWith(top + path.sep) && !isEnvFile(file) && !written.has(file),
    )
    // It is probably built from other files, and nothing says from which.
    const unseen = [...found.modules, ...data].find(
      (file) => !visible.has(file) && leadsToFile(file) && !visible.has(realPath(file)),
    )
    inputs.set(evalFile, {
      ...found,
      paths: new Set([...found.paths, ...read]),
      folders: new Set(read.filter((file) => !leadsToFile(file))),
      doubt: found.doubt ?? (unseen && `git does not track ${relativeTo(root, unseen)}`),
    })
  }
  return inputs
}

/** Whether the file, or a folder above it, has a path with this ending. Some file systems ignore case. */
function passesThrough(file: string, ending: string): boolean {
  return `${file.replaceAll('\\', '/')}/`.toLowerCase().includes(`${ending.toLowerCase()}/`)
}

/** Gives a file's path, and those that lead to it through a link. */
function otherNames(links: readonly string[]): (file: string) => string[] {
  const targets = links.filter(statOf).map((link) => [link, realPath(link)] as const)
  return (file) => [
    file,
    ...targets.flatMap(([link, target]) =>
      (file + path.sep).startsWith(target + path.sep) ? link + file.slice(target.length) : [],
    ),
  ]
}

/** A folder is a submodule. Either can stand for any number of files. */
function isLinkOrFolder(file: string): boolean {
  return !!statOf(file) && !lstatSync(file).isFile()
}

function isReport(file: string): boolean {
  return file.endsWith('.json') && leadsToFile(file) && formatOf(file) === 'json'
}
