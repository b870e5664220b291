import { text } from 'node:stream/consumers'
import {
  checkValue,
  parseKeepingDigits,
  plural,
  rules,
  UsageError,
  withoutEmpty,
  type GoldenRecord,
} from '@evals/core'
import {
  addNewGoldens,
  datasetsIn,
  exportGoldens,
  formatYaml,
  goldensFromRun,
  holdsTraces,
  importGoldens,
  importTraces,
  pull,
  push,
  reviewGoldens,
  withExpected,
  type Decision,
  type GoldenDatasets,
  type GoldenStore,
  type ListOptions,
  type Transfer,
} from '@evals/core/goldens'
import { learnOverriddenSecrets, projectEnvironment, type EnvChoice } from '../config/env-file'
import { confidentStoreOf, localStoreOf, storeOf, type StoreFlags } from '../config/golden-store'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { hostMasking } from '../output/host-masking'
import { printJson, printLines } from '../output/terminal'
import { readConfig } from '../run/session'
import { findRun, readRun } from '../store/runs'
import { columnsOf, type DatasetFlags } from './dataset'
import { describeGolden, kindOf, transferAnswer, withLeftOut, type Answer } from './golden-answers'

export interface GoldensFlags extends DatasetFlags, StoreFlags {
  all?: boolean
  json?: boolean
  version?: string
  multiTurn?: boolean
  input?: string
  scenario?: string
  expected?: string
  name?: string
  tag?: string[]
  finalized?: boolean
  data?: string
  fromRun?: string | true
  force?: boolean
  dryRun?: boolean
  list?: boolean
  remote?: string
  span?: string
}

export type GoldensAction = Exclude<keyof GoldensCommands, 'id' | 'flags' | 'config'>

export async function goldensCommand(
  action: GoldensAction,
  [dataset = '', argument]: (string | undefined)[],
  flags: GoldensFlags,
): Promise<number> {
  // Only the platform's key comes from the env files, and reading the config takes a worker.
  const isRemote = flags.platform === 'confident' || action === 'pull' || action === 'push'
  const config = isRemote ? await readConfig(findProject(flags), {}) : {}
  const [json, ...lines] = await new GoldensCommands(dataset, flags, config)[action](argument as never)
  if (flags.json) printJson(json, 2)
  else printLines(lines)
  return EXIT_CODES.passed
}

class GoldensCommands {
  readonly #root: string
  readonly #store: GoldenStore
  readonly #datasets: GoldenDatasets

  constructor(
    readonly id: string,
    readonly flags: GoldensFlags,
    readonly config: EnvChoice,
  ) {
    this.#root = findProject(flags).root
    this.#store = storeOf(flags, config)
    this.#datasets = datasetsIn(this.#store)
  }

  async create(): Promise<Answer> {
    const info = await this.#datasets.create({ id: this.id, multiTurn: this.flags.multiTurn })
    return [info, `Created the ${kindOf(info)} dataset "${this.id}".`]
  }

  async list(): Promise<Answer> {
    if (!this.id) {
      const all = await this.#datasets.list()
      return [all, ...all.map((info) => `${info.alias}  (${kindOf(info)})`), plural(all.length, 'dataset')]
    }
    const goldens = await this.#datasets.listGoldens(this.id, this.#filters())
    return [goldens, ...goldens.map(describeGolden), plural(goldens.length, 'golden')]
  }

  async get(goldenId: string): Promise<Answer> {
    const golden = await this.#datasets.getGolden(this.id, goldenId)
    return [
      golden,
      ...formatYaml(golden)
        .trimEnd()
        .replace(/^( +base64: .{20}).+/gm, '$1…')
        .split('\n'),
    ]
  }

  async add(): Promise<Answer> {
    const { fromRun, version } = this.flags
    if (fromRun) return this.#addFromRun(fromRun === true ? undefined : fromRun)
    const ref = await this.#datasets.createGolden(this.id, this.#withFields(await this.#data()), { version })
    return [ref, `Added ${ref.id}.`]
  }

