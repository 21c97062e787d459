import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, type Page, test } from '@playwright/test'
import { startServer } from '../support/server.ts'
import { ENGINE_SIGN, filesOf } from './files.ts'
import { run, serveVite } from './processes.ts'
import { newProject } from './project.ts'

const APP = 'e2e/install/app'
const DONE = '2 pushed, 1970, 42, 0 left, by'
const STRICT = "default-src 'none'; script-src 'self'; img-src data:"

async function expectMainJob(page: Page, url: string) {
  const complaints: string[] = []
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) complaints.push(message.text())
  })
  await page.goto(url)
  await expect.soft(page).toHaveTitle(`${DONE} shared-worker; ${DONE} direct`)
  await expect.soft(page.getByText('The queue is empty.')).toBeVisible()
  expect(complaints).toEqual([])
}

/** Serves files as a static host would, under a strict Content Security Policy. */
async function expectSite(page: Page, routes: Record<string, string>) {
  const server = await startServer({ routes, headers: { 'content-security-policy': STRICT } })
  await expectMainJob(page, server.url).finally(server.close)
}

const pageWith = (script: string) => `<!doctype html><link rel="icon" href="data:,"><body>${script}`

const CLEAN = 'webpack compiled successfully'

const webpack = (project: string, options = '') =>
  run(project, [
    'node',
    '-e',
    `require('webpack')({ mode: 'production', ${options} }, (error, stats) =>
       process.stdout.write(String(error ?? stats.toString('errors-warnings'))))`,
  ])

test('under vite dev', async ({ page }) => {
  await using vite = await serveVite(await newProject(APP), 'dev')
  await expectMainJob(page, vite.url)
  expect(vite.output()).not.toMatch(/warn|error|reloading/i)
})

test('built by Vite, under a strict policy', async ({ page }) => {
  const project = await newProject(APP)
  expect(await run(project, ['vite', 'build', '--logLevel', 'warn'])).toBe('')
  const files = await filesOf(join(project, 'dist'))
  await expectSite(page, { ...files, '/': files['/index.html'] })
})

test('built by webpack, under a strict policy @long', async ({ page }) => {
  const project = await newProject(APP)
  expect(await webpack(project)).toBe(CLEAN)
  const files = await filesOf(join(project, 'dist'))
  await expectSite(page, { ...files, '/': pageWith('<script src="/main.js"></script>') })
})

test('built by esbuild, with the worker copied beside the bundle', async ({ page }) => {
  const project = await newProject(APP)
  const command = ['esbuild', 'src/index.js', '--bundle', '--format=esm', '--log-level=warning']
  await expectSite(page, {
    '/': pageWith('<script type="module" src="/index.js"></script>'),
    '/index.js': await run(project, command),
    '/worker.js': await readFile(join(project, 'node_modules/dueq/dist/worker.js'), 'utf8'),
  })
})

test('as a plain module script, under a strict policy', async ({ page }) => {
  const project = await newProject(APP)
  const own = await filesOf(join(project, 'src'))
  await expectSite(page, {
    ...own,
    ...(await filesOf(join(project, 'node_modules/dueq/dist'), '/vendor/dueq')),
    '/index.js': own['/index.js'].replace(/'dueq\/(\w+)'/g, "'/vendor/dueq/$1.js'"),
    '/': pageWith('<script type="module" src="/index.js"></script>'),
  })
})

test("a tab that imports helpers from 'dueq' does not get the engine @long", async () => {
  const project = await newProject(APP)
  const bundles = async (names: string) => {
    await writeFile(
      join(project, 'src/index.js'),
      `import { ${names} } from 'dueq'\nconsole.log(${names})`,
    )
    await run(project, ['vite', 'build', '--outDir', 'by-vite', '--emptyOutDir'])
    expect(await webpack(project, 'optimization: { minimize: false }, performance: false')).toBe(
      CLEAN,
    )
    const folders = await Promise.all(
      ['by-vite', 'dist'].map((name) => filesOf(join(project, name))),
    )
    return folders.map((files) => Object.values(files).join('').includes(ENGINE_SIGN))
  }
  expect(await bundles('QueueError, PermanentError, outbox, forward, defineJobs')).toEqual([
    false,
    false,
  ])
  expect(await bundles('openQueue')).toEqual([true, true])
})
