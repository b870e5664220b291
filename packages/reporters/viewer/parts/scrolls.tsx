import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'

/** For what may be too wide. Scroll bars are often hidden, so it says when there is more. */
export function Scrolls({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null)
  const [overflows, setOverflows] = useState(false)
  useEffect(() => {
    const element = box.current as HTMLDivElement
    const observer = new ResizeObserver(() => setOverflows(element.scrollWidth > element.clientWidth))
    for (const each of [element, ...element.children]) observer.observe(each)
    return () => observer.disconnect()
  }, [])
  return (
    <>
      {overflows && <p class="soft sideways">Scroll sideways for more →</p>}
      <div ref={box} class="scrolls" role="group" aria-label={label} tabIndex={overflows ? 0 : undefined}>
        {children}
      </div>
    </>
  )
}
