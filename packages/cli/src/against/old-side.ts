import { existsSync } from 'node:fs'
import path from 'node:path'
import { evaluationKey, serverOf, UsageError, type ErrorRecord, type EvaluationRef } from '@evals/core'
import type { OldSuite } from '../baseline/comparing'
import { measurePlan } from '../baseline/planned'
import { cacheFolderOf, cacheModeOf, type Config, type RunSettings } from '../config/config'
import { CONFIG_NAMES, isFile, type LocatedProject } from '../config/project'
import { findEvalFiles } from '../discovery/find-files'
import type { Pool } from '../pool/pool'
import { collect, type Collection, type Job } from '../run/collect'
import { Dispatcher } from '../run/dispatcher'
import { openSession, type Session } from '../run/session'
import { findCommit, type Against } from './commit'
import { OldTree } from './old-tree'
import { oldEnvironment, prepare } from './prepare'
import { whyHandicapped, whyNotOld, type Sides } from './stray-reads'

const MAX_NAMED = 3
const HOW_TO_LOAD =
  'If it needs a build, or a file that git ignores, set "oldCode" in the config. Else name another commit, or drop --against.'

/** The commit that `--against` names, checked out and loaded in workers of its own. */
export class OldSide {
  readonly dispatcher: Dispatcher
  #collection: Collection = { jobs: [], skipped: [], errors: [], filtered: false }
  readonly #jobs = new Map<string, Job>()
  #sides: Sides | undefined
  #pool: Pool | undefined
  #tree: OldTree | undefined
  #hasRun = false

  private constructor(
    readonly against: Required<Against>,
    readonly top: string,
    readonly today: Session,
  ) {
    this.dispatcher = new Dispatcher(() => !!today.pool.pacer.whyStopped)
  }

  /** Throws if git lacks the commit. Nothing is checked out yet. */
  static async find(against: Against, today: Session): Promise<OldSide> {
    const { top, commit } = await findCommit(today.pool.project.root, against)
    return new OldSide({ ref: against.ref, commit }, top, today)
  }

  /** Loads the old copies of these eval files, and any that they may have been moved from. Throws if one does not load. */
  async load(files: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    const { pool, config } = this.today
    const { root } = pool.project
    const tree = (this.#tree = new OldTree(this.top))
    await tree.checkOut(this.against.commit)
    const project = oldProject(tree, pool.project)
    // The commit before a project's first evals needs no packages.
    if (!project.configFile && !(existsSync(project.root) && findEvalFiles(project.root, {}).length > 0))
      return
    await prepare(tree, root, config, signal)

    const session = await openSession(project, flagsFor(this.today), {
      signal,
      cache: pool.options.cache,
      beside: pool,
      adaptEnv: (env) => oldEnvironment(tree, env),
    })
    this.#pool = session.pool
    this.#sides = { tree, root, old: session.pool.sources, today: pool.sources }
    if (session.configError) throw this.#didNotLoad([session.configError])
    const paths = findEvalFiles(project.root, session.config).filter(
      (file) => files.has(file) || !isFile(path.join(root, file)),
    )
    this.#collection = await collect(session.pool, session.config, { files: [], cwd: project.root, paths })
    // A file that is gone today may have been deleted for being broken.
    const errors = this.#collection.errors.filter(({ file }) => file === undefined || files.has(file))
    if (errors.length > 0 && !signal.aborted) throw this.#didNotLoad(errors)
    const leak = whyNotOld(this.#sides)
    if (leak) throw new UsageError('OLD_CODE', leak)
    for (const job of this.#collection.jobs) this.#jobs.set(evaluationKey(job.info), job)
  }

  /** Its evaluations and cases. */
  get suite(): OldSuite {
    const { services = [] } = this.today.config.oldCode ?? {}
    return { ...this.against, suite: measurePlan(this.#collection), services: services.map(toServer) }
  }

  /** For trials that are about to run. */
  jobOf(evaluation: EvaluationRef): Job {
    this.#hasRun = true
    return this.#jobs.get(evaluationKey(evaluation)) as Job
  }

  /** Runs the `afterAll` hooks, and gives what makes its results worthless. Its own faults are none of the run's. */
  async finish(): Promise<ErrorRecord[]> {
    await Promise.all(this.#collection.jobs.map((job) => this.dispatcher.close(job)))
    await this.#pool?.settle()
    if (!this.#sides || !this.#hasRun) return []
    const messages = [whyNotOld(this.#sides), await whyHandicapped(this.#sides)].filter(
      (each) => each !== undefined,
    )
    return [
      ...(this.#pool?.strays.filter(({ phase }) => phase === 'runner') ?? []),
      ...messages.map((message) => ({ phase: 'load' as const, message })),
    ]
  }

  close(): void {
    this.#pool?.close()
    this.#tree?.remove()
  }

  #didNotLoad(errors: readonly ErrorRecord[]): UsageError {
    const lines = errors
      .slice(0, MAX_NAMED)
      .map(({ file, message }) => `  ${file ?? 'the project'}: ${message}`)
    return new UsageError(
      'OLD_CODE',
      [`--against: the old code at ${this.against.ref} does not load.`, ...lines, HOW_TO_LOAD].join('\n'),
    )
  }
}

/** The config may give a URL, or a host and port. */
function toServer(text: string): string {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  return url ? serverOf(url) : text
}

function oldProject(tree: OldTree, today: LocatedProject): LocatedProject {
  const root = tree.counterpart(today.root)
  const named = today.configFile ? [tree.counterpart(today.configFile)] : []
  const configFile = [...named, ...CONFIG_NAMES.map((name) => path.join(root, name))].find(isFile)
  return { ...today, root, cwd: root, configFile }
}

/** The old config says how the old code loads and is judged. Whether calls are live is for today's to say. */
function flagsFor({ pool, config }: { pool: Pool; config: Config }): RunSettings {
  const { flags } = pool.options
  const cacheDir = cacheFolderOf(pool.project.root, config)
  // Only a process can have another working folder, and code reads its prompts from there.
  return {
    ...flags,
    ...cacheModeOf(flags, config),
    cacheDir,
    pool: 'forks',
    allowOnly: true,
    passWithNoTests: true,
  }
}
