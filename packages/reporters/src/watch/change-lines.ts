import {
  describeMove,
  getOwn,
  groupDigits,
  plural,
  ROUNDING,
  summarize,
  type CaseReport,
  type Summary,
} from '@evals/core'
import { failedAssertions, isLowerBetter } from '../account'
import { AMOUNTS, errorDetails, field, labelled, logDetails } from '../table/details'
import { clip } from '../text/clip'
import { indent, oneLine, widthOf, wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import type { Colors, Style } from '../text/style'
import { showValue } from '../text/values'
import { wordDiff } from '../text/word-diff'
import { MOVE_KINDS, type CaseMove, type Rerun } from './since-last-run'

const MAX_CASES = 8
const MAX_DIFF_LINES = 8

/** In at most `room` lines, if that is at least 1. The cases that do not fit are named on one line. */
export function changeLines(rerun: Rerun, style: Style, room: number): string[] {
  const { label, moves, removed, averages, stillFailing } = rerun
  const { colors } = style
  const narrower = { ...style, width: style.width - 2 }
  const fit = (text: string, width: number): string[] =>
    room === Infinity ? wrap(text, width) : [oneLine(text, width)]
  const names = (all: readonly string[]): string => safeLine(clip(all.join(', '), 200))
  const counts = MOVE_KINDS.flatMap((kind) => {
    const count = moves.filter((move) => move.kind === kind).length
    return count > 0 ? paint(kind, colors)(`${groupDigits(count)} ${kind}`) : []
  })
  if (removed > 0) counts.push(`${groupDigits(removed)} removed`)
  // The counts matter more than the end of a long name.
  const tally = counts.join(', ') || colors.dim('no change')
  const name =
    room === Infinity
      ? safeLine(label)
      : oneLine(safeLine(label), Math.max(10, narrower.width - widthOf(tally)))
  const heading = fit(`${colors.bold(name)}  ${tally}`, style.width)
  const means = scoreMoves(averages.before, averages.after, averages.cases, colors).flatMap((line) =>
    fit(`Mean ${line}`, narrower.width),
  )
  const failing =
    stillFailing.length > 0 ? fit(colors.dim(`Still failing: ${names(stillFailing)}`), narrower.width) : []

  const details: string[] = []
  let shown = 0
  for (const move of moves.slice(0, MAX_CASES)) {
    const namesRow = Number(shown < moves.length - 1)
    const left = room - [heading, means, failing, details].flat().length - namesRow
    const lines = moveLines(move, narrower)
    // The gravest case is shown in part rather than not at all.
    if (lines.length > left && (shown > 0 || left < 2)) break
    details.push(...(lines.length > left ? [...lines.slice(0, left - 1), '  …'] : lines))
    shown++
  }
  const rest = moves.slice(shown).map(({ after }) => after.name)
  const count = shown > 0 ? `… and ${plural(rest.length, 'more case')}` : plural(rest.length, 'case')
  const others = rest.length > 0 ? fit(colors.dim(`${count}: ${names(rest)}`), narrower.width) : []
  return [...heading, ...indent([...means, ...details, ...others, ...failing])].slice(0, room)
}

function paint(kind: CaseMove['kind'], colors: Colors): (text: string) => string {
  return { broken: colors.red, fixed: colors.green, changed: colors.yellow, new: colors.cyan }[kind]
}

function scoreMoves(before: Summary, after: Summary, cases: readonly CaseReport[], colors: Colors): string[] {
  return Object.entries(after.scores).flatMap(([name, { mean }]) => {
    const old = getOwn(before.scores, name)?.mean
    if (old === undefined || Math.abs(mean - old) <= ROUNDING) return []
    const color = mean < old === isLowerBetter(name, cases) ? colors.green : colors.red
    return `${safeLine(name)} ${color(describeMove({ before: old, after: mean, kind: 'score' }))}`
  })
}

function moveLines({ kind, before, after }: CaseMove, style: Style): string[] {
  const { colors } = style
  const detail = { ...style, ...AMOUNTS.brief }
  const textOf = (testCase: CaseReport | undefined, index: number): string | undefined => {
    const output = testCase?.runs[index]?.output
    return output === undefined ? undefined : showValue(output)
  }
  const failing = after.runs.findIndex(({ status }) => status !== 'passed')
  const differing = after.runs.findIndex((_, index) => textOf(before, index) !== textOf(after, index))
  const index = Math.max(0, kind === 'broken' || differing < 0 ? failing : differing)
  const [old, current, result] = [textOf(before, index), textOf(after, index), after.runs[index]]
  const hasDiff = old !== undefined && current !== undefined && old !== current
  const failed = result ? failedAssertions(result) : []
  const scores = before ? scoreMoves(summarize([before]), summarize([after]), [after], colors) : []
  const rate =
    before && after.runs.length > 1 && before.passRate !== after.passRate
      ? [
          `passes ${describeMove({ before: before.passRate ?? 0, after: after.passRate ?? 0, kind: 'assertion' })}`,
        ]
      : []
  const diff = hasDiff ? labelled('Output', [wordDiff(old, current, colors)], detail) : []
  return [
    ...wrap(
      `${colors.bold(paint(kind, colors)(kind.toUpperCase()))} ${[safeLine(clip(after.name, 200)), ...rate, ...scores].join('  ')}`,
      style.width,
    ),
    ...indent([
      ...(/^Case \d+$/.test(after.name)
        ? field('Input', showValue(after.input), { ...detail, maxCharacters: 150 })
        : []),
      ...(hasDiff || current === undefined
        ? diff.slice(0, MAX_DIFF_LINES)
        : field('Output', current, detail)),
      ...(diff.length > MAX_DIFF_LINES ? labelled('', ['…'], detail) : []),
      ...(failed.length > 0 && after.expected !== undefined
        ? field('Expected', showValue(after.expected), detail)
        : []),
      ...failed.flatMap(({ text }) => field('Reason', `✗ ${text}`, detail)),
      ...logDetails(result?.logs, detail),
      ...(result?.errors ?? []).flatMap((error) =>
        errorDetails(error, { ...detail, width: style.width - 2 }),
      ),
    ]),
  ]
}
