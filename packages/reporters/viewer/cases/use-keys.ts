import { useEffect, useRef } from 'preact/hooks'
import type { RunSource } from '../../src/html/source'
import { adjust, currentRoute, go, selectionOf } from '../route'

const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }

/** j, k and the arrows step through the selected cases, `/` searches, and Escape closes. */
export function useKeys(source: RunSource, evaluation: string): void {
  // Keys may come faster than answers, and each must step on from where the one before led.
  const queue = useRef(Promise.resolve())
  useEffect(() => {
    async function step(by: number): Promise<void> {
      const route = currentRoute()
      const query = { evaluation, ...selectionOf(route) }
      const from = route.case ?? document.querySelector<HTMLElement>('a.row:focus')?.dataset.id
      const { position } = await source.rows({ ...query, offset: 0, limit: 0, locate: from })
      const [next] = (await source.rows({ ...query, offset: position + by, limit: 1 })).rows
      if (!next || currentRoute().evaluation !== evaluation) return
      // Back then closes the case, however many were stepped through.
      const move = route.case ? adjust : go
      move({ case: next.id })
    }
    function inTurn(action: () => void | Promise<void>): void {
      // If the source fails, the list says so.
      queue.current = queue.current.then(action).catch(() => undefined)
    }
    function onKey(event: KeyboardEvent): void {
      const target = event.target as HTMLElement
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
      // In the case view the arrows scroll it.
      const by = event.key.startsWith('Arrow') && target.closest('.case-view') ? undefined : STEPS[event.key]
      if (target.matches('input, select, textarea')) {
        if (event.key !== 'Escape') return
        target.blur()
      } else if (by) inTurn(() => step(by))
      else if (event.key === 'Escape') inTurn(() => adjust({ case: undefined }))
      else if (event.key === '/') document.getElementById('search')?.focus()
      else return
      // This also keeps a browser from emptying the search box while its filter stays.
      event.preventDefault()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [source, evaluation])
}
