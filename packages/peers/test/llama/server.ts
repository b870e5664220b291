import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { condaProgram, installOnce, pythonWith } from '../support/install'
import { installerEnv, peerEnv, run } from '../support/run'

export const MODEL = 'SmolLM2-135M-Instruct'

/** `weights` is a repository and its revision, and `converter` the script here that makes a GGUF file of them. */
interface LocalModel {
  folder: string
  alias: string
  weights: string[]
  converter: string
  flags: string[]
}

const SMOLLM: LocalModel = {
  folder: 'smollm2',
  alias: MODEL,
  weights: [`HuggingFaceTB/${MODEL}`, '12fd25f77366fa6b3b4b768ec3050bf629380bac'],
  converter: 'to-gguf.py',
  flags: [],
}
export const MINILM: LocalModel = {
  folder: 'minilm',
  alias: 'all-MiniLM-L6-v2',
  weights: ['sentence-transformers/all-MiniLM-L6-v2', '1110a243fdf4706b3f48f1d95db1a4f5529b4d41'],
  converter: 'bert-to-gguf.py',
  flags: ['--embeddings'],
}
const CONVERTER = ['gguf==0.19.0', 'huggingface_hub==2.8.0', 'numpy==2.4.6', 'safetensors==0.8.0']
/** The builds for Linux that are not named `cpu` bring gigabytes of GPU libraries. */
const LLAMA_CPP = process.platform === 'linux' ? 'llama.cpp=9222=cpu*' : 'llama.cpp=9222'

async function modelFile({ folder: name, weights, converter }: LocalModel): Promise<string> {
  const folder = await installOnce(name, [...weights, ...CONVERTER], async (folder) => {
    const python = await pythonWith('gguf', CONVERTER)
    const script = fileURLToPath(new URL(converter, import.meta.url))
    await mkdir(folder)
    await run(python, [script, ...weights, join(folder, 'model.gguf')], { env: installerEnv() })
  })
  return join(folder, 'model.gguf')
}

/** Throws if `wanted` is taken, lest another program's server be mistaken for ours. 0 is any. */
async function freePort(wanted: number): Promise<number> {
  const probe = createServer().listen(wanted, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

export interface LlamaServer {
  url: string
  stop(): Promise<void>
}

/** llama.cpp's server on loopback, with the model loaded. `slots` is how many calls it answers at once. */
export async function startLlama({
  slots = 1,
  port = 0,
  sampling = {},
  serving = SMOLLM,
} = {}): Promise<LlamaServer> {
  const [program, model] = await Promise.all([condaProgram('llama-server', LLAMA_CPP), modelFile(serving)])
  port = await freePort(port)
  const url = `http://127.0.0.1:${port}`
  // Threads spin while they wait for each other, so on a busy machine one is quicker than several.
  const options = {
    model,
    alias: serving.alias,
    ...sampling,
    port,
    parallel: slots,
    'ctx-size': 2048 * slots,
    threads: 1,
  }
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)])
  const child = spawn(
    program,
    [...args, ...serving.flags, '--host', '127.0.0.1', '--offline', '--metrics', '--cache-ram', '0'],
    {
      env: peerEnv({ OMP_NUM_THREADS: '1' }),
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  )
  let log = ''
  child.stderr.on('data', (chunk) => (log = (log + String(chunk)).slice(-4000)))
  const closed = once(child, 'close')
  process.once('exit', () => child.kill())
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if ((child.exitCode ?? child.signalCode) !== null) throw new Error(`llama-server ended:\n${log}`)
    await sleep(200)
  }
  return { url, stop: async () => void (child.kill(), await closed) }
}
