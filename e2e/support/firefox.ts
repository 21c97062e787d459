import puppeteer from 'puppeteer-core'
import { requireProgram } from '../../scripts/programs.mjs'
import type { Browser } from './browser.ts'
import { tempDir } from './temp.ts'

/** Firefox on a new profile on disk. Playwright can drive only its own build. */
export async function launchFirefox(preferences: Record<string, unknown> = {}): Promise<Browser> {
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: await requireProgram('firefox'),
    userDataDir: tempDir('firefox'),
    extraPrefsFirefox: preferences,
    timeout: 90_000,
  })
  return {
    async open(url) {
      await (await firefox.newPage()).goto(url, { timeout: 90_000 })
    },
    close: () => firefox.close(),
  }
}
