import { useLayoutEffect } from 'preact/hooks'

export type Shortcuts = Record<string, (() => void) | false | undefined>

/** Single keys, which do nothing while a field is being typed in or a key is held down. */
export function useShortcuts(actions: Shortcuts): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { ctrlKey, metaKey, altKey, repeat, key, target } = event
      const action = key.length === 1 && actions[key.toLowerCase()]
      if (!action || ctrlKey || metaKey || altKey || repeat) return
      if ((target as HTMLElement).closest('input, select, textarea, form')) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  })
}
