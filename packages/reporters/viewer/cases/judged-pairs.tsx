import type { JudgedPair, Outcome, TrialResult } from '@evals/core'
import { isFlipped } from '@evals/core/portable'
import type { VNode } from 'preact'
import type { CaseDetail, WholeCase } from '../../src/html/source'
import { ErrorBox } from '../parts/error-box'
import { Section } from '../parts/section'
import { Value } from '../parts/value'
import { linkWith } from '../route'

interface JudgedPairsProps {
  whole: WholeCase
  result: TrialResult
  pairs: JudgedPair[]
  against: NonNullable<CaseDetail['against']>
  /** Of the variant that is shown. */
  name: string
}

/** One trial's output beside the first variant's, and what each judge made of them in each order. */
export function JudgedPairs({ whole: { media }, result, pairs, against, name }: JudgedPairsProps): VNode {
  const sides = [against.name, name]
  const preferred = (outcome: Outcome): string =>
    outcome === 'tie' ? 'a tie' : `${sides[Number(outcome === 'win')]} is better`
  return (
    <>
      <Section title="Both outputs">
        <div class="columns">
          <div>
            <a
              href={linkWith({
                evaluation: against.evaluation,
                show: undefined,
                cause: undefined,
                versus: undefined,
              })}
            >
              {against.name}
            </a>
            <Value value={against.outputs[result.trial]} media={media} />
          </div>
          <div>
            <b>{name}</b>
            <Value value={result.output} media={media} />
          </div>
        </div>
      </Section>
      {pairs.map((pair) => (
        <Section title={pair.comparison} note={pair.outcome ? preferred(pair.outcome) : 'not judged'}>
          {pair.error && <ErrorBox error={pair.error} />}
          {pair.outcome && !pair.verdicts && (
            <p class="soft">The outputs are equal, so the judge was not asked.</p>
          )}
          {isFlipped(pair) && <p class="soft">The order changed the answer, so neither wins.</p>}
          <div class="columns">
            {pair.verdicts?.map(({ outcome, reason }, order) => (
              <div>
                <span class="soft">
                  With {sides[order]} first: {preferred(outcome)}
                </span>
                <Value value={reason} />
              </div>
            ))}
          </div>
        </Section>
      ))}
    </>
  )
}
