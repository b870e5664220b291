import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { delimiter, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { lock } from 'proper-lockfile'
import { installerEnv, run } from './run'

const PEERS_DIR = resolve(
  process.env.EVALS_PEERS_DIR || fileURLToPath(new URL('../../../../.peers', import.meta.url)),
)

/** Fills a folder once for each set of pins, and gives its path. Checkouts may share the folder. */
export async function installOnce(
  name: string,
  pins: string[],
  install: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(
    PEERS_DIR,
    `${name}-${createHash('sha256').update(pins.join('\n')).digest('hex').slice(0, 8)}`,
  )
  const finished = join(folder, '.installed')
  await mkdir(PEERS_DIR, { recursive: true })
  const release = await lock(folder, {
    realpath: false,
    stale: 60_000,
    retries: { retries: 1800, factor: 1 },
  })
  try {
    if (existsSync(finished)) return folder
    await rm(folder, { recursive: true, force: true })
    await install(folder)
    await writeFile(finished, '')
    return folder
  } catch (error) {
    throw new Error(`Could not install ${name} into ${folder}. ${(error as Error).message}`, { cause: error })
  } finally {
    await release()
  }
}

function onPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path))
}

function need(program: string, advice: string): string {
  const path = onPath(program)
  if (!path) throw new Error(`${program} is not on PATH. ${advice}`)
  return path
}

/** Gives the `python` of a virtual environment with these packages, each as `name==version`. */
export async function pythonWith(name: string, packages: string[]): Promise<string> {
  const env = installerEnv()
  const folder = await installOnce(name, packages, async (folder) => {
    await run(need('python3', 'Install Python 3.11 or later, with venv.'), ['-m', 'venv', folder], { env })
    await run(join(folder, 'bin/python'), ['-m', 'pip', 'install', '--quiet', '--no-compile', ...packages], {
      env,
    })
  })
  return join(folder, 'bin/python')
}

/** Builds the Go module in `source`, whose `go.mod` has the pins, and gives the program's path. */
export async function goProgram(name: string, source: string): Promise<string> {
  const files = await Promise.all(
    (await readdir(source)).sort().map((file) => readFile(join(source, file), 'utf8')),
  )
  const folder = await installOnce(name, files, async (folder) => {
    const go = need('go', 'Install Go from https://go.dev/dl.')
    await cp(source, folder, { recursive: true })
    const env = { ...installerEnv(), GOMODCACHE: join(PEERS_DIR, 'go-modules') }
    await run(go, ['build', '-mod=mod', '-modcacherw', '-buildvcs=false', '-o', name, '.'], {
      cwd: folder,
      env,
    })
  })
  return join(folder, name)
}

/** Gives `program` from the conda-forge package `spec` (`name=version`), or from PATH if there is no micromamba. */
export async function condaProgram(program: string, spec: string): Promise<string> {
  const own = !onPath('micromamba') && onPath(program)
  if (own) return own
  const advice = `Install it to get ${spec} from conda-forge, or put ${program} on PATH.`
  return join(await condaFolder(program, [spec], advice), 'bin', program)
}

/** Gives the `python` of an environment from conda-forge, which unlike PyPI has a PyTorch without GPU libraries. */
export async function condaPython(name: string, specs: string[]): Promise<string> {
  return join(await condaFolder(name, specs, `Install it to get ${name} from conda-forge.`), 'bin/python')
}

function condaFolder(name: string, specs: string[], advice: string): Promise<string> {
  return installOnce(name, specs, (folder) => {
    const args = [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
    ]
    return run(need('micromamba', advice), [...args, ...specs], { env: installerEnv() })
  })
}
