import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, test } from '@playwright/test'
import { BROWSERS, type Browser } from '../support/browser.ts'
import { bundle } from '../support/bundle.ts'
import { startServer, type TestServer } from '../support/server.ts'
import { expectAllPassed, ONLY, SUITE_TIMEOUT_MS } from './verdict.ts'

const MODES = { 'shared-worker': 'with the SharedWorker', direct: 'with no SharedWorker' }
const TABS = 4
const JOBS_PER_TAB = 150

/** Registers the tests that every browser engine must pass. */
export function testBrowser(
  engine: keyof typeof BROWSERS,
  suiteModes: (keyof typeof MODES)[] = ['shared-worker'],
): void {
  let server: TestServer
  let browser: Browser

  /** Runs a task of page.ts in a new tab, and gives its outcome. */
  async function inTab(task: string, query: Record<string, string | number> = {}) {
    const id = randomUUID()
    const { promise, resolve } = Promise.withResolvers()
    server.routes[`/report/${id}`] = async (request, response) => {
      resolve(await json(request))
      response.end()
    }
    await browser.open(`${server.url}/tab?${new URLSearchParams({ task, id, ...query })}`)
    const { value, error } = await promise
    if (error) throw new Error(error)
    return value
  }

  test.describe(engine, () => {
    test.describe.configure({ timeout: SUITE_TIMEOUT_MS })
    test.beforeAll(async () => {
      const routes = {
        '/tab':
          '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>',
        '/page.js': await bundle(new URL('./page.ts', import.meta.url)),
      }
      server = await startServer({ routes })
      browser = await BROWSERS[engine]()
    })
    test.afterAll(() => Promise.all([browser?.close(), server?.close()]))

    test('IndexedDB keeps the promises of a Store', async () => {
      expectAllPassed(await inTab('store'))
    })

    test('a put that fails after the commit was asked for fails its call, and says why', async () => {
      expect(await inTab('refusedPut')).toEqual({
        code: 'STORAGE',
        cause: 'ConstraintError',
        items: ['kept'],
      })
    })

    const tag = engine === 'Chromium' ? '' : ' @long'
    for (const [transport, mode] of Object.entries(MODES)) {
      test(`tabs that push and pop at once get each job once, ${mode}${tag}`, async () => {
        const waiting: ServerResponse[] = []
        server.routes['/start'] = (_, response) => {
          if (waiting.push(response) === TABS) for (const each of waiting) each.end()
        }
        const shares = await Promise.all(
          Array.from({ length: TABS }, (_, tab) =>
            inTab('share', { transport, tab, tabs: TABS, each: JOBS_PER_TAB }),
          ),
        )
        for (const share of shares) expect(share).toMatchObject({ transport, uncaught: [] })
        const popped = shares.flatMap((share) => share.popped).sort((a, b) => a - b)
        expect(popped).toEqual(Array.from({ length: TABS * JOBS_PER_TAB }, (_, item) => item))
        expect(shares.filter((share) => share.popped.length > 0).length).toBeGreaterThan(1)
      })
    }

    for (const transport of suiteModes) {
      test(`the conformance suite passes ${MODES[transport]}${tag}`, async () => {
        expectAllPassed(await inTab('queue', { transport, only: ONLY }))
      })
    }
  })
}
