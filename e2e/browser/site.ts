import { type BrowserContext, test as base, type Page } from '@playwright/test'
import { launchChromium } from '../support/chromium.ts'
import { startServer, type TestServer } from '../support/server.ts'
import { tempDir } from '../support/temp.ts'

/** Puts `dueq/browser` on the window, as `dueq`. */
const APP_PAGE = `<!doctype html><title>app</title><link rel="icon" href="data:,">
<script type="module">import * as dueq from '/dueq/browser.js'; window.dueq = dueq</script>`

/** The two places where a tab's engine can run. */
export const MODES = [
  { mode: 'with the SharedWorker', transport: 'shared-worker', hasWorker: true },
  { mode: 'with no SharedWorker', transport: 'direct', hasWorker: false },
]

export interface TabOptions {
  hasWorker?: boolean
  /** Given to `openQueue('jobs', …)`, whose result is the window's `q`. `false` opens none. */
  queue?: object | false
  origin?: string
  /** Runs before the page loads. */
  prepare?(page: Page): Promise<unknown>
}

/** The tests share one profile and, until one of them ends it, one browser. */
const profileDir = tempDir('profile')
let browser: Promise<BrowserContext> | undefined

async function quitBrowser(): Promise<void> {
  await (await browser)?.close()
  browser = undefined
}

/** A name for loopback that the browser does not trust. */
export const INSECURE_HOST = 'insecure.test'

/** An origin of its own, in a Chromium whose profile is on disk. */
export class Site {
  readonly server: TestServer
  /** What the pages threw and nobody caught. */
  readonly uncaught: string[] = []
  readonly #pages: Page[] = []

  constructor(server: TestServer) {
    this.server = server
  }

  context(): Promise<BrowserContext> {
    const args = [`--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`, '--no-proxy-server']
    browser ??= launchChromium({ profileDir, args })
    return browser
  }

  async tab({ hasWorker = true, queue = {}, origin, prepare }: TabOptions = {}): Promise<Page> {
    const page = await (await this.context()).newPage()
    this.#pages.push(page)
    page.on('pageerror', (error) => this.uncaught.push(String(error)))
    if (!hasWorker) await page.addInitScript('delete window.SharedWorker')
    await prepare?.(page)
    await page.goto(`${origin ?? this.server.url}/app`)
    if (queue)
      await page.evaluate(`void (window.q = dueq.openQueue('jobs', ${JSON.stringify(queue)}))`)
    return page
  }

  tabs(count: number, options?: TabOptions): Promise<Page[]> {
    return Promise.all(Array.from({ length: count }, () => this.tab(options)))
  }

  /** Sends one DevTools command to the browser. */
  async command(method, parameters?) {
    const session = await (await this.context()).browser().newBrowserCDPSession()
    return session.send(method, parameters).finally(() => session.detach())
  }

  async sharedWorkers() {
    const { targetInfos } = await this.command('Target.getTargets')
    return targetInfos.filter(
      ({ type, url }) => type === 'shared_worker' && url.includes(new URL(this.server.url).port),
    )
  }

  /** Returns how many there were. */
  async killWorkers(): Promise<number> {
    const workers = await this.sharedWorkers()
    for (const { targetId } of workers) await this.command('Target.closeTarget', { targetId })
    return workers.length
  }

  /** Ends the tab's process, so that it gets no `pagehide`. */
  async crash(page: Page): Promise<void> {
    const session = await page.context().newCDPSession(page)
    await Promise.all([page.waitForEvent('crash'), void session.send('Page.crash').catch(() => {})])
    await page.close()
  }

  /** SIGKILL for this browser and each of its processes. The next tab starts it again. */
  async killBrowser(): Promise<void> {
    const context = await this.context()
    const { processInfo } = await this.command('SystemInfo.getProcessInfo')
    const closed = context.waitForEvent('close')
    // Playwright makes the browser the leader of a process group of its own.
    process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL')
    await closed
    browser = undefined
  }

  /** The next tab starts the browser again, on the same profile. */
  async quit(): Promise<void> {
    await quitBrowser()
  }

  async close(): Promise<void> {
    await Promise.all(this.#pages.map((page) => page.close()))
    await this.server.close()
  }
}

export const test = base.extend<{ site: Site }, { lastQuit: undefined }>({
  lastQuit: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    ({}, use) => use(undefined).then(quitBrowser),
    { scope: 'worker', auto: true },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  site: async ({}, use) => {
    const site = new Site(await startServer({ routes: { '/app': APP_PAGE } }))
    await use(site)
    await site.close()
    base.expect(site.uncaught).toEqual([])
  },
})

export const { expect } = base

/** The code of the error that an expression rejects with in the page. */
export function codeOf(page: Page, expression: string): Promise<string> {
  return page.evaluate(`(async () => ${expression})().then(() => 'no error', (e) => e.code ?? e)`)
}

/** Lists each transaction on the records in `transactions`: 'read', or its durability. */
export const COUNT_TRANSACTIONS = `{
  globalThis.transactions = []
  const { transaction } = IDBDatabase.prototype
  IDBDatabase.prototype.transaction = function (...args) {
    const made = transaction.apply(this, args)
    if (args[0] === 'records') transactions.push(made.mode === 'readonly' ? 'read' : made.durability)
    return made
  }
}`

/** Opens `q` through the app's own SharedWorker, whose script is `source`. */
export async function tabOnOwnWorker(site: Site, source: string, options = ''): Promise<Page> {
  site.server.routes['/own-worker.js'] = source
  const page = await site.tab({ queue: false })
  await page.evaluate(`{
    window.worker = () => new SharedWorker('/own-worker.js', { type: 'module' })
    window.q = dueq.openQueue('jobs', { worker, ${options} }); undefined
  }`)
  return page
}
