import { expect, type Page } from '@playwright/test'
import { launchChromium } from '../support/chromium.ts'
import { test as base, drained, eventually, post } from './fixture.ts'
import { fireSync } from './sync-event.ts'

// On a profile on disk, as a user's browser is.
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads fixtures from the pattern
  async context({}, use) {
    const context = await launchChromium()
    await use(context)
    await context.close()
  },
})

async function installServiceWorker(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await navigator.serviceWorker.register('/sw.js', { type: 'module' })
    await navigator.serviceWorker.ready
  })
}

const tagsOf = (page: Page) =>
  page.evaluate('navigator.serviceWorker.ready.then((it) => it.sync.getTags())')

test('a sync event drains the outbox with no tab open', async ({ api, context, site, open }) => {
  const page = await open()
  await page.evaluate(() => box.stop())
  for (const path of ['/api/a', '/api/b']) await post(page, path)
  await installServiceWorker(page)
  await page.close()
  expect(api.seen).toEqual([])

  await fireSync(context, { origin: site.url, queue: 'requests', isCold: true })
  await eventually(() => api.paths).toEqual(['/api/a', '/api/b'])
  await drained(await open())
  expect(api.seen.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill('service worker'),
  )
})

test('a page asks for the sync by itself, which outlasts it', async ({ api, open }) => {
  const page = await open()
  await installServiceWorker(page)
  api.answer = () => 503
  await post(page, '/api/a')
  await eventually(() => tagsOf(page)).toEqual(['dueq:requests'])
  await page.close()

  // A last attempt by the page may still be on the wire.
  const accepted: string[] = []
  api.answer = ({ headers, path }) => {
    if (headers.authorization !== 'service worker') return 503
    accepted.push(path)
    return 200
  }
  await eventually(() => accepted).toEqual(['/api/a'])
})

test('an open page does the sending, so page.route sees all of it', async ({
  api,
  context,
  site,
  open,
}) => {
  const page = await open()
  await installServiceWorker(page)
  let routed = 0
  await page.route('**/api/*', (route) => route.fulfill({ json: ++routed }))
  // It keeps the sync running.
  const later = await post(page, '/api/a', { delay: '1 hour' })
  await eventually(() => tagsOf(page)).toEqual(['dueq:requests'])
  await fireSync(context, { origin: site.url, queue: 'requests' })
  for (let at = 0; at < 4; at++) {
    await Promise.all(
      ['a', 'b', 'c', 'd', 'e', 'f'].map((group) => post(page, '/api/b', { group })),
    )
  }
  await eventually(() => routed + api.seen.length).toBe(24)
  expect(api.paths).toEqual([])
  await page.evaluate((id) => queue.cancel(id), later)
  await eventually(() => tagsOf(page)).toEqual([])
})
