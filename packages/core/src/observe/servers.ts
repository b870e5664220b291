import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { ListenOptions, Server } from 'node:net'
import { currentStep, type Step } from './step'
import { LOOPBACK } from './wire/usage'

// A task may only call an app that runs elsewhere. Then `--against` cannot swap in the old code, and must know.

const WILL_LISTEN = 'tracing:net.server.listen:asyncStart'
const LISTENING = 'tracing:net.server.listen:asyncEnd'
const OTLP = /\/v1\/(?:traces|logs|metrics)$/
const THIS_MACHINE = 'localhost'

/** By task, the servers that it sent a request to, and those that it started itself. */
const ofTask = new WeakMap<Step, Record<'called' | 'started', Set<string>>>()

/** This thread's servers that left their port to the system. The other side may get it later, but never shares it. */
const onFreePorts = new Set<string>()
const wantsFreePort = new WeakSet<Server>()

/** Its host and port, with one name for this machine. */
export function serverOf({ hostname, port }: URL): string {
  return (LOOPBACK.test(hostname) ? THIS_MACHINE : hostname) + (port && `:${port}`)
}

export function isOnThisMachine(server: string): boolean {
  return server.split(':')[0] === THIS_MACHINE
}

function note(step: Step | undefined, how: 'called' | 'started', server: string): void {
  if (step?.options.phase !== 'task') return
  const servers = ofTask.get(step) ?? { called: new Set(), started: new Set() }
  servers[how].add(server)
  ofTask.set(step, servers)
}

export function noteRequest(step: Step | undefined, url: URL): void {
  const server = serverOf(url)
  if (!OTLP.test(url.pathname) && !onFreePorts.has(server)) note(step, 'called', server)
}

function onWillListen(message: unknown): void {
  const { server, options } = message as { server: Server; options: ListenOptions }
  if (Number(options.port)) wantsFreePort.delete(server)
  else wantsFreePort.add(server)
}

function onListening(message: unknown): void {
  const { server } = message as { server: Server }
  const address = server.address()
  if (!address || typeof address !== 'object') return
  const name = `${THIS_MACHINE}:${address.port}`
  note(currentStep(), 'started', name)
  if (!wantsFreePort.has(server)) return
  onFreePorts.add(name)
  server.once('close', () => onFreePorts.delete(name))
}

/** Gives the function that stops it. */
export function watchServers(): () => void {
  subscribe(WILL_LISTEN, onWillListen)
  subscribe(LISTENING, onListening)
  return () => {
    unsubscribe(WILL_LISTEN, onWillListen)
    unsubscribe(LISTENING, onListening)
  }
}

/** The servers that a task called, and that may run the app. */
export function serversOf(step: Step): string[] | undefined {
  const { called, started } = ofTask.get(step) ?? {}
  if (!called) return undefined
  const models = new Set(
    step.modelCalls?.map(({ url }) => (URL.canParse(url) ? serverOf(new URL(url)) : url)),
  )
  // An agent whose model calls we see is here, and other machines are its tools. This one may still serve the working tree.
  const mayRunApp = (server: string): boolean => models.size === 0 || isOnThisMachine(server)
  const servers = [...called].filter((each) => !models.has(each) && !started?.has(each) && mayRunApp(each))
  return servers.length > 0 ? servers : undefined
}
