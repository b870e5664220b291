import type { ComponentChildren, RefObject, VNode } from 'preact'

interface KeyButtonProps {
  shortcut: string
  action: (() => void) | false | undefined
  tone?: string
  children: ComponentChildren
}

export function KeyButton({ shortcut, action, tone, children }: KeyButtonProps): VNode {
  return (
    <button
      type="button"
      class={tone}
      aria-keyshortcuts={shortcut}
      disabled={!action}
      onClick={action || undefined}
    >
      {children} <kbd aria-hidden="true">{shortcut}</kbd>
    </button>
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

export function Failure({ message }: { message: string | undefined }): VNode {
  return (
    <p class="notice error" role="alert">
      {message}
    </p>
  )
}
