import { defineConfig } from 'vitest/config'

// Each test starts real processes, and so needs no isolation of its own.
// The limit is for a hang, and says nothing about speed.
export default defineConfig({
  test: { testTimeout: 120_000, hookTimeout: 120_000, maxWorkers: 3, isolate: false },
})