  async update(goldenId: string): Promise<Answer> {
    const data = await this.#data()
    const ref = await this.#store.exclusively(this.id, async (store) => {
      const datasets = datasetsIn(store)
      const golden = this.#withFields({ ...(await datasets.getGolden(this.id, goldenId)), ...data })
      if (golden.id !== goldenId)
        throw new UsageError('BAD_GOLDEN', `A golden's "id" cannot change. Take it out of --data.`)
      return datasets.updateGolden(this.id, goldenId, golden)
    })
    return [ref, `Updated ${goldenId}.`]
  }

  async delete(goldenId: string | undefined): Promise<Answer> {
    if (goldenId !== undefined)
      return [await this.#datasets.deleteGolden(this.id, goldenId), `Deleted ${goldenId}.`]
    if (!this.flags.force)
      throw new UsageError(
        'BAD_FLAGS',
        `Name a golden, or pass --force to delete all of "${this.id}" with its versions.`,
      )
    return [await this.#datasets.delete(this.id), `Deleted the dataset "${this.id}".`]
  }

  approve(ids: string[]): Promise<Answer> {
    return this.#review('approve', ids, 'Approved')
  }

  reject(ids: string[]): Promise<Answer> {
    return this.#review('reject', ids, 'Rejected and deleted')
  }

  async import(file: string): Promise<Answer> {
    if (!this.flags.column && (await holdsTraces(file))) return this.#importTraces(file)
    if (this.flags.span !== undefined || this.flags.finalized === false)
      throw new UsageError(
        'BAD_FLAGS',
        `--span and --no-finalized are for OTLP traces, and ${file} is not read as such. Leave them out.`,
      )
    return this.#report(
      await importGoldens(this.#store, this.id, file, { ...this.flags, columns: columnsOf(this.flags) }),
    )
  }

  async export(file: string): Promise<Answer> {
    const goldens = await this.#datasets.listGoldens(this.id, this.#filters())
    await exportGoldens(goldens, file, this.flags)
    return [{ file, goldens: goldens.length }, `Wrote ${file}: ${plural(goldens.length, 'golden')}.`]
  }

  async version(): Promise<Answer> {
    if (this.flags.list) {
      const all = await this.#datasets.listVersions(this.id)
      return [
        all,
        ...all.map(({ version, createdAt = '' }) => `${version}  ${createdAt}`),
        plural(all.length, 'version'),
      ]
    }
    const created = await this.#datasets.createVersion(this.id)
    return [created, `Created version ${created.version}. Changes go into it until you create the next.`]
  }

  async pull(): Promise<Answer> {
    return this.#report(await pull(this.#sides()))
  }

  async push(): Promise<Answer> {
    return this.#report(await push(this.#sides()))
  }

  async #review(decision: Decision, ids: string[], done: string): Promise<Answer> {
    if (ids.length > 0 === !!this.flags.all)
      throw new UsageError(
        'BAD_FLAGS',
        `Name the goldens to ${decision}, or pass --all for all that await review.`,
      )
    const goldens = await reviewGoldens(this.#store, this.id, decision, this.flags.all ? 'all' : ids)
    return [goldens.map(({ id }) => ({ id })), `${done} ${plural(goldens.length, 'golden')}.`]
  }

  #sides(): Parameters<typeof pull>[0] {
    const { id, flags } = this
    return {
      ...flags,
      local: localStoreOf(flags),
      localId: id,
      remote: confidentStoreOf(flags, this.config),
      remoteId: flags.remote ?? id,
    }
  }

  #filters(): ListOptions {
    const { version, finalized, tag: tags } = this.flags
    return { version, finalized, tags }
  }

  async #data(): Promise<object> {
    const { data = '{}' } = this.flags
    const json = data === '-' ? await text(process.stdin) : data
    const given: unknown = parseKeepingDigits(json) ?? json
    checkValue('--data', given, { ...rules.record, expected: 'a JSON object' })
    return given as object
  }

  #withFields(base: object): GoldenRecord {
    const { input, scenario, expected, name, tag: tags, finalized } = this.flags
    const fields = { ...base, ...withoutEmpty({ input, scenario, name, tags, finalized }) }
    return expected === undefined ? (fields as GoldenRecord) : withExpected(fields as GoldenRecord, expected)
  }

  async #addFromRun(run: string | undefined): Promise<Answer> {
    const { report } = await readRun(this.#root, findRun(this.#root, run))
    const { version, tag: tags } = this.flags
    const { transfer, others } = await addNewGoldens(this.#store, this.id, goldensFromRun(report), {
      version,
      tags,
    })
    return [
      ...this.#report(transfer),
      ...(others > 0 ? [`Left out ${plural(others, 'case')} of the other kind than "${this.id}".`] : []),
      ...(transfer.added.length > 0
        ? [`Review them with: npx evals goldens list ${this.id} --no-finalized`]
        : []),
    ]
  }

  async #importTraces(pattern: string): Promise<Answer> {
    const { secrets } = hostMasking
    const config = await readConfig(findProject(this.flags), {})
    secrets.learnFromEnvironment(projectEnvironment(this.#root, config))
    learnOverriddenSecrets(this.#root, config, secrets)
    const { transfer, withoutContent } = await importTraces(this.#store, this.id, pattern, {
      ...this.flags,
      secrets,
    })
    return withLeftOut(this.#report(transfer), withoutContent)
  }

  #report(transfer: Transfer): Answer {
    return transferAnswer(transfer, this.flags.dryRun)
  }
}
