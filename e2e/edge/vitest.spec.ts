import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from '@playwright/test'

const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url))

test("ManualClock and attachQueue work under Cloudflare's Vitest integration @long", () => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [pathOf('../../node_modules/vitest/vitest.mjs'), 'run'],
    { cwd: pathOf('./vitest'), encoding: 'utf8', timeout: 110_000 },
  )
  expect(status, stdout + stderr).toBe(0)
  expect(stdout).toContain('3 passed')
})
