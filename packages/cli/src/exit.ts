import type { Status } from '@evals/core'

export const EXIT_CODES = { passed: 0, failed: 1, error: 2, interrupted: 130 } satisfies Record<
  Status,
  number
>
const SIGNAL_CODES = { SIGINT: 130, SIGTERM: 143 }

/** `npx` and `npm run` pass on the signal that the terminal has already sent us. */
const ECHO_MS = 100

/** Aborts on the first Ctrl-C or SIGTERM, with the exit code as the reason. A second one exits at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  let firstAt = Infinity
  for (const [name, code] of Object.entries(SIGNAL_CODES)) {
    process.on(name, () => {
      if (performance.now() - firstAt > ECHO_MS) exitNow(code)
      if (controller.signal.aborted) return
      firstAt = performance.now()
      process.stderr.write('\nStopping: waiting for teardowns. Press Ctrl-C again to exit at once.\n')
      controller.abort(code)
    })
  }
  return controller.signal
}

/** `reported` is whether every reporter did its work. */
export function exitCodeOf(status: Status, reported: boolean, signal?: AbortSignal): number {
  if (status === 'interrupted' && signal?.aborted) return signal.reason as number
  return EXIT_CODES[reported ? status : 'error']
}

/** Exits whatever a reporter has left open, once the output has drained. */
export async function exit(code: number): Promise<never> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
  )
  return exitNow(code)
}

function exitNow(code: number): never {
  // Node waits for a thread that is in a blocking native call. Ctrl-C must still work then.
  for (const name of Object.keys(SIGNAL_CODES)) process.removeAllListeners(name)
  process.exit(code)
}
