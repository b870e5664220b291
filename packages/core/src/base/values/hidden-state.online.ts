import type { HiddenState } from './hidden-state'

/** A server is spared the inspector. Instances are then shared by `cloneValue`, and copied when the call ends. */
export function hiddenStateOf(): HiddenState {
  return { hasPrivateMembers: true, isBuiltIn: false, stores: [] }
}

export function scopesOf(): undefined {
  return undefined
}
