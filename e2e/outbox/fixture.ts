import { test as base, expect, type Page } from '@playwright/test'
import type { Outbox, Queue } from 'dueq'
import { bundle } from '../support/bundle.ts'
import { startServer, type TestServer } from '../support/server.ts'
import { MockApi } from './mock-api.ts'

declare global {
  var box: Outbox
  var queue: Queue
}

interface Fixtures {
  api: MockApi
  site: TestServer
  open(query?: string): Promise<Page>
}

const API_PATHS = ['/api/a', '/api/b', '/api/c', '/api/notes', '/api/notes/7']

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads fixtures from the pattern
  api: ({}, use) => use(new MockApi()),
  async site({ api }, use) {
    const site = await startServer({
      routes: {
        '/app':
          '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/app.js"></script>',
        '/app.js': await bundle(new URL('app.ts', import.meta.url)),
        '/sw.js': await bundle(new URL('service-worker.ts', import.meta.url)),
        ...Object.fromEntries(API_PATHS.map((path) => [path, api.handle])),
      },
    })
    await use(site)
    await site.close()
  },
  open: ({ context, site }, use) =>
    use(async (query = '') => {
      const page = await context.newPage()
      await page.goto(`${site.url}/app?${query}`)
      await page.evaluate(() => queue.count())
      return page
    }),
})

/** Polls briskly: tests here wait for many small steps. */
export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { intervals: [10] })
}

export const statusOf = (page: Page) => page.evaluate(() => box.status())
export const heldFor = (page: Page, cause: string) =>
  eventually(() => statusOf(page)).toMatchObject({ held: { cause } })
export const drained = (page: Page) =>
  eventually(() => statusOf(page)).toEqual({ pending: 0, failed: 0 })

export function post(page: Page, path: string, options: object = {}): Promise<string> {
  return page.evaluate(
    async ([path, options]) => (await box.send(path, { method: 'POST', ...options })).id,
    [path, options] as const,
  )
}
