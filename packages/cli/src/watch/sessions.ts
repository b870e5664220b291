import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import type { RunSettings } from '../config/config'
import { findProject, type LocatedProject } from '../config/project'
import { openSession, type Session } from '../run/session'

/** `config` is the file that the user named, if any. */
export type WatchedProject = LocatedProject & { config?: string }

/**
 * Hands out a session per run. Modules cannot be unloaded, so each run gets new workers, which
 * keeps memory flat; and the one for the next save is started and warmed ahead of it.
 */
export class Sessions {
  /** Holds this watch's recordings, unless the project keeps them. */
  readonly #scratch = mkdtempSync(path.join(tmpdir(), 'evals-watch-'))
  #spare: Promise<Session> | undefined

  constructor(
    readonly location: WatchedProject,
    readonly settings: RunSettings,
  ) {}

  /** For a run that replays the calls that did not change. */
  replaying(): Promise<Session> {
    const spare = this.#spare ?? this.#open(this.settings)
    this.#spare = undefined
    return spare
  }

  /** For a run that makes every call again. */
  live(settings: RunSettings): Promise<Session> {
    return this.#open(settings, Date.now())
  }

  /** `evalFile` is the one that is likeliest to run next. */
  prepare(evalFile: string | undefined): void {
    if (this.#spare) return
    this.#spare = this.#open(this.settings, undefined, evalFile).then(async (session) => {
      await session.pool.warmUp(this.#scratch, evalFile)
      return session
    })
    // Whoever takes it gets the error.
    this.#spare.catch(() => {})
  }

  /** It has read a config or an environment that is out of date. */
  discardSpare(): void {
    this.#spare?.then(
      ({ pool }) => pool.close(),
      () => {},
    )
    this.#spare = undefined
  }

  close(): void {
    this.discardSpare()
    rmSync(this.#scratch, { recursive: true, force: true })
  }

  async #open(settings: RunSettings, since?: number, firstFile?: string): Promise<Session> {
    // A config may have been made or deleted since watch started.
    const { configFile } = findProject(this.location)
    return openSession({ ...this.location, configFile }, settings, {
      cache: { since, fallbackFolder: this.#scratch },
      firstFile,
      // A terminated thread never reaps its compiler, which would leave a zombie process per save.
      defaultKind: 'forks',
    })
  }
}
