/** Hears what a caller reads. None of its methods throws, and it ignores whatever follows the first ending. */
export interface Listener {
  /** Runs the stream's own code as part of the call. */
  within<T>(read: () => T): T
  chunk(value: unknown): void
  end(): void
  fail(error: unknown): void
  cancel(): void
}

type Method = (this: never, ...args: never[]) => unknown

interface Override {
  isOver: boolean
  before: PropertyDescriptor | undefined
}

const overrides = new WeakMap<object, Override>()

/**
 * Listens in on one object by overriding methods on that object alone. The caller keeps the very object that the
 * function gave, with its class and fields, and nothing is read that the caller did not ask for.
 */
export class Tap {
  readonly #undo: (() => void)[] = []
  #reads = 0
  #isRemoved = false
  /** For a source that pushes, and so has no read to wait for. */
  isFlowing?: () => boolean

  constructor(readonly listener: Listener) {}

  /** Whether the caller is waiting for more. */
  get isAwaited(): boolean {
    return this.#reads > 0 || !!this.isFlowing?.()
  }

  /** `replace` gets the method as it was. A frozen object stays as it is, and so reads as unread. */
  override<Args extends unknown[], Result>(
    target: object,
    key: string | symbol,
    replace: (original: (...args: Args) => Result, ...args: Args) => unknown,
  ): void {
    const original = Reflect.get(target, key) as Method | undefined
    if (typeof original !== 'function' || this.#isRemoved) return
    const override = { isOver: false, before: Object.getOwnPropertyDescriptor(target, key) }
    function method(this: unknown, ...args: Args): unknown {
      const call = (...given: Args): Result => Reflect.apply(original as Method, this, given) as Result
      return override.isOver ? call(...args) : replace(call, ...args)
    }
    overrides.set(method, override)
    Reflect.defineProperty(target, key, { value: method, writable: true, configurable: true })
    this.#undo.push(() => {
      override.isOver = true
      restore(target, key)
    })
  }

  /** Gives the caller the outcome of one read, after the listener has had it. */
  read<Result extends { done?: boolean; value?: unknown }>(
    read: () => Result | PromiseLike<Result>,
  ): Promise<Result> {
    const { listener } = this
    const pending = Promise.resolve(listener.within(read))
    this.#reads++
    return pending.then(
      (result) => {
        this.#reads--
        if (result?.done) listener.end()
        else listener.chunk(result?.value)
        return result
      },
      (error: unknown) => {
        this.#reads--
        listener.fail(error)
        throw error
      },
    )
  }

  remove(): void {
    this.#isRemoved = true
    for (const undo of this.#undo.splice(0)) undo()
  }
}

/** Several calls may give the same object, and end in any order. */
function restore(target: object, key: string | symbol): void {
  for (let top; (top = overrides.get(Reflect.get(target, key) as object))?.isOver;) {
    const { before } = top
    if (!Object.hasOwn(target, key)) return
    if (!(before ? Reflect.defineProperty(target, key, before) : Reflect.deleteProperty(target, key))) return
  }
}
