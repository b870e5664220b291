import type { Runtime, Session } from 'node:inspector'
import { types } from 'node:util'

// No reflection shows private fields, or the variables and WeakMaps that a function can see. The engine's own
// inspector does, in this thread and with no port open. It is asked once per class.

export interface HiddenState {
  hasPrivateMembers: boolean
  /** It descends from a class of the engine, of Node or of an addon. */
  isBuiltIn: boolean
  /** The weak collections that its classes can see. Private members are compiled to these. */
  stores: { has(key: object): boolean }[]
}

interface Properties extends Runtime.GetPropertiesReturnType {
  privateProperties?: unknown[]
}

const known = new WeakMap<object, HiddenState>()
const HANDOVER = 'evals-runner.inspected'
const SLOT = `globalThis[Symbol.for('${HANDOVER}')].value`

/** What instances of the class of `instance` hold besides their properties. */
export function hiddenStateOf(instance: object): HiddenState {
  const prototype = Object.getPrototypeOf(instance) as object
  let state = known.get(prototype)
  if (!state) known.set(prototype, (state = inspect(instance)))
  return state
}

/** A function from each class in the chain but `Object`: its constructor, or else a method. */
function classesOf(instance: object): { name: string }[] {
  const link = Object.getPrototypeOf(instance) as object | null
  if (!link || !Object.getPrototypeOf(link)) return []
  const own = ['constructor', ...Reflect.ownKeys(link)]
    .map((key): unknown => Object.getOwnPropertyDescriptor(link, key)?.value)
    .find((value) => typeof value === 'function')
  return [...(own ? [own] : []), ...classesOf(link)]
}

function inspect(instance: object): HiddenState {
  const classes = classesOf(instance)
  const state: HiddenState = { hasPrivateMembers: false, isBuiltIn: false, stores: [] }
  if (classes.length === 0) return state
  const { privateProperties = [], internalProperties = [] } = inspecting(instance, (found) => found)
  state.hasPrivateMembers =
    privateProperties.length > 0 || internalProperties.some(({ name }) => name === '[[PrivateMethods]]')
  for (const each of classes) {
    const scopes = scopesOf(each)
    state.isBuiltIn ||= !scopes || Reflect.get(globalThis, each.name) === each
    state.stores.push(...(scopes ?? []).flatMap(Object.values).filter(isWeakCollection))
  }
  return state
}

/** The variables that a function can see, innermost first and without the globals. A native function has none. */
export function scopesOf(code: object): object[] | undefined {
  return inspecting(code, ({ internalProperties }, session, slot) => {
    const scopes = internalProperties?.find(({ name }) => name === '[[Scopes]]')?.value
    if (!scopes) return undefined
    post(session, 'callFunctionOn', {
      objectId: scopes.objectId,
      functionDeclaration: `function () { ${SLOT} = Array.from(this, (scope) => scope.object) }`,
    })
    const all = slot.value as object[]
    return all.length > 0 ? all.slice(0, -1) : undefined
  })
}

/** Values pass to and from the inspector through a global slot. */
function inspecting<T>(
  value: object,
  read: (found: Properties, session: Session, slot: { value: unknown }) => T,
): T {
  const session = new (process.getBuiltinModule('node:inspector').Session)()
  const slot = { value }
  session.connect()
  Reflect.set(globalThis, Symbol.for(HANDOVER), slot)
  try {
    const { objectId } = post<Runtime.EvaluateReturnType>(session, 'evaluate', { expression: SLOT }).result
    return read(post(session, 'getProperties', { objectId, ownProperties: true }), session, slot)
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(HANDOVER))
    session.disconnect()
  }
}

function isWeakCollection(value: unknown): value is WeakSet<object> {
  return types.isWeakMap(value) || types.isWeakSet(value)
}

/** A session with its own thread is answered before `post` returns. */
function post<Result>(session: Session, method: string, parameters: object): Result {
  const answer: { error?: Error | null; result?: object } = {}
  session.post(`Runtime.${method}`, parameters, (error, result) => Object.assign(answer, { error, result }))
  if (answer.error) throw answer.error
  return answer.result as Result
}
