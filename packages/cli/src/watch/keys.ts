import { emitKeypressEvents, type Key } from 'node:readline'
import { safeLine } from '@evals/reporters'

export const HELP = `
  a      run everything, with live calls, and clear the filters
  r      run the current selection again, with live calls
  f      run only the cases that failed
  p      filter by file name
  t      filter by evaluation or case name
  u      record the current selection as the baseline
  h      show this help
  q      quit
`

/** A line that is being typed. */
interface Prompt {
  text: string
  done(text: string | undefined): void
}

/** Single keys from stdin, and now and then a line of text. A closed stdin just sends none. */
export class Keyboard {
  #line: Prompt | undefined

  constructor(onKey: (key: string) => void) {
    const { stdin } = process
    emitKeypressEvents(stdin)
    if (stdin.isTTY) stdin.setRawMode(true)
    stdin.on('error', () => {})
    stdin.on('keypress', (text: string | undefined, key: Key) => {
      // In raw mode the terminal no longer does this for us.
      if (key.ctrl && key.name === 'c') process.emit('SIGINT')
      else if (this.#line) this.#type(this.#line, text, key)
      else if (!key.ctrl && key.name) onKey(key.name)
    })
  }

  /** `undefined` if the user presses Escape. */
  ask(question: string): Promise<string | undefined> {
    process.stdout.write(`\n${question} `)
    return new Promise((done) => (this.#line = { text: '', done }))
  }

  close(): void {
    if (process.stdin.isTTY) process.stdin.setRawMode(false)
    process.stdin.pause()
  }

  #type(line: Prompt, text: string | undefined, { name, ctrl }: Key): void {
    if (name === 'return' || name === 'enter' || name === 'escape') {
      this.#line = undefined
      process.stdout.write('\n')
      line.done(name === 'escape' ? undefined : line.text.trim())
    } else if (name === 'backspace') {
      if (line.text) process.stdout.write('\b \b')
      line.text = [...line.text].slice(0, -1).join('')
    } else if (text && !ctrl) {
      line.text += text
      process.stdout.write(safeLine(text))
    }
  }
}
