import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { CASE_DEPTH, writeJson } from '../json'
import type { Reporter } from '../reporter'
import { toPageRun } from './page-run'
import type { EmbeddedRun, PageRun } from './source'

/** With `data` the page is whole. Without, it asks the server that sent it. */
export function writePage(data: EmbeddedRun | undefined, write: (text: string) => void): void {
  const [script = '', style = ''] = ['js', 'css'].map((ending) =>
    readFileSync(new URL(`./viewer.${ending}`, import.meta.url), 'utf8'),
  )
  // Whatever a model wrote, the browser itself refuses any other script and any outside request.
  const policy = `default-src 'none'; script-src 'sha256-${hash('sha256', script, 'base64')}'; style-src 'unsafe-inline'; img-src data:; connect-src ${data ? "'none'" : "'self'"}; base-uri 'none'; form-action 'none'`
  write(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>evals</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<div id="app"></div>
<script id="data" type="application/json">`)
  writeJson(data ?? null, CASE_DEPTH, (text) => write(text.replaceAll('<', '\\u003c')))
  write(`</script>\n<script>${script}</script>\n</body>\n</html>\n`)
}

function toEmbedded({ overview, tables }: PageRun): EmbeddedRun {
  return {
    overview,
    tables: tables.map((table) => ({
      entries: table.entries,
      cases: table.entries.flatMap((_, index) => table.read(index) ?? []),
    })),
  }
}

export function htmlReporter(): Reporter {
  return {
    onFinish: (report, context) =>
      writePage(toEmbedded(toPageRun(report, context.compared)), (text) => context.write(text)),
  }
}
