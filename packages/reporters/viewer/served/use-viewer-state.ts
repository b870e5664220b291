import { useEffect, useState } from 'preact/hooks'
import type { ViewerState } from '../../src/html/served'
import { ask } from './ask'

const POLL_MS = 500

interface Polled {
  state?: ViewerState
  /** The run that `state` was asked about. */
  about?: string
  error?: string
  /** How often the server has come back. What failed meanwhile is then asked again. */
  reconnections: number
}

/** Asks the server what has changed, for as long as the page is in view. `restMs` may lengthen a pause. */
export function useViewerState(
  run: string | undefined,
  against: string | undefined,
  restMs: () => number,
): Polled {
  const [polled, setPolled] = useState<Polled>({ reconnections: 0 })
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let isOver = false
    function update(change: (last: Polled) => Polled): void {
      const unlessSame = (last: Polled, next = change(last)): Polled =>
        JSON.stringify(last) === JSON.stringify(next) ? last : next
      if (!isOver) setPolled(unlessSame)
    }
    async function poll(): Promise<void> {
      try {
        const state = await ask<ViewerState>('state', { run, against })
        update(({ error, reconnections }) => ({
          state,
          about: run,
          reconnections: reconnections + Number(!!error),
        }))
      } catch (error) {
        update((last) => ({ ...last, error: (error as Error).message }))
      }
      pause()
    }
    function pause(): void {
      if (!isOver)
        timer = setTimeout(() => (document.hidden ? pause() : void poll()), Math.max(POLL_MS, restMs()))
    }
    void poll()
    return () => {
      isOver = true
      clearTimeout(timer)
    }
  }, [run, against])
  return polled
}
