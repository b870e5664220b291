import { existsSync } from 'node:fs'
import path from 'node:path'
import {
  claimName,
  describeMove,
  evaluationMissing,
  needsEveryAssertion,
  sum,
  type CaseReport,
  type ErrorRecord,
  type EvaluationReport,
  type Problem,
  type Report,
} from '@evals/core'
import xmlbuilder from 'xmlbuilder'
import { caseStatus, failedAssertions, whyUnchecked } from './case-status'
import { choiceRemarks, UNAFFECTED } from './choice'
import type { Reporter } from './reporter'
import { AMOUNTS, caseDetails, errorDetails, errorHeadline } from './table/details'
import { evaluationLabel } from './table/verdict-lines'
import { clip } from './text/clip'
import { safeLine, safeText } from './text/safe-text'
import { createStyle } from './text/style'

interface TestCase {
  name: string
  seconds?: number
  outcome?: { tag: 'failure' | 'error' | 'skipped'; message: string; type?: string; text?: string }
  output?: string
}

interface Suite {
  name: string
  file: string
  properties?: Record<string, number | string | null>
  tests: TestCase[]
}

/** Wide enough that nothing is wrapped: the page that shows it will do that. */
const DETAIL = { ...createStyle({ width: Infinity }), ...AMOUNTS.normal }

const SHOWN_ON_CASES: Problem['code'][] = [
  'errors',
  'assertions',
  'no-result',
  'case-worse',
  'new-case-fails',
]

export function junitReporter(): Reporter {
  return { onFinish: (report, context) => context.write(toXml(report, context.root)) }
}

/** The folder that a CI system resolves a file's link against. In a worktree or a submodule, `.git` is a file. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder
  return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder))
}

function toXml(report: Report, projectRoot: string): string {
  const repository = repositoryOf(projectRoot) ?? projectRoot
  const suites = [...report.evaluations.map(evaluationSuite), ...otherSuites(report)]
  const root = xmlbuilder.create('testsuites', { version: '1.0', encoding: 'UTF-8' })
  root.att({
    name: 'evals',
    ...counts(suites.flatMap(({ tests }) => tests)),
    time: seconds(report.durationMs / 1000),
  })
  for (const { name, file, properties, tests } of suites) {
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
  }
  return `${root.end({ pretty: true })}\n`
}

function evaluationSuite(evaluation: EvaluationReport): Suite {
  const { runs, passed, failed, errored, unchecked, passRate } = evaluation.summary
  const problems = evaluation.problems.filter(({ code }) => !SHOWN_ON_CASES.includes(code))
  const blamed = new Set(evaluation.comparison?.blamed)
  return {
    name: evaluationLabel(evaluation),
    file: evaluation.file,
    properties: { status: evaluation.status, runs, passed, failed, errored, unchecked, passRate },
    tests: [
      ...evaluation.cases.map((testCase) => caseTest(testCase, evaluation, blamed.has(testCase.id))),
      ...evaluation.skipped.map((name) => skippedTest(name)),
      ...evaluation.errors.map(errorTest),
      ...problems.map(problemTest),
    ],
  }
}

function problemTest({ code, message, details = [] }: Problem): TestCase {
  const tag = code === 'unchecked' || code === 'incomplete' ? 'error' : 'failure'
  return { name: `(${code})`, outcome: { tag, message, type: code, text: [message, ...details].join('\n') } }
}

function caseTest(testCase: CaseReport, evaluation: EvaluationReport, isBlamed: boolean): TestCase {
  const { id, name, runs, reruns = [] } = testCase
  const logs = runs.flatMap((result) => result.logs ?? []).map(({ text }) => text)
  const test = {
    name,
    seconds: sum(runs.map((result) => result.totalDurationMs)) / 1000,
    output: clip(logs.join(''), 20_000),
  }
  if (caseStatus(testCase) === 'passed' && !isBlamed) return test

  const text = caseDetails(testCase, DETAIL).slice(1).join('\n')
  const [error] = [...runs, ...reruns].flatMap((result) => result.errors)
  if (error)
    return { ...test, outcome: { tag: 'error', message: errorHeadline(error), type: error.name, text } }
  const reasons = runs
    .flatMap(failedAssertions)
    .map(({ name, reason }) => (reason ? `${name}: ${reason}` : name))
  const unchecked = reasons.length === 0 && runs.map(whyUnchecked).find(Boolean)
  const message = unchecked ? `Unchecked. ${unchecked}` : `Failed ${[...new Set(reasons)].join('; ')}`
  if (isBlamed) {
    const changes = evaluation.comparison?.cases.worse.filter((change) => change.id === id) ?? []
    const worse = changes.map((change) => `${change.check} ${describeMove(change)}`).join('; ')
    return {
      ...test,
      outcome: { tag: 'failure', message: worse ? `Got worse: ${worse}` : message, type: 'regression', text },
    }
  }
  // CI systems fail a build on any <failure>, so one that the verdict allows must not be one.
  const missedThreshold = !evaluation.baseline && evaluation.problems.some(({ code }) => code === 'threshold')
  const allowance = evaluation.baseline ? 'Known failure or noise' : 'Within the threshold'
  return needsEveryAssertion(evaluation) || missedThreshold
    ? { ...test, outcome: { tag: 'failure', message, type: unchecked ? 'unchecked' : 'assertion', text } }
    : { ...test, outcome: { tag: 'skipped', message: `${allowance}. ${message}`, text } }
}

function otherSuites({ errors, skipped, status, gate, changed, sample }: Report): Suite[] {
  const files = [...new Set(errors.map(({ file }) => file))]
  const suites: Suite[] = [
    ...files.map((file) => ({
      name: file ?? '(run)',
      file: file ?? '',
      tests: errors.filter((error) => error.file === file).map(errorTest),
    })),
    ...(gate?.missing ?? []).map((ref) => ({
      name: evaluationLabel(ref),
      file: ref.file,
      tests: [problemTest(evaluationMissing(ref))],
    })),
    ...skipped.map((ref) => ({ name: evaluationLabel(ref), file: ref.file, tests: [skippedTest(ref.name)] })),
    ...(changed?.skipped ?? []).map((ref) => ({
      name: evaluationLabel(ref),
      file: ref.file,
      tests: [skippedTest(ref.name, `Skipped by --changed: ${UNAFFECTED}`)],
    })),
    ...choiceRemarks({ sample }).map((remark) => ({
      name: '(sample)',
      file: '',
      tests: [skippedTest('(the other cases)', remark)],
    })),
  ]
  const interrupted: TestCase = {
    name: '(interrupted)',
    outcome: { tag: 'error', message: 'The run was interrupted.' },
  }
  return status === 'interrupted'
    ? [...suites, { name: '(interrupted)', file: '', tests: [interrupted] }]
    : suites
}

function skippedTest(name: string, message = 'Marked skip'): TestCase {
  return { name, outcome: { tag: 'skipped', message } }
}

function errorTest(error: ErrorRecord): TestCase {
  const text = errorDetails(error, DETAIL).join('\n')
  return {
    name: `(${error.phase})`,
    outcome: { tag: 'error', message: errorHeadline(error), type: error.name, text },
  }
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
