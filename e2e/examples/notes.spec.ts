import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { expect, type Page, test } from '@playwright/test'
import { openQueue } from 'dueq/client'
import { root } from '../../scripts/project.mjs'
import { fireSync } from '../outbox/sync-event.ts'
import { launchChromium } from '../support/chromium.ts'
import { freshBuild } from '../support/server.ts'
import { tempDir } from '../support/temp.ts'

const MARKUP = '<img src=x onerror="document.title=1">'

/** Runs serve.ts as `npm start` does, but on a build and data of its own. */
async function serveNotes(data: string, port = '0') {
  const args = ['examples/notes/serve.ts', '--data', data, '--dist', await freshBuild()]
  const env = { ...process.env, PORT: port, WRANGLER_LOG_PATH: data }
  const child = spawn(process.execPath, args, { cwd: root, env })
  const closed = once(child, 'close')
  let output = ''
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text
        const address = /is running at (\S+)\n/.exec(output)?.[1]
        if (address) resolve(address)
      })
    }
    closed.then(() => reject(new Error(output)), reject)
  })
  async function stop(): Promise<void> {
    child.kill('SIGINT')
    await closed
  }
  return { url, stop, [Symbol.asyncDispose]: stop }
}

/** A real PNG, followed by enough noise to take several rows at the edge. */
async function photoFrom(page: Page): Promise<Buffer> {
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 64, height: 48 } })
  return Buffer.concat([png, randomBytes(2_500_000)])
}

test('notes written with the server down survive a reload, and reach it later @long', async () => {
  test.slow()
  const data = tempDir('notes')
  await using server = await serveNotes(data)
  await using browser = await launchChromium()
  const errors: Error[] = []
  browser.on('weberror', (event) => errors.push(event.error()))
  const [page, other] = [await browser.newPage(), await browser.newPage()]
  const write = async (text: string) => {
    const before = await page.getByRole('article').count()
    await page.getByRole('button', { name: 'New note' }).click()
    await expect(page.getByRole('article')).toHaveCount(before + 1)
    await page.keyboard.type(text)
  }

  await test.step('online, a note reaches the server', async () => {
    await page.goto(server.url)
    await page.evaluate(() => navigator.serviceWorker.ready)
    await write('Milk')
    await expect(page.locator('#server li')).toHaveText([/Milk/])
    await expect(page.getByRole('article')).toContainText('Saved')
    await expect(serveNotes(data)).rejects.toThrow(`already runs at ${server.url}`)
  })

  await test.step("the page's token can only push", async () => {
    const token = await (await fetch(`${server.url}/api/token`, { method: 'POST' })).text()
    await using edge = openQueue('notes', { url: `${server.url}/api`, token })
    await expect(edge.pop()).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
  })

  const photo = await photoFrom(page)
  await test.step('offline, two tabs load and show one queue', async () => {
    await server.stop()
    await expect(fetch(server.url)).rejects.toThrow()
    await write('Trip')
    await page.getByRole('textbox').first().fill(MARKUP)
    const picker = page.locator('input[type=file]').first()
    await picker.setInputFiles({ name: 'a.svg', mimeType: 'image/svg+xml', buffer: photo })
    await expect(page.getByRole('alert')).toContainText('a.svg is not a JPEG')
    await picker.setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: photo })
    await expect(page.getByAltText('Attached photo')).toBeVisible()

    await page.reload()
    await other.goto(server.url)
    for (const tab of [page, other]) {
      await expect(tab.locator('#why')).toContainText('cannot be reached')
      await expect(tab.locator('#waiting li', { hasText: 'Photo' })).toContainText(MARKUP)
      await expect(tab.getByRole('textbox').first()).toHaveValue(MARKUP)
      await expect(tab.getByAltText('Attached photo')).toHaveJSProperty('naturalWidth', 64)
    }
    // All of the edits, a photo, and at most a version that was on its way.
    expect(await other.locator('#waiting li').count()).toBeLessThanOrEqual(3)
    await expect(page).toHaveTitle('Notes')
  })

  for (const tab of [page, other]) await tab.close()
  await using _restarted = await serveNotes(data, new URL(server.url).port)
  await test.step('the server comes back with its data, and gets the rest with no tab open', async () => {
    await fireSync(browser, { origin: server.url, queue: 'notes' })
    const notes = async () => (await fetch(`${server.url}/api/notes`)).json()
    await expect.poll(notes).toMatchObject([
      { text: 'Milk', photoIds: [] },
      { text: MARKUP, photoIds: [expect.any(String)] },
    ])
    const stored = await fetch(`${server.url}/api/photos/${(await notes())[1].photoIds[0]}`)
    expect(photo.equals(await stored.bytes())).toBe(true)
  })

  await test.step('the next visit shows that, and can delete a note', async () => {
    const next = await browser.newPage()
    await next.goto(server.url)
    await expect(next.getByRole('status')).toHaveText('All sent')
    await expect(next.locator('#server li')).toContainText([MARKUP, 'Milk'])
    next.once('dialog', (dialog) => dialog.accept())
    await next.getByRole('button', { name: 'Delete' }).first().click()
    await expect(next.locator('#server li')).toHaveText([/Milk/])
  })
  expect(errors.filter(({ message }) => !message.startsWith('a.svg'))).toEqual([])
})
