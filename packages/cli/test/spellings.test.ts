import path from 'node:path'
import type { Command } from 'commander'
import { describe, expect, test } from 'vitest'
import { createProgram } from '../src/commands/program'
import { expandPattern } from '../src/discovery/find-files'
import { runCommandLine } from '../src/output/run-command'
import { withUsualNames } from '../src/pool/env-names'
import { createProject } from './support/project'

describe('spellings', () => {
  const commandsOf = (command: Command): Command[] => [command, ...command.commands.flatMap(commandsOf)]
  const camel = (flag: string) => flag.replace(/(?<=\w)-(\w)/g, (_, letter) => letter.toUpperCase())

  test('every flag of every command is declared in kebab-case, and taken in camelCase', () => {
    const flags = commandsOf(createProgram('0', () => {})).flatMap((command) =>
      command.options.flatMap((option) => (/\w-\w/.test(option.long!) ? { command, option } : [])),
    )
    expect(flags.length).toBeGreaterThan(40)
    for (const { command, option } of flags) {
      const value = option.required ? ['1'] : []
      expect(command.parseOptions([camel(option.long!), ...value]), option.long).toEqual({
        operands: [],
        unknown: [],
      })
    }
    for (const command of commandsOf(createProgram('0', () => {})))
      expect(command.helpInformation()).not.toMatch(/--[a-z-]+[A-Z]/)
  })

  test('values and filters stay as they are', () => {
    const run = createProgram('0', () => {}).commands.find((command) => command.name() === 'run')!

    const { operands } = run.parseOptions(
      '-t --maxCost --cacheDir=aB --maxWorkers 2 --no-allowOnly -- --outputFile'.split(' '),
    )

    expect(run.opts()).toEqual({
      testNamePattern: '--maxCost',
      cacheDir: 'aB',
      maxWorkers: 2,
      allowOnly: false,
    })
    expect(operands).toEqual(['--outputFile'])
  })
})

describe('on Windows', () => {
  test('a suggested command is quoted for its shells', () => {
    expect(runCommandLine(['my evals/a.eval.ts', '-u'], 'win32')).toBe(
      'npx evals run "my evals/a.eval.ts" -u',
    )
    expect(runCommandLine(["$id's.eval.ts"], 'win32')).toBe(`npx evals run '$id''s.eval.ts'`)
    expect(runCommandLine(['a b'], 'linux')).toBe(`npx evals run 'a b'`)
  })

  test('a worker finds Path as PATH', () => {
    expect(withUsualNames({ PATH: 'from a file', Path: 'real' }, 'win32')).toEqual({
      PATH: 'real',
      Path: 'real',
    })
    expect(withUsualNames({ Path: 'real' }, 'win32').PATH).toBe('real')
    expect(withUsualNames({ Path: 'real' }, 'linux').PATH).toBeUndefined()
  })

  test('a pattern is expanded, with either slash', async () => {
    await using project = await createProject({ 'shards/1.json': '', 'shards/2.json': '' })

    const found = expandPattern(`${project.root}\\shards\\*.json`, path.win32)

    expect(found).toEqual([project.at('shards/1.json'), project.at('shards/2.json')])
    expect(expandPattern('none/*.json')).toEqual(['none/*.json'])
  })
})
