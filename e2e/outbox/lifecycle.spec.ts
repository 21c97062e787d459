// Through Puppeteer, since Playwright keeps every page visible and its timers unthrottled.
import type { ServerResponse } from 'node:http'
import { expect } from '@playwright/test'
import puppeteer, { type Page } from 'puppeteer-core'
import { requireProgram } from '../../scripts/programs.mjs'
import { QUIET_FLAGS } from '../support/chromium.ts'
import { tempDir } from '../support/temp.ts'
import { test as base, eventually } from './fixture.ts'

const test = base.extend<{ tab: Page }>({
  async tab({ site }, use) {
    const browser = await puppeteer.launch({
      executablePath: await requireProgram('chromium'),
      userDataDir: tempDir('profile'),
      ignoreDefaultArgs: [
        '--disable-background-timer-throttling',
        '--disable-backgrounding-occluded-windows',
        '--disable-renderer-backgrounding',
      ],
      args: [
        ...QUIET_FLAGS,
        '--no-sandbox',
        '--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/10',
      ],
    })
    const tab = await browser.newPage()
    await tab.goto(`${site.url}/app`)
    // Chromium does not throttle a page that has shown nothing.
    await tab.evaluate("document.body.append('Uploading')")
    await use(tab)
    await browser.close()
  },
})

async function setLifecycle(tab: Page, state: 'frozen' | 'active'): Promise<void> {
  await (await tab.createCDPSession()).send('Page.setWebLifecycleState', { state })
}

test('a frozen page leaves the sending to the service worker', async ({ api, tab }) => {
  await tab.evaluate(
    "navigator.serviceWorker.register('/sw.js', { type: 'module' }).then(() => {})",
  )
  api.answer = ({ headers }) => (headers.authorization === 'service worker' ? 200 : 503)
  await tab.evaluate("box.send('/api/a', { backoff: '1 hour' }).then(() => {})")
  const tags = () => tab.evaluate('navigator.serviceWorker.ready.then((it) => it.sync.getTags())')
  await eventually(tags).toEqual(['dueq:requests'])
  await eventually(() => tab.evaluate('box.status()')).toMatchObject({ held: { cause: 'server' } })
  const senders = () => api.seen.map(({ headers }) => headers.authorization)
  expect(senders()).not.toContain('service worker')
  await setLifecycle(tab, 'frozen')
  await eventually(senders).toContain('service worker')
})

for (const state of ['hidden', 'frozen']) {
  test(`a long upload in a ${state} tab is not aborted @long`, async ({ api, tab }) => {
    test.setTimeout(400_000)
    const arrived = new Promise<ServerResponse>((resolve) => api.script.push(resolve))
    await tab.evaluate(`
      let last = Date.now()
      window.longestGap = 0
      setInterval(() => {
        longestGap = Math.max(longestGap, Date.now() - last)
        last = Date.now()
      }, 1000)
      box.send('/api/a', { method: 'POST', body: new Uint8Array(2 ** 19) }).then(() => {})`)
    const response = await arrived
    await (await tab.browser().newPage()).bringToFront()
    if (state === 'frozen') await setLifecycle(tab, 'frozen')
    // This stands for the upload, and outlasts several leases.
    await new Promise((resolve) => setTimeout(resolve, state === 'hidden' ? 200_000 : 100_000))
    expect(response.destroyed).toBe(false)
    response.writeHead(201).end()
    if (state === 'frozen') await setLifecycle(tab, 'active')
    await tab.bringToFront()
    await eventually(() => tab.evaluate('box.status()')).toEqual({ pending: 0, failed: 0 })
    await eventually(() => tab.evaluate('longestGap')).toBeGreaterThan(50_000)
    expect(api.seen).toHaveLength(1)
  })
}
