import { defineConfig } from 'vitest/config'
import { sourceOf } from './scripts/project.mjs'

export default defineConfig({
  // Vite's own tsconfigPaths passes over test files, since the tsconfigs exclude them.
  plugins: [{ name: 'source-paths', enforce: 'pre', resolveId: (id) => sourceOf(id) }],
  test: {
    include: ['{packages,examples,bench,scripts}/**/*.test.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
})
