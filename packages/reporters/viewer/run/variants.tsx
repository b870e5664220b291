import type { VariantGroup } from '@evals/core'
import { groupDigits } from '@evals/core/portable'
import type { VNode } from 'preact'
import { variantRows } from '../../src/account/variants'
import type { EvaluationOverview } from '../../src/html/source'
import { Badge } from '../parts/marks'
import { keyOf, linkInRun } from '../route'

/** A card each, so that on a narrow screen they wrap and none is out of sight. */
export function Variants({
  group,
  evaluations,
}: {
  group: VariantGroup
  evaluations: EvaluationOverview[]
}): VNode {
  const { variants } = group
  const rows = variantRows(group, evaluations)
  const best = variants.find((variant) => variant.best)
  return (
    <>
      <h2>
        Variants of {group.name}{' '}
        <span class="soft">
          {[best && `${best.name} leads`, `changes are from ${variants[0]?.name}`].filter(Boolean).join('; ')}
        </span>
      </h2>
      <div class="variants" style={{ '--rows': rows.length + 2 }}>
        {variants.map((variant, column) => {
          const evaluation = evaluations[variant.evaluation] as EvaluationOverview
          return (
            <div class={variant.best ? 'card best' : 'card'}>
              <h3>
                <a href={linkInRun({ evaluation: keyOf(evaluation) })}>{variant.name}</a>{' '}
                {variant.best && <Badge status="passed" label="best" />}
              </h3>
              {rows.map(({ label, cells }) => {
                const { value, change } = cells[column] ?? {}
                return (
                  <div class={cells.some((cell) => cell.change) ? 'compared' : 'plain'}>
                    <div class="soft">{label}</div>
                    <div>{value}</div>
                    {change && (
                      <div class={`change ${change.verdict}`}>
                        {change.amount}, {change.finding}
                      </div>
                    )}
                  </div>
                )
              })}
              <CaseLinks evaluation={evaluation} />
            </div>
          )
        })}
      </div>
    </>
  )
}

function CaseLinks({ evaluation }: { evaluation: EvaluationOverview }): VNode {
  const { states, marks } = evaluation.account
  const link = (show: string, text: string): VNode => (
    <a href={linkInRun({ evaluation: keyOf(evaluation), show })}>{text}</a>
  )
  return (
    <div class="links">
      {(['errored', 'failed', 'unchecked'] as const).map(
        (state) => states[state] > 0 && link(state, `${groupDigits(states[state])} ${state}`),
      )}
      {(['won', 'lost'] as const).map(
        (mark) => marks[mark] && link(mark, `${groupDigits(marks[mark])} ${mark}`),
      )}
      {link('behind', 'Where another did better')}
    </div>
  )
}
