import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { copyOf, scriptedAgent, scriptedGrader, scriptedJudge } from './support/examples'
import { follow } from './support/follow-page'
import { createModelServer } from './support/model-server'
import { stepsOf } from './support/page-steps'
import { REPOSITORY } from './support/project'

const AI_SDK = ['ai', '@ai-sdk/openai', 'zod']

/** By the name of the page, which is also its fixture's unless one is given. `model` answers in place of the reader's. */
const RECIPES = {
  agent: { packages: AI_SDK, model: scriptedAgent },
  rag: { model: scriptedJudge },
  extraction: { packages: ['zod'] },
  judge: { model: scriptedGrader },
  production: { fixture: 'live', packages: ['zod'] },
  next: {
    packages: AI_SDK,
    model: ({ body }) =>
      `Your order is ${/"status":"(\w+)"/.exec(body.messages[0].content)?.[1] ?? 'unknown'}.`,
  },
}

test('every recipe is tested', () => {
  const pages = ['README', ...Object.keys(RECIPES)].map((name) => `${name}.md`)

  expect(readdirSync(`${REPOSITORY}/docs/recipes`).sort()).toEqual(pages.sort())
})

test.each(Object.keys(RECIPES))("the %s recipe shows its fixture's code and output", async (name) => {
  const { fixture = name, packages, model } = RECIPES[name]
  await using server = await createModelServer(model)
  await using project = await copyOf(fixture, packages)
  const env = model && { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'sk-local' }
  const steps = stepsOf(`docs/recipes/${name}.md`)

  for (const step of steps) {
    if (step.kind === 'file') expect(project.read(step.name)).toContain(step.text)
    else await follow(step, project, env)
  }
  expect(steps).toContainEqual(expect.objectContaining({ shown: expect.any(String) }))
})
