import path from 'node:path'
import { ConfidentApi, ConfidentStore, LocalStore, type GoldenStore } from '@evals/core/goldens'
import { projectEnvironment, type EnvChoice } from './env-file'
import { findProject } from './project'

export interface StoreFlags {
  root?: string
  dir?: string
  platform?: 'local' | 'confident'
}

export function localStoreOf(flags: StoreFlags): LocalStore {
  return new LocalStore(path.resolve(flags.dir ?? path.join(findProject(flags).root, 'datasets')))
}

export function confidentStoreOf(flags: StoreFlags, config: EnvChoice): GoldenStore {
  return new ConfidentStore(new ConfidentApi({}, projectEnvironment(findProject(flags).root, config)))
}

export function storeOf(flags: StoreFlags, config: EnvChoice): GoldenStore {
  return flags.platform === 'confident' ? confidentStoreOf(flags, config) : localStoreOf(flags)
}
