import {
  describeMove,
  sum,
  type CaseReport,
  type ErrorRecord,
  type EvaluationRef,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import {
  accountOf,
  errorHeadline,
  evaluationLabel,
  failedAssertions,
  movesByCase,
  statementLines,
  trialsOf,
  UNAFFECTED,
  whyUnchecked,
  type Account,
  type CaseAccount,
  type Cause,
  type EvaluationAccount,
  type Move,
} from '../account'
import { AMOUNTS, caseDetails, errorDetails } from '../table/details'
import { clip } from '../text/clip'
import { createStyle } from '../text/style'

// The account as suites and tests, which are red exactly when the verdict is.

export interface TestCase {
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
  /** What was left out, and the notes. */
  remarks?: string
}

/** Wide enough that nothing is wrapped: the page that shows it will do that. */
const DETAIL = { ...createStyle({ width: Infinity }), ...AMOUNTS.normal }
const MAX_NAMED = 1000

/** Each case of these fails its own test. Any other cause gets a test of its own. */
const SHOWN_ON_CASES: Cause['kind'][] = ['errors', 'assertions', 'no-result', 'case-worse', 'new-case-fails']
const ERRORS: Cause['kind'][] = ['unchecked', 'incomplete', 'interrupted', 'pairwise-failed']

export function suitesOf(report: Report): Suite[] {
  const account = accountOf(report)
  return [
    ...account.evaluations.map((each, index) =>
      evaluationSuite(report.evaluations[index] as EvaluationReport, each, account),
    ),
    ...causeSuites(account),
    ...skippedSuites(report, account),
  ]
}

function evaluationSuite(report: EvaluationReport, account: EvaluationAccount, run: Account): Suite {
  const { runs, passed, failed, errored, unchecked, passRate } = report.summary
  const { label, file, verdict, causes, leftOut, notes } = account
  const moves = movesByCase(report.comparison)
  const cases = account.cases.map((each, index) => {
    const testCase = report.cases[index]
    if (!testCase) return skippedTest(each.name)
    const logs = testCase.runs.flatMap((result) => result.logs ?? []).map(({ text }) => text)
    const own = each.causes.flatMap((at) => causes[at] ?? [])
    return {
      name: each.name,
      seconds: sum(testCase.runs.map((result) => result.totalDurationMs)) / 1000,
      output: clip(logs.join(''), 20_000),
      outcome: report.onlyCompared
        ? undefined
        : outcomeOf(testCase, each, own, { moves: moves.get(each.id), hasBaseline: !!report.baseline }),
    }
  })
  const isOnCases = ({ kind, cases }: Cause): boolean => SHOWN_ON_CASES.includes(kind) && cases.length > 0
  return {
    name: label,
    file,
    properties: { status: verdict, runs, passed, failed, errored, unchecked, passRate },
    tests: [...cases, ...causes.filter((cause) => !isOnCases(cause)).map(causeTest)],
    remarks: [
      ...[...leftOut, ...notes].flatMap((note) => statementLines(note)),
      ...[...run.leftOut, ...run.notes].map((note) => statementLines(note)[0]),
    ].join('\n'),
  }
}

function outcomeOf(
  testCase: CaseReport,
  { state, marks }: CaseAccount,
  causes: readonly Cause[],
  { moves = [], hasBaseline }: { moves: Move[] | undefined; hasBaseline: boolean },
): TestCase['outcome'] {
  const isRegression = marks.includes('regressed') || causes.some(({ kind }) => kind === 'new-case-fails')
  if ((state === 'passed' || state === 'scored') && !isRegression) return undefined

  const sentences = causes.map(({ sentence }) => sentence)
  const text = [...caseDetails(testCase, DETAIL).slice(1), '', ...sentences].join('\n').trimEnd()
  const [error] = trialsOf(testCase).flatMap((result) => result.errors)
  if (error) return { tag: 'error', message: errorHeadline(error), type: error.name, text }
  const reasons = testCase.runs.flatMap(failedAssertions).map(({ text }) => text)
  const unchecked = reasons.length === 0 && testCase.runs.map(whyUnchecked).find(Boolean)
  const message = unchecked ? `Unchecked. ${unchecked}` : `Failed ${[...new Set(reasons)].join('; ')}`
  if (isRegression) {
    const falls = moves.flatMap((move) => (move.isWorse ? `${move.check} ${describeMove(move)}` : []))
    const worse = falls.length > 0 || (!unchecked && reasons.length === 0)
    const how = falls.join('; ') || 'see the details'
    return { tag: 'failure', message: worse ? `Got worse: ${how}` : message, type: 'regression', text }
  }
  if (causes.some(({ kind }) => kind !== 'pairwise-failed') && !marks.includes('known-failure'))
    return { tag: 'failure', message, type: unchecked ? 'unchecked' : 'assertion', text }
  // CI systems fail a build on any <failure>, so one that the verdict allows must not be one.
  const allowance = hasBaseline ? 'Known failure or noise' : 'Within the threshold'
  return { tag: 'skipped', message: `${allowance}. ${message}`, text }
}

function causeTest(cause: Cause): TestCase {
  const { kind, sentence, error } = cause
  if (error) return errorTest(error, kind === 'run-error' ? [] : ['', sentence])
  const text = statementLines(cause, MAX_NAMED).join('\n')
  return {
    name: `(${kind})`,
    outcome: { tag: ERRORS.includes(kind) ? 'error' : 'failure', message: sentence, type: kind, text },
  }
}

function errorTest(error: ErrorRecord, more: readonly string[]): TestCase {
  const text = [...errorDetails(error, DETAIL), ...more].join('\n')
  return {
    name: `(${error.phase})`,
    outcome: { tag: 'error', message: errorHeadline(error), type: error.name, text },
  }
}

/** The run's own causes, under the file or evaluation that each is about. */
function causeSuites({ causes }: Account): Suite[] {
  const suites = new Map<string, Suite>()
  for (const cause of causes) {
    const { about, error, kind } = cause
    const name = about ? evaluationLabel(about) : error ? (error.file ?? '(run)') : `(${kind})`
    const suite = suites.get(name) ?? { name, file: (about ?? error)?.file ?? '', tests: [] }
    suite.tests.push(causeTest(cause))
    suites.set(name, suite)
  }
  return [...suites.values()]
}

function skippedSuites({ skipped, changed }: Report, { leftOut }: Account): Suite[] {
  const suite = (ref: EvaluationRef, message?: string): Suite => ({
    name: evaluationLabel(ref),
    file: ref.file,
    tests: [skippedTest(ref.name, message)],
  })
  return [
    ...skipped.map((ref) => suite(ref)),
    ...(changed?.skipped ?? []).map((ref) => suite(ref, `Skipped by --changed: ${UNAFFECTED}`)),
    ...leftOut
      .filter(({ kind }) => kind === 'sample')
      .map(({ sentence }) => ({
        name: '(sample)',
        file: '',
        tests: [skippedTest('(the other cases)', sentence)],
      })),
  ]
}

function skippedTest(name: string, message = 'Marked skip'): TestCase {
  return { name, outcome: { tag: 'skipped', message } }
}
