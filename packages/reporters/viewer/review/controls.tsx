import type { ComponentChildren, RefObject, VNode } from 'preact'
import type { Shortcuts } from './use-shortcuts'

const BUTTONS = [
  ['p', 'Pass', 'passed'],
  ['f', 'Fail', 'failed'],
  ['a', 'Approve', 'passed'],
  ['r', 'Reject', 'failed'],
  ['s', 'Skip'],
  ['u', 'Undo'],
  ['g', 'Make a golden'],
] as const

/** A button for each of these keys that is on offer. One with no action is disabled. */
export function Answers({ keys, children }: { keys: Shortcuts; children?: ComponentChildren }): VNode {
  return (
    <div class="answers">
      {BUTTONS.filter(([key]) => key in keys).map(([key, name, tone]) => (
        <button
          type="button"
          class={tone}
          aria-keyshortcuts={key}
          disabled={!keys[key]}
          onClick={keys[key] || undefined}
        >
          {name} <kbd aria-hidden="true">{key.toUpperCase()}</kbd>
        </button>
      ))}
      {children}
    </div>
  )
}

interface NoteFieldProps {
  field: RefObject<HTMLTextAreaElement | null>
  note: string
  setNote: (note: string) => void
}

/** Enter and Escape give the keys back to the page. */
export function NoteField({ field, note, setNote }: NoteFieldProps): VNode {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey))) return
    event.preventDefault()
    event.stopPropagation()
    field.current?.blur()
  }
  return (
    <textarea
      ref={field}
      class="note"
      rows={1}
      aria-label="Note"
      aria-keyshortcuts="n"
      placeholder="Note (N), saved with your answer"
      value={note}
      onInput={({ currentTarget }) => setNote(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  )
}
