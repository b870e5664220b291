import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { Server } from 'node:net'
import { currentStep, type Step } from './step'
import { LOOPBACK } from './wire/usage'

// A task may only call an app that runs elsewhere. Then `--against` cannot swap in the old code, and must know.

const LISTENING = 'tracing:net.server.listen:asyncEnd'
const OTLP = /\/v1\/(?:traces|logs|metrics)$/
const THIS_MACHINE = 'localhost'

/** By task, the servers that it sent a request to, and those that it started itself. */
const ofTask = new WeakMap<Step, Record<'called' | 'started', Set<string>>>()

/** Its host and port, with one name for this machine. */
export function serverOf({ hostname, port }: URL): string {
  return (LOOPBACK.test(hostname) ? THIS_MACHINE : hostname) + (port && `:${port}`)
}

function note(step: Step | undefined, how: 'called' | 'started', server: string): void {
  if (step?.options.phase !== 'task') return
  const servers = ofTask.get(step) ?? { called: new Set(), started: new Set() }
  servers[how].add(server)
  ofTask.set(step, servers)
}

export function noteRequest(step: Step | undefined, url: URL): void {
  if (!OTLP.test(url.pathname)) note(step, 'called', serverOf(url))
}

function onListening(message: unknown): void {
  const address = (message as { server: Server }).server.address()
  if (address && typeof address === 'object')
    note(currentStep(), 'started', `${THIS_MACHINE}:${address.port}`)
}

/** Gives the function that stops it. */
export function watchServers(): () => void {
  subscribe(LISTENING, onListening)
  return () => void unsubscribe(LISTENING, onListening)
}

/** The servers that a task called, and that may run the app. */
export function serversOf(step: Step): string[] | undefined {
  const { called, started } = ofTask.get(step) ?? {}
  if (!called) return undefined
  const models = new Set(step.modelCalls?.map(({ url }) => serverOf(new URL(url))))
  // An agent whose model calls we see is here, and other machines are its tools. This one may still serve the working tree.
  const mayRunApp = (server: string): boolean => models.size === 0 || server.split(':')[0] === THIS_MACHINE
  const servers = [...called].filter((each) => !models.has(each) && !started?.has(each) && mayRunApp(each))
  return servers.length > 0 ? servers : undefined
}
