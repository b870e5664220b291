import { dataset, runEvaluation, toReport } from '@evals/core'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { renderMarkdown } from '../src'

async function markdownOf(text: string, copies = 2, cases = 1) {
  const evaluation = await runEvaluation(`x${text}`, {
    dataset: dataset('d', {
      cases: Array.from({ length: cases }, (_, index) => ({ name: index + text, input: text })),
    }),
    task: (input) => input,
    evaluators: [() => ({ [`a${text}`]: { value: false, reason: text }, [`s${text}`]: 1 })],
  })
  const analyses = [
    { type: 'scalar', title: text, value: 1, unit: text, description: text },
    { type: 'table', title: '', columns: ['', text], rows: [[text, 1]] },
    { type: 'confusion_matrix', title: text, classLabels: [text], matrix: [[1]] },
  ]
  const evaluations = Array.from({ length: copies }, (_, index) => ({
    ...evaluation,
    analyses,
    variant: { of: text, name: index + text },
  }))
  const run = { id: '', startedAt: '', filtered: false, durationMs: 1, interrupted: false, skipped: [] }
  const errors = [{ phase: 'load' as const, file: text, message: text }]
  return renderMarkdown(toReport({ ...run, errors, evaluations }))
}

test("users' text appears only as code, whatever markup it holds", async () => {
  const markup = fc.constantFrom(
    '`',
    '```',
    '|',
    '\\|',
    '\\',
    '\n',
    '\n\n',
    ' ',
    '<img src=EVIL>',
    '</details>EVIL',
    '[EVIL](x)',
    '@EVIL',
    '# EVIL',
    '~~~',
  )
  const parser = new MarkdownIt({ html: true, linkify: true })
  await fc.assert(
    fc.asyncProperty(fc.array(markup, { maxLength: 8 }), async (parts) => {
      const html = parser.render(await markdownOf(`${parts.join('')}EVIL`))
      expect(html.replace(/<code[^>]*>[^<]*<\/code>/g, '')).not.toContain('EVIL')
      const cells = html.split('<table>').map((table) => table.match(/<td/g)?.length)
      // The overview, the variants, and two analyses of each.
      expect(cells.slice(1)).toEqual([8, 12, 2, 2, 2, 2])
    }),
    { seed: 1, numRuns: 80 },
  )
})

test('a huge report fits a GitHub comment, and keeps its verdict', async () => {
  const markdown = await markdownOf('漢字 '.repeat(2000), 60, 12)
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536)
  expect(markdown).toMatch(/^## ❌[^]*did not fit/)
})

test('it has the variants and the analyses that the terminal has', async () => {
  const markdown = await markdownOf('cat')
  expect(markdown).toContain('### Variants of `cat`, each against `0cat`')
  expect(markdown).toContain('| `Pass rate` | 0.0% | 0.0%<br>+0.0 points<br>within noise |')
  expect(markdown).toContain('- `cat`: `1 cat` `cat`')
  expect(markdown).toContain('| `Expected \\ Predicted` | `cat` |\n|---|--:|\n| `cat` | 1 |')
})
