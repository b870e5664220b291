import type { VNode } from 'preact'
import { useState } from 'preact/hooks'

const KEY = 'evals-theme'

/** A sandboxed page, as some CI systems serve reports, has no storage. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage)
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY)
    if (theme) document.documentElement.dataset.theme = theme
  })
}

export function ThemeSwitch(): VNode {
  const { dataset } = document.documentElement
  const [isDark, setDark] = useState(() =>
    dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches,
  )
  function toggle(): void {
    const theme = (dataset.theme = isDark ? 'light' : 'dark')
    withStorage((storage) => storage.setItem(KEY, theme))
    setDark(!isDark)
    dispatchEvent(new Event('themechange'))
  }
  return (
    <button type="button" onClick={toggle}>
      {isDark ? 'Light' : 'Dark'}
    </button>
  )
}
