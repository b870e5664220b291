import { existsSync } from 'node:fs'
import path from 'node:path'
import { claimName, sum, type Report } from '@evals/core'
import type { Reporter } from '../reporter'
import { clip } from '../text/clip'
import { defuseLogCommands, safeLine, safeText } from '../text/safe-text'
import { suitesOf, type TestCase } from './suites'

export function junitReporter(): Reporter {
  return {
    async onFinish(report, context) {
      const xml = await toXml(report, context.root)
      context.write(context.destination === 'file' ? xml : defuseLogCommands(xml))
    },
  }
}

/** The folder that a CI system resolves a file's link against. In a worktree or a submodule, `.git` is a file. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder
  return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder))
}

async function toXml(report: Report, projectRoot: string): Promise<string> {
  const { default: xmlbuilder } = await import('xmlbuilder')
  const repository = repositoryOf(projectRoot) ?? projectRoot
  const suites = suitesOf(report)
  const root = xmlbuilder.create('testsuites', { version: '1.0', encoding: 'UTF-8' })
  root.att({
    name: 'evals',
    ...counts(suites.flatMap(({ tests }) => tests)),
    time: seconds(report.durationMs / 1000),
  })
  for (const { name, file, properties, tests, remarks } of suites) {
    const time = seconds(sum(tests.map((test) => test.seconds ?? 0)))
    const suite = root.ele('testsuite', {
      name: safeLine(name),
      ...counts(tests),
      time,
      timestamp: report.startedAt,
    })
    const list = properties && suite.ele('properties')
    for (const [key, value] of Object.entries(properties ?? {})) {
      if (value !== null) list?.ele('property', { name: key, value })
    }
    const link = file && path.relative(repository, path.resolve(projectRoot, file)).replaceAll(path.sep, '/')
    const taken = new Set<string>()
    for (const { name: testName, seconds: took = 0, outcome, output } of tests) {
      const attributes = {
        classname: safeLine(name),
        name: claimName(safeLine(testName), taken),
        file: safeLine(link),
        time: seconds(took),
      }
      const element = suite.ele('testcase', attributes)
      if (outcome) {
        const type = outcome.type && safeLine(outcome.type)
        const child = element.ele(outcome.tag, { message: safeLine(clip(outcome.message, 500)), type })
        // GitLab shows the text alone.
        const { message, text = '' } = outcome
        child.txt(safeText(text.includes(message) ? text : `${clip(message, 500)}\n\n${text}`.trimEnd()))
      }
      if (output) element.ele('system-out').txt(safeText(output))
    }
    if (remarks) suite.ele('system-out').txt(safeText(remarks))
  }
  return `${root.end({ pretty: true })}\n`
}

function counts(tests: readonly TestCase[]): Record<string, number> {
  const count = (tag: string): number => tests.filter(({ outcome }) => outcome?.tag === tag).length
  return {
    tests: tests.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
  }
}

function seconds(value: number): string {
  return value.toFixed(3)
}
