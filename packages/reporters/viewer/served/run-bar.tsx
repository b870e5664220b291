import { plural } from '@evals/core/portable'
import type { ComponentChildren, VNode } from 'preact'
import type { RunContext, ViewerState } from '../../src/html/served'
import { originNotes } from '../../src/origin-notes'
import { linkTo, linkWith } from '../route'
import { Commit, Notes, sourceLabel } from './source-label'

interface RunBarProps {
  context: RunContext
  state: ViewerState
  isFollowing: boolean
  wanted: { run: string; against: string | undefined }
  children: ComponentChildren
}

/** Which project, run and commit the page is about. */
export function RunBar({ context, state, isFollowing, wanted, children }: RunBarProps): VNode {
  const { head, against, outputsFrom, carried } = context
  const { id, commit, origin } = head
  return (
    <div class="run-bar">
      <b>{state.project}</b>
      <span>
        Run <span class="code">{id}</span>
      </span>
      <Commit {...origin} commit={commit} />
      <Notes notes={origin ? originNotes(origin) : ['origin unknown']} files={origin?.uncommitted?.files} />
      {outputsFrom && (
        <span>
          Outputs from <a href={linkTo({ run: outputsFrom.run })}>{sourceLabel(outputsFrom)}</a>
        </span>
      )}
      {carried === 'lost' ? (
        <span>Only this save: the earlier ones were pruned</span>
      ) : (
        carried > 0 && <span>With {plural(carried, 'evaluation')} from earlier saves</span>
      )}
      {against ? (
        <span>
          Compared with{' '}
          <a href={linkTo({ run: against.id })}>{sourceLabel({ ...against.origin, ...against })}</a>
        </span>
      ) : (
        wanted.against && <span>To be compared when it ends</span>
      )}
      {children}
      {id !== wanted.run && <span>Opening a newer run…</span>}
      {!isFollowing && state.latest !== id && (
        <a class="newer" href={linkWith({ run: undefined, against: undefined })}>
          See this in the latest run
        </a>
      )}
    </div>
  )
}
