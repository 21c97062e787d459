// Playwright keeps every page in focus and its timers on time, and cannot freeze one. Puppeteer can
// drive a Chromium that treats hidden pages as a user's does.
import { test as base, expect } from '@playwright/test'
import puppeteer, { type Browser, type Page } from 'puppeteer-core'
import { requireProgram } from '../../scripts/programs.mjs'
import { QUIET_FLAGS } from '../support/chromium.ts'
import { type Edge, startEdge } from '../support/edge.ts'
import { startServer, type TestServer } from '../support/server.ts'
import { tempDir } from '../support/temp.ts'

const TOKEN = 'a-secret-that-only-these-tests-know'
const THROTTLING_OFF = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
]
/** Otherwise the same throttling begins only after five minutes. */
const THROTTLE_SOON = '--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/10'

/** Chromium throttles a page fully only once it has painted some content. */
const APP_PAGE = `<!doctype html><title>app</title><link rel="icon" href="data:,"><h1>Uploads</h1>
<script type="importmap">
  { "imports": { "dueq": "/dueq/index.js", "dueq/browser": "/dueq/browser.js" } }
</script>`

export const BACKENDS = ['the SharedWorker', 'no SharedWorker', 'dueq/client'] as const
export type Backend = (typeof BACKENDS)[number]

export async function launchPlainChromium(): Promise<Browser> {
  return puppeteer.launch({
    executablePath: await requireProgram('chromium'),
    userDataDir: tempDir('profile'),
    ignoreDefaultArgs: THROTTLING_OFF,
    args: [...QUIET_FLAGS, '--no-sandbox', THROTTLE_SOON],
  })
}

/** Runs in the page. `runs` are the handler's calls, which end when the test says so. */
async function openInPage(backend, name, remote) {
  const isRemote = backend === 'dueq/client'
  const { openQueue } = await import(isRemote ? '/dueq/client.js' : '/dueq/browser.js')
  const local = backend === 'no SharedWorker' ? { worker: false } : {}
  window.errors = []
  window.runs = []
  const onError = (error) => errors.push(String(error))
  window.q = openQueue(name, { ...(isRemote ? remote : local), onError })
  window.hold = (_, job) => new Promise((resolve, reject) => runs.push({ job, resolve, reject }))
  document.addEventListener('freeze', () => (window.isFrozen = true))
  await q.count()
}

/** A browser, an origin of its own, and an edge queue. */
export class Device {
  readonly browser: Browser
  readonly server: TestServer
  readonly #edge: Edge

  constructor(browser: Browser, server: TestServer, edge: Edge) {
    this.browser = browser
    this.server = server
    this.#edge = edge
  }

  /** A new tab, which hides the last unless it has a window of its own. */
  async blankTab(type: 'tab' | 'window' = 'tab'): Promise<Page> {
    const page = await this.browser.newPage({ type })
    await page.goto(`${this.server.url}/app`)
    return page
  }

  /** A tab with the queue as `q`. The same `name` gives the same queue within one test. */
  async tab(backend: Backend, name = 'jobs', type: 'tab' | 'window' = 'tab'): Promise<Page> {
    const page = await this.blankTab(type)
    await this.open(page, backend, name)
    return page
  }

  async open(page: Page, backend: Backend, name: string): Promise<void> {
    const queue = `${name} ${new URL(this.server.url).port}`
    await page.evaluate(openInPage, backend, queue, { url: this.#edge.url, token: TOKEN })
  }
}

/** The page must set `isFrozen` on its `freeze` event. */
export async function freeze(page: Page): Promise<void> {
  const session = await page.createCDPSession()
  await session.send('Page.setWebLifecycleState', { state: 'frozen' })
  await until(page, 'window.isFrozen')
}

export async function thaw(page: Page): Promise<void> {
  const session = await page.createCDPSession()
  await session.send('Page.setWebLifecycleState', { state: 'active' })
  await page.bringToFront()
}

/** Ends the tab's process, as a phone does that needs the memory. */
export async function kill(page: Page): Promise<void> {
  const session = await page.createCDPSession()
  const crashed = new Promise((resolve) => page.once('error', resolve))
  session.send('Page.crash').catch(() => {})
  await crashed
}

/** Waits for an expression to be truthy. It asks from outside, so the page needs no timer. */
export function until(page: Page, expression: string, timeout?: number): Promise<void> {
  const options = { message: expression, timeout, intervals: [50, 250] }
  return expect.poll(() => page.evaluate(expression), options).toBeTruthy()
}

export const test = base.extend<{ device: Device }, { edge: Edge }>({
  edge: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const edge = await startEdge({
        entry: new URL('edge-worker.ts', import.meta.url),
        objects: { QUEUES: 'QueueObject' },
        vars: { DUEQ_TOKEN: TOKEN },
        quiet: true,
      })
      await use(edge)
      await edge.stop()
    },
    { scope: 'worker' },
  ],
  device: async ({ edge }, use) => {
    const server = await startServer({ routes: { '/app': APP_PAGE } })
    const browser = await launchPlainChromium()
    await use(new Device(browser, server, edge))
    // First, as it frees the pages that wait for an answer.
    await server.close()
    await browser.close()
  },
})
