import type { TrialResult } from '@evals/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { trialsOf, trialState } from '../../src/account/trials'
import type { CaseDetail, WholeCase } from '../../src/html/source'
import { kindOf, withoutColours } from '../../src/html/value-text'
import { formatNumber } from '../../src/text/numbers'
import { ErrorBox } from '../parts/error-box'
import { Mark } from '../parts/marks'
import { Question } from '../parts/question'
import { Section, Tabs } from '../parts/section'
import { Value, WordDiff } from '../parts/value'
import { dotted } from '../parts/wording'
import { adjust, linkWith } from '../route'
import { TrialDetails } from '../trial/trial-details'
import { StateMark } from './case-marks'
import { JudgedPairs } from './judged-pairs'

interface CaseBodyProps extends CaseDetail {
  whole: WholeCase
  evaluation: string
  trial: string | undefined
}

export function CaseBody({ entry, whole, variants, against, evaluation, trial }: CaseBodyProps): VNode {
  const { input, expected, metadata, media, conversation, runs } = whole
  const trials = trialsOf(whole)
  const chosen = trials[Number(trial) - 1] ? Number(trial) - 1 : entry.trial
  const result = trials[chosen]
  const output = result?.output
  const pairs = whole.pairs?.filter((pair) => chosen < runs.length && pair.trial === result?.trial) ?? []
  const variantName = variants.find((each) => each.evaluation === evaluation)?.name ?? ''
  const isOtherKind =
    !conversation && expected !== undefined && output !== undefined && kindOf(expected) !== kindOf(output)
  const trialNames = trials.map((each, index) => [
    <Mark status={trialState(each)} />,
    index < runs.length ? ` ${index + 1}` : ` re-run ${index + 1 - runs.length}`,
  ])
  return (
    <>
      {trials.length > 1 && (
        <Section title="Runs">
          <Tabs
            label="Run"
            names={trialNames}
            chosen={chosen}
            choose={(index) => adjust({ trial: String(index + 1) })}
          />
        </Section>
      )}
      {result?.errors.map((error) => (
        <ErrorBox error={error} />
      ))}
      <Question
        {...{ input, expected, media, conversation }}
        expectedNote={isOtherKind && kindOf(expected)}
      />
      {result && against && pairs.length > 0 && (
        <JudgedPairs {...{ whole, result, pairs, against }} name={variantName} />
      )}
      {result && (output !== undefined || result.errors.length === 0) && (
        <Output
          key={whole.before === undefined}
          whole={whole}
          result={result}
          note={isOtherKind && kindOf(output)}
        />
      )}
      {result && <TrialDetails key={chosen} result={result} />}
      {variants.length > (pairs.length > 0 ? 2 : 0) && <Variants variants={variants} shown={evaluation} />}
      {metadata !== undefined && (
        <details>
          <summary>Metadata</summary>
          <Value value={metadata} />
        </details>
      )}
    </>
  )
}

function Output({
  whole: { expected, before, oldRuns, conversation, media },
  result,
  note,
}: {
  whole: WholeCase
  result: TrialResult
  note: string | false
}): VNode {
  const others = Object.entries({
    Expected: conversation ? undefined : expected,
    [oldRuns ? 'Old code' : 'Compared run']: before,
  }).filter(([, value]) => value !== undefined)
  const [chosen, choose] = useState(before === undefined || conversation ? 0 : others.length)
  const other = others[chosen - 1]
  const names = ['As it is', ...others.map(([name]) => `Diff with ${name.toLowerCase()}`)]
  return (
    <Section
      title={conversation ? 'Conversation' : 'Output'}
      note={note}
      tools={<Tabs label="Output view" names={names} chosen={chosen} choose={choose} />}
    >
      {other ? (
        <WordDiff before={other[1]} after={result.output} names={[other[0], 'This run']} />
      ) : (
        <Value value={result.output} media={media} seeded={result.seededTurns} />
      )}
    </Section>
  )
}

function Variants({ variants, shown }: Pick<CaseDetail, 'variants'> & { shown: string }): VNode {
  return (
    <Section title="All variants">
      <div class="columns">
        {variants.map(({ name, evaluation, entry, output, error, media }) => (
          <div>
            <a
              href={linkWith({ evaluation, trial: undefined, cause: undefined, versus: undefined })}
              aria-current={evaluation === shown}
            >
              <StateMark entry={entry} /> {name}
            </a>
            <Value value={output === undefined ? error && withoutColours(error) : output} media={media} />
            <div class="soft">
              {dotted(
                Object.entries(entry?.scores ?? {}).map(
                  ([score, value]) => `${score} ${formatNumber(value)}`,
                ),
              )}
            </div>
          </div>
        ))}
      </div>
    </Section>
  )
}
