import { useEffect, useRef, useState } from 'preact/hooks'

/**
 * Loads again when `revision` changes, one request at a time, since a large run takes longer to read than to change.
 * It keeps the last answer meanwhile, so that a live update does not blank the page.
 */
export function useJson<T>(url: string | undefined, revision: unknown): { data?: T; error?: string } {
  const [state, setState] = useState<{ data?: T; text?: string; error?: string }>({})
  const wanted = useRef({ url, revision })
  const queue = useRef(Promise.resolve())
  useEffect(() => {
    const request = (wanted.current = { url, revision })
    const load = async (): Promise<void> => {
      if (!url || wanted.current !== request) return
      const response = await fetch(url).catch(() => undefined)
      const text = await response?.text().catch(() => undefined)
      if (wanted.current.url !== url) return
      if (!response?.ok || text === undefined)
        return setState({ error: text ?? 'The viewer has stopped. Start it again with: npx evals view' })
      setState((old) => (old.text === text ? old : { text, data: JSON.parse(text) as T }))
    }
    queue.current = queue.current.then(load, load)
  }, [url, revision])
  return state
}
