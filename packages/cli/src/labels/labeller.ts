import { spawnSync } from 'node:child_process'
import { userInfo } from 'node:os'

/** Whose labels these are: the name that was given, or else the one on their commits, or their login. */
export function labellerOf(root: string, given: string | undefined): string {
  const fromGit = (): string | undefined =>
    spawnSync('git', ['config', 'user.name'], { cwd: root, encoding: 'utf8' }).stdout?.trim()
  return given?.trim() || fromGit() || userInfo().username
}
