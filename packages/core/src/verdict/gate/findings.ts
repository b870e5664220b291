import { mean } from '../../base/statistics/basics'
import { addTo } from '../../base/values/records'
import { groupDigits, percent, plural } from '../../base/wording'
import type {
  CaseChange,
  CaseRef,
  CheckComparison,
  CheckKind,
  Detectable,
  MissingEvaluation,
} from '../../model/records/comparison'
import type { Problem } from '../../model/records/report'
import type { MeasuredCase } from './measurements'
import type { Lapse, PairedSeries } from './review'
import type { Suspect } from './suspect'

// The rules that fired, in plain words.

const MAX_LISTED = 10

export function caseRef({ id, name }: MeasuredCase): CaseRef {
  return { id, name: name ?? id }
}

export function describeLevel(value: number, kind: CheckKind): string {
  return kind === 'assertion'
    ? percent(value)
    : groupDigits(Math.abs(value) >= 1000 ? value.toFixed(0) : value.toPrecision(3))
}

/** Such as `-4.3 points (95% interval -7.1 to -1.5)`. */
export function describeDifference({ before, after, interval, kind }: CheckComparison): string {
  const signed = (value: number): string =>
    `${value > 0 ? '+' : ''}${kind === 'assertion' ? (value * 100).toFixed(1) : describeLevel(value, kind)}`
  const spread = interval ? ` (95% interval ${signed(interval[0])} to ${signed(interval[1])})` : ''
  return `${signed(after - before)}${kind === 'assertion' ? ' points' : ''}${spread}`
}

export function describeMove({
  before,
  after,
  kind,
}: Pick<CheckComparison, 'before' | 'after' | 'kind'>): string {
  return `${describeLevel(before, kind)} → ${describeLevel(after, kind)}`
}

export function describeCheck(check: CheckComparison): string {
  return `${check.name} ${describeMove(check)}, ${describeDifference(check)}`
}

export function describePValue(pValue: number): string {
  return pValue < 0.0001 ? 'p < 0.0001' : `p = ${Number(pValue.toPrecision(2))}`
}

export function listed<T>(items: readonly T[], describe: (item: T) => string): string[] {
  const lines = items.slice(0, MAX_LISTED).map(describe)
  return items.length > MAX_LISTED
    ? [...lines, `… and ${groupDigits(items.length - MAX_LISTED)} more`]
    : lines
}

export function idsOf(items: readonly { testCase: MeasuredCase }[]): string[] {
  return [...new Set(items.map(({ testCase }) => testCase.id))]
}

function describeChange(change: CaseChange): string {
  return `${change.name}${change.edited ? ' (edited)' : ''}: ${describeMove(change)}`
}

function evidence(suspect: Suspect): string {
  return suspect.state === 'confirmed' ? `confirmed by ${suspect.evidence}` : 'unconfirmed'
}

export function casesGotWorse(
  check: CheckComparison,
  cases: readonly { change: CaseChange; suspect: Suspect }[],
): Problem {
  return {
    code: 'case-worse',
    message: `${plural(cases.length, 'case')} got worse. Over all cases: ${describeCheck(check)}.`,
    details: listed(cases, ({ change, suspect }) => `${describeChange(change)}, ${evidence(suspect)}`),
    cases: cases.map(({ change }) => change.id),
    check: check.name,
    accept: 'update',
  }
}

export function averageFell(check: CheckComparison, worse: readonly CaseChange[], better: number): Problem {
  const { old } = check
  const versusOld = old
    ? ` The old code, run now, gives ${describeLevel(old.mean, check.kind)} (${describePValue(old.pValue)}).`
    : ''
  const tally = `${plural(worse.length, 'case')} worse, ${groupDigits(better)} better`
  return {
    code: 'average-fell',
    message: `A check got worse on average: ${describeCheck(check)}. On these cases that is more than noise: ${tally}, ${describePValue(check.pValue)}.${versusOld}`,
    details: listed(worse, (change) => `${describeChange(change)}${change.confirmed ? ', confirmed' : ''}`),
    cases: worse.map(({ id }) => id),
    check: check.name,
    accept: 'update',
  }
}

export function checkCollapsed(
  check: CheckComparison,
  cases: readonly { change: CaseChange; suspect: Suspect }[],
): Problem {
  return {
    ...casesGotWorse(check, cases),
    code: 'average-fell',
    message: `A check got worse on average: ${describeCheck(check)}. No case holds it up.`,
  }
}

