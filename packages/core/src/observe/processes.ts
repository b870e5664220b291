import childProcess, { type ChildProcess } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { syncBuiltinESMExports } from 'node:module'
import path from 'node:path'
import type { Worker } from 'node:worker_threads'
import { callSites, COMPILER_FILE } from '../base/stack'
import { currentStep, type Step } from './step'
import { Patches } from './transports/patches'

// What another process or thread sends is out of our sight. So we note that there is one, and do not count it as nothing.

export interface StartedProcess {
  startedBy: Step
  describe(): string
  isAlive(): boolean
}

const FRAMES = 12
const ofStep = new WeakMap<Step, StartedProcess>()

function note(describe: () => string, isAlive: () => boolean): void {
  const step = currentStep()
  // The compiler starts its own, whenever code is imported.
  if (!step || callSites(note, FRAMES).some((site) => COMPILER_FILE.test(site.getFileName() ?? ''))) return
  const started = { startedBy: step, describe, isAlive }
  ofStep.set(step, started)
  if (step.options.phase !== 'evaluator') step.options.context.processes.add(started)
}

const describeProgram = (command: unknown): string =>
  `the program "${path.basename(String(command).trim().split(' ')[0] ?? '')}"`

function onProcess(message: unknown): void {
  const { process: child } = message as { process: ChildProcess }
  note(
    () => describeProgram(child.spawnfile),
    () => child.exitCode === null && child.signalCode === null,
  )
}

function onWorker(message: unknown): void {
  const { worker } = message as { worker: Worker }
  note(
    () => 'a worker thread',
    () => worker.threadId > 0,
  )
}

/** Gives the function that stops it. */
export function watchProcesses(): () => void {
  const patches = new Patches()
  subscribe('child_process', onProcess)
  subscribe('worker_threads', onWorker)
  // These publish nothing.
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    patches.wrap(childProcess, name, (self, args, original) => {
      note(
        () => describeProgram(args[0]),
        () => false,
      )
      return original.apply(self, args)
    })
  }
  syncBuiltinESMExports()
  return () => {
    unsubscribe('child_process', onProcess)
    unsubscribe('worker_threads', onWorker)
    patches.remove()
    syncBuiltinESMExports()
  }
}

/** Completes "The task …", if it started a process, or could use one that its file, its hooks or an earlier trial left running. */
export function processesOf(step: Step): string | undefined {
  const { processes } = step.options.context
  if (processes.size === 0 && !ofStep.has(step)) return undefined
  for (const each of processes) if (!each.isAlive()) processes.delete(each)
  const own = ofStep.get(step)
  if (own) return `started ${own.describe()}, whose calls cannot be seen`
  const shared = [...processes].find(({ startedBy }) => startedBy.finished)
  return shared && `may have used ${shared.describe()}, whose calls cannot be seen`
}
