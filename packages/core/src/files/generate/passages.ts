import { statSync } from 'node:fs'
import path from 'node:path'
import glob from 'fast-glob'
import { UsageError } from '../../base/usage-error'
import { readText } from '../disk/read-text'

export interface Passage {
  /** From the project's root, with forward slashes. */
  file: string
  text: string
}

/** In characters. Short enough that a reviewer can check an answer against it. */
const LENGTH = 1500

const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' })

/** At paragraphs, else at sentences, else anywhere. The pieces add up to the text. */
function piecesOf(text: string): string[] {
  return text.split(/(?<=\n[ \t]*\n)/).flatMap((paragraph) => {
    if (paragraph.length <= LENGTH) return paragraph
    // The segmenter is slow on a long text.
    const blocks = paragraph.match(/[^]{1,20000}/gu) ?? []
    return blocks
      .flatMap((block) => Array.from(sentences.segment(block), ({ segment }) => segment))
      .flatMap((sentence) => sentence.match(new RegExp(`[^]{1,${LENGTH}}`, 'gu')) ?? [])
  })
}

export function splitText(text: string): string[] {
  const passages = ['']
  for (const piece of piecesOf(text.replace(/\r\n?/g, '\n'))) {
    const { length } = passages.at(-1) as string
    // A heading belongs with what follows it.
    const isFull = length + piece.length > LENGTH || (/^#{1,6} /.test(piece) && length > LENGTH / 3)
    if (isFull && length > LENGTH / 10) passages.push(piece)
    else passages[passages.length - 1] += piece
  }
  return passages.map((each) => each.trim()).filter((each) => /[\p{L}\p{N}]/u.test(each))
}

/** In an order whose every beginning is spread evenly over the list. */
function spread<T>(items: readonly T[]): T[] {
  const mirrored = (index: number): string => [...index.toString(2)].reverse().join('')
  return items
    .map((item, index) => ({ item, key: mirrored(index) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item)
}

async function filesOf(pattern: string): Promise<string[]> {
  const found = statSync(pattern, { throwIfNoEntry: false })
  if (found?.isFile()) return [path.resolve(pattern)]
  const options = { absolute: true, ignore: ['**/node_modules/**'] }
  const files = await (found
    ? glob('**/*.{md,mdx,markdown,txt,rst,adoc}', { ...options, cwd: pattern })
    : glob(pattern, options))
  if (files.length > 0) return files.map((file) => path.resolve(file))
  throw new UsageError(
    'ENOENT',
    `--from ${pattern} matches no document. Name a file, a folder, or a glob in quotes such as 'docs/**/*.md'.`,
  )
}

function readDocument(file: string, label: string): string {
  if (!/\.(?:pdf|docx?|pptx?|xlsx?|odt|rtf|epub)$/i.test(file)) return readText(file, label)
  throw new UsageError(
    'NOT_TEXT',
    `${label}: only text can be a source. Convert it to Markdown or plain text.`,
  )
}

/** One of each file before a second of any. */
export async function readPassages(
  patterns: readonly string[],
  root: string,
  mask: (text: string) => string,
): Promise<Passage[]> {
  const files = [...new Set((await Promise.all(patterns.map(filesOf))).flat())].sort()
  const ranked = spread(files).flatMap((absolute) => {
    const file = path.relative(root, absolute).split(path.sep).join('/')
    // Before it is split, which could cut a secret in two.
    const texts = splitText(mask(readDocument(absolute, file)))
    return spread(texts).map((text, rank) => ({ file, text, rank }))
  })
  if (ranked.length === 0)
    throw new UsageError(
      'NO_CASES',
      `--from ${patterns.join(' ')} has no text to write cases from. Name other files.`,
    )
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file, text }) => ({ file, text }))
}
