import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'

interface TableProps {
  label: string
  /** `undefined` leaves a corner empty. */
  headers: (string | undefined)[]
  class?: string
  /** Its rows. */
  children: ComponentChildren
}

/** It may be too wide. Scroll bars are often hidden, so it says when there is more. */
export function Table({ label, headers, class: kind, children }: TableProps): VNode {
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
        <table class={kind}>
          <thead>
            <tr>{headers.map((name) => (name === undefined ? <td /> : <th scope="col">{name}</th>))}</tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </div>
    </>
  )
}
