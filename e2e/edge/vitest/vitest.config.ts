import { cloudflareTest } from '@cloudflare/vitest-plugin'
import { defineConfig } from 'vitest/config'
import { sourceOf } from '../../../scripts/project.mjs'

export default defineConfig({
  plugins: [
    { name: 'source-paths', enforce: 'pre', resolveId: (id) => sourceOf(id) },
    cloudflareTest({
      main: './worker.ts',
      miniflare: {
        compatibilityDate: '2026-10-01',
        durableObjects: { SHOP: { className: 'Shop', useSQLite: true } },
        cf: false,
      },
    }),
  ],
  test: { root: import.meta.dirname, include: ['*.test.ts'], testTimeout: 60_000 },
})
