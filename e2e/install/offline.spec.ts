import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, type Page, test } from '@playwright/test'
import { fireSync } from '../outbox/sync-event.ts'
import { launchChromium } from '../support/chromium.ts'
import { type Route, startServer } from '../support/server.ts'
import { tempDir } from '../support/temp.ts'
import { ENGINE_SIGN, filesOf } from './files.ts'
import { run, serve } from './processes.ts'
import { newProjectWithOwnTools, sampleOf } from './project.ts'

const DONE = '2 pushed, 1970, 42, 0 left, by'
const BOTH_DONE = `${DONE} shared-worker; ${DONE} direct`

async function newApp(template: string, sources: Record<string, string>) {
  const project = await newProjectWithOwnTools(template)
  await cp(new URL('app/src/main-job.js', import.meta.url), join(project, 'src/main-job.js'))
  for (const [name, code] of Object.entries(sources)) await writeFile(join(project, name), code)
  return project
}

/** Visits a site until `isCached`, then opens it again in a restarted browser, with no server. */
async function reopenOffline(
  files: Record<string, Route>,
  isCached: (page: Page) => Promise<unknown>,
) {
  const server = await startServer({ routes: { ...files, '/': files['/index.html'] } })
  const profileDir = tempDir('profile')
  try {
    await using online = await launchChromium({ profileDir })
    const page = await online.newPage()
    await page.goto(server.url)
    await expect(page).toHaveTitle(BOTH_DONE)
    await expect.poll(() => isCached(page), { message: 'the site is cached' }).toBe(true)
  } finally {
    await server.close()
  }
  const context = await launchChromium({ profileDir })
  const page = await context.newPage()
  const warnings: string[] = []
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()))
  await page.goto(server.url)
  return { page, url: server.url, warnings, [Symbol.asyncDispose]: () => context.close() }
}

const isActivated = (page: Page) =>
  page.evaluate(
    async () => (await navigator.serviceWorker.getRegistration())?.active?.state === 'activated',
  )

test("the manual's service worker, built by vite-plugin-pwa, works offline @long", async () => {
  const recipe = sampleOf('docs/offline.md', 'drainOnSync(')
  const project = await newApp('e2e/install/pwa', {
    'src/sw.ts': `import { precacheAndRoute } from 'workbox-precaching'
      ${recipe.replace(/declare (const options: OutboxOptions)/, "$1 = { owner: () => 'ann' }")}
      precacheAndRoute(self.__WB_MANIFEST)`,
  })
  await run(project, ['node_modules/.bin/vite', 'build'])
  const files = await filesOf(join(project, 'dist'))

  await using offline = await reopenOffline(files, isActivated)
  const { page, url, warnings } = offline
  await expect(page).toHaveTitle(BOTH_DONE)
  expect(warnings).toEqual([])
  await page.evaluate('box.send("/api/notes", { method: "POST", json: "Milk" }).then(() => {})')
  await page.close()

  const received: string[] = []
  const notes: Route = async (request, response) => {
    received.push(Buffer.concat(await request.toArray()).toString())
    response.writeHead(204).end()
  }
  const server = await startServer({ routes: { '/api/notes': notes }, port: +new URL(url).port })
  await fireSync(page.context(), { origin: url, queue: 'requests' })
  await expect
    .poll(() => received)
    .toEqual(['"Milk"'])
    .finally(server.close)

  expect(files['/sw.js'].split(ENGINE_SIGN)).toHaveLength(2)
  expect(files['/sw.js']).not.toMatch(/import\.meta|;base64,[\w+/]{100}/)
})

/** Angular's service worker fills its cache only once it is running. */
async function isPrefetched(page: Page) {
  if (!(await isActivated(page))) return false
  return page.evaluate(async () => {
    const { assetGroups } = await (await fetch('/ngsw.json')).json()
    const cached = await Promise.all(assetGroups[0].urls.map((url) => caches.match(url)))
    return cached.every(Boolean) && (await (await fetch('/ngsw/state')).text()).includes('Version')
  })
}

test("the manual's Angular recipe works offline, with zone.js too, and under ng serve @long", async ({
  page,
}) => {
  const project = await newApp('e2e/install/angular', {
    'src/queue.worker.ts': sampleOf('docs/install.md', '// queue.worker.ts'),
    'src/queue.ts': sampleOf('docs/install.md', "'./queue.worker'"),
  })
  const ng = 'node_modules/.bin/ng'
  for (const configuration of ['production', 'production,zone']) {
    expect(await run(project, [ng, 'build', '-c', configuration])).not.toMatch(/warning/i)
    await using offline = await reopenOffline(
      await filesOf(join(project, 'dist/app/browser')),
      isPrefetched,
    )
    await expect(offline.page, configuration).toHaveTitle(BOTH_DONE)
    expect(offline.warnings).toEqual([expect.stringContaining('SharedWorker could not start')])
  }
  await using served = await serve(
    project,
    [ng, 'serve', '--host', '127.0.0.1', '--port', '0'],
    'Local:',
  )
  await page.goto(served.url)
  await expect(page).toHaveTitle(new RegExp(`^${DONE} shared-worker; ${DONE}`))
})