export function editsGotWorse(
  count: number,
  worse: readonly PairedSeries[],
  lapses: readonly Lapse[],
): Problem {
  const lines = [
    ...worse.map(({ testCase, before, after }) => {
      const move = describeMove({ kind: after.kind, before: mean(before.values), after: mean(after.values) })
      return `${caseRef(testCase).name}: ${after.name} ${move}`
    }),
    ...lapses.map((lapse) => `${caseRef(lapse.testCase).name}: ${describeLapse(lapse)}`),
  ]
  return {
    code: 'case-worse',
    message: `${plural(count, 'edited case')} got worse, which a sync does not accept. The baseline keeps what it had for ${count === 1 ? 'it' : 'them'}.`,
    details: listed(lines, String),
    cases: idsOf([...worse, ...lapses]),
    accept: 'update',
  }
}

function describeLapse({ before, after }: Lapse, record = 'the baseline'): string {
  return after
    ? `${before.name} changed from version ${before.version ?? 'none'} to ${after.version ?? 'none'}, so it was not compared`
    : `${before.name} is in ${record}, but gave no result`
}

export function newCasesFail(
  suspects: readonly Suspect[],
  changed: ReadonlySet<MeasuredCase>,
  record: string,
): Problem {
  const count = new Set(suspects.map(({ testCase }) => testCase)).size
  // A sync records only new and edited cases, so it cannot accept a new assertion on an old one.
  const areNew = suspects.every(({ testCase }) => changed.has(testCase))
  const verb = count === 1 ? 'fails' : 'fail'
  return {
    code: 'new-case-fails',
    message: areNew
      ? `${plural(count, 'new or edited case')} ${verb} every time.`
      : `${plural(count, 'case')} ${verb} an assertion that ${record} does not have.`,
    details: listed(
      suspects,
      (suspect) => `${caseRef(suspect.testCase).name}: ${suspect.series.name}, ${evidence(suspect)}`,
    ),
    cases: idsOf(suspects),
    accept: areNew ? 'sync' : 'update',
  }
}

export function wentUnchecked(
  removed: readonly CaseRef[],
  lapses: readonly Lapse[],
  record: string,
): Problem[] {
  const groups = new Map<string, CaseRef[]>()
  for (const lapse of lapses) addTo(groups, describeLapse(lapse, record), caseRef(lapse.testCase))
  const problem = (what: string, cases: readonly CaseRef[], accept: Problem['accept']): Problem => ({
    code: 'went-unchecked',
    message: `Something went unchecked: ${what}.`,
    details: listed(cases, ({ name }) => name),
    cases: cases.map(({ id }) => id),
    accept,
  })
  const gone = `${plural(removed.length, 'case')} of the baseline did not run`
  return [
    ...(removed.length > 0 ? [problem(gone, removed, 'sync')] : []),
    ...Array.from(groups, ([what, refs]) => {
      const cases = [...new Map(refs.map((ref) => [ref.id, ref])).values()]
      return problem(`${what} on ${plural(cases.length, 'case')}`, cases, 'update')
    }),
  ]
}

export function evaluationMissing({ file, name, cases, partly }: MissingEvaluation): Problem {
  const message = partly
    ? `Something went unchecked: "${name}" in ${file} has lost ${plural(cases.length, 'case')} of the baseline.`
    : `Something went unchecked: the baseline has "${name}" in ${file}, which did not run.`
  return { code: 'went-unchecked', message, accept: 'sync' }
}

export function describeSharing(servers: readonly string[]): string {
  return `The old code and the new both called ${listed(servers, String).join(', ')}`
}

export const HOW_NOT_TO_SHARE =
  'If your app runs there, start it in beforeAll on a free port, or gate with a baseline and no --against. ' +
  'If none of your code does, list it under "oldCode.services" in the config.'

export function describeDrop(share: number): string {
  return share < 1 ? `${Number((share * 100).toPrecision(2))}%` : 'none'
}

export function describeDetectable(name: string, { drop, moreCases, moreRepeats }: Detectable): string {
  const what =
    drop < 1 ? `a drop of up to ${describeDrop(drop)} in ${name}` : `any drop in ${name} short of a break`
  const gains = [
    { how: plural(moreCases.cases, 'case'), ...moreCases },
    { how: `--repeat ${moreRepeats.repeat}`, ...moreRepeats },
  ].flatMap((each) => (each.drop < 1 ? `${describeDrop(each.drop)} with ${each.how}` : []))
  return `Noise could hide ${what}${gains.length > 0 ? ` (${gains.join(', or ')})` : ''}.`
}
