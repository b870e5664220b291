import type { ComponentChildren, VNode } from 'preact'

export function Section({
  title,
  note,
  tools,
  children,
}: {
  title: string
  note?: string | false
  tools?: ComponentChildren
  children: ComponentChildren
}): VNode {
  return (
    <section>
      <header>
        <h3>
          {title} {note && <span class="chip">{note}</span>}
        </h3>
        {tools}
      </header>
      {children}
    </section>
  )
}

export function Tabs({
  label,
  names,
  chosen,
  choose,
}: {
  label: string
  names: ComponentChildren[]
  chosen: number
  choose: (index: number) => void
}): VNode | null {
  if (names.length < 2) return null
  return (
    <div class="segments small" role="group" aria-label={label}>
      {names.map((name, index) => (
        <button type="button" aria-pressed={index === chosen} onClick={() => choose(index)}>
          {name}
        </button>
      ))}
    </div>
  )
}
