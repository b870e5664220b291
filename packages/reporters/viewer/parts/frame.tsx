import type { ComponentChildren, VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { linkInRun } from '../route'
import { ThemeSwitch } from './theme'

export function Frame({
  breadcrumbs,
  tools,
  children,
}: {
  breadcrumbs?: ComponentChildren
  tools?: ComponentChildren
  children: ComponentChildren
}): VNode {
  return (
    <>
      <header class="top">
        <nav aria-label="Where you are">
          <a class="brand" href={linkInRun({})}>
            evals
          </a>
          {breadcrumbs}
        </nav>
        {tools}
        <ThemeSwitch />
      </header>
      {children}
    </>
  )
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = title), [title])
}
