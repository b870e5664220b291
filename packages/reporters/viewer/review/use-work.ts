import { useRef, useState } from 'preact/hooks'

interface Work {
  /** Ignored while an earlier one is going, so that a hasty key cannot answer for an output that is not yet shown. */
  attempt: (action: () => Promise<void>) => void
  error: string | undefined
}

export function useWork(): Work {
  const isBusy = useRef(false)
  const [error, setError] = useState<string>()
  function attempt(action: () => Promise<void>): void {
    if (isBusy.current) return
    isBusy.current = true
    void action()
      .then(
        () => setError(undefined),
        ({ message }: Error) => setError(message),
      )
      .finally(() => (isBusy.current = false))
  }
  return { attempt, error }
}
