import { closeSync, openSync, readSync } from 'node:fs'

const HEAD_BYTES = 256

/** How the output of a built-in reporter begins, and a baseline. */
export const SIGNATURES: Record<string, RegExp> = {
  json: /^\{\s*"formatVersion":\s*\d+,\s*"status"/,
  diff: /^\{\s*"formatVersion":\s*\d+,\s*"verdict"/,
  baseline: /^\{\s*"formatVersion":\s*\d+,\s*"evaluations"/,
  markdown: /^#+ (?:✅|❌|⚠️|➖) (?:Evals|Two runs compared)/,
  junit: /^<\?xml[^>]*>\s*<testsuites/,
  csv: /^\ufefffile,evaluation,case,run,rerun,status,/,
  html: /^<!doctype html>/i,
}

/** Which of them a file is, by its looks. */
export function formatOf(file: string): string | undefined {
  const [head, descriptor] = [Buffer.alloc(HEAD_BYTES), openSync(file, 'r')]
  readSync(descriptor, head)
  closeSync(descriptor)
  return Object.keys(SIGNATURES).find((name) => SIGNATURES[name]?.test(head.toString()))
}
