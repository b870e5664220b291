import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { root: import.meta.dirname, include: ['real-packages.ts', 'real-online.ts'], testTimeout: 600_000 },
})
