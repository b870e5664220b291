import { readFileSync } from 'node:fs'
import path from 'node:path'
import MarkdownIt from 'markdown-it'
import { REPOSITORY } from './project'

export type Step =
  | { kind: 'file'; name: string; text: string }
  | { kind: 'edit'; name: string; before: string; after: string }
  | { kind: 'commands'; script: string; shown?: string; exitCode: number }

/**
 * What a page tells its reader to do, from its code blocks:
 *
 * - `sh` has commands. A `text` block after it has their output, in which a line of `…` stands for any lines.
 *   They must exit with 0, unless the next paragraph says "exit code is N".
 * - `diff` is an edit, and any other language a file. The paragraph before it names the file last.
 */
export function stepsOf(page: string): Step[] {
  const tokens = new MarkdownIt()
    .parse(readFileSync(path.join(REPOSITORY, page), 'utf8'), {})
    .filter(({ type }) => type === 'fence' || type === 'inline')

  return tokens.flatMap(({ type, info, content }, index): Step | Step[] => {
    if (type !== 'fence') return []
    if (info === 'text') {
      if (tokens[index - 1].info !== 'sh') throw new Error(`${page}: no command gives this:\n${content}`)
      return []
    }
    if (info === 'sh') {
      const shown = tokens[index + 1]?.info === 'text' ? tokens[index + 1].content : undefined
      const [, exitCode = 0] = /exit code is (\d)/.exec(tokens[index + (shown ? 2 : 1)]?.content ?? '') ?? []
      return { kind: 'commands', script: content, shown, exitCode: Number(exitCode) }
    }
    const name = tokens[index - 1].children?.findLast(({ type }) => type === 'code_inline')?.content
    if (!name) throw new Error(`${page}: no file is named for this:\n${content}`)
    if (info !== 'diff') return { kind: 'file', name, text: content }
    const without = (sign: string) =>
      content.replace(new RegExp(`^[${sign}].*\n`, 'gm'), '').replace(/^./gm, '')
    return { kind: 'edit', name, before: without('+'), after: without('-') }
  })
}
