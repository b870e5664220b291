import { dataset, runEvaluation, toReport } from '@evals/core'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { renderMarkdown } from '../src'

async function markdownOf(text: string, copies = 1, cases = 1) {
  const evaluation = await runEvaluation(`x${text}`, {
    dataset: dataset('d', {
      cases: Array.from({ length: cases }, (_, index) => ({ name: index + text, input: text })),
    }),
    task: (input) => input,
    evaluators: [() => ({ [`a${text}`]: { value: false, reason: text }, [`s${text}`]: 1 })],
  })
  const run = { id: '', startedAt: '', filtered: false, durationMs: 1, interrupted: false, skipped: [] }
  const errors = [{ phase: 'load' as const, file: text, message: text }]
  return renderMarkdown(toReport({ ...run, errors, evaluations: Array(copies).fill(evaluation) }))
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
      expect(html.match(/<td>/g)).toHaveLength(4)
    }),
    { seed: 1, numRuns: 200 },
  )
})

test('a huge report fits a GitHub comment, and keeps its verdict', async () => {
  const markdown = await markdownOf('漢字 '.repeat(2000), 60, 12)
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536)
  expect(markdown).toMatch(/^## ❌[^]*did not fit/)
})
