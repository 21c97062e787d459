import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { BACKENDS, test, until } from './device.ts'

const UPLOAD_MS = 200_000
/** Chromium runs a long-hidden page's chained timers once a minute. */
const THROTTLED_MS = 50_000

/** Runs in the page. `gaps` are the times between the turns of a timer that asks for one second. */
function watchTimers() {
  window.gaps = []
  let last = Date.now()
  setInterval(() => {
    gaps.push(Date.now() - last)
    last = Date.now()
  }, 1000)
}

const CONSUMERS = {
  async work(url) {
    const upload = (body, { signal }) => fetch(url, { method: 'PUT', body, signal })
    q.work(async (body, job) => (await upload(body, job)).status, { concurrency: 4 })
    window.begin = () => q.push('photo')
  },
  async outbox(url) {
    const box = (await import('dueq')).outbox(q, { owner: () => 'ann' })
    // Large enough for the default timeout to allow it 200 s.
    const body = new Uint8Array(300_000)
    window.begin = async () => (await box.send(url, { method: 'PUT', body })).id
  },
}

test('a 200 s upload runs once in a tab whose timers are throttled @long', async ({ device }) => {
  test.setTimeout(15 * 60_000)
  const cases = []
  for (const backend of BACKENDS) {
    for (const [consumer, start] of Object.entries(CONSUMERS)) {
      const name = `${consumer} with ${backend}`
      const url = `/upload/${cases.length}`
      const seen = { name, started: 0, aborted: 0 }
      device.server.routes[url] = async (request, response) => {
        seen.started++
        request.resume()
        response.on('close', () => response.writableEnded || seen.aborted++)
        await sleep(UPLOAD_MS, undefined, { ref: false })
        response.writeHead(204).end()
      }
      const page = await device.tab(backend, name)
      await page.evaluate(start, url)
      await page.evaluate(watchTimers)
      await until(page, 'performance.getEntriesByName("first-contentful-paint").length')
      cases.push({ page, seen })
    }
  }
  await device.blankTab()

  const run = async ({ page, seen }) => {
    await until(page, `gaps.some((gap) => gap > ${THROTTLED_MS})`, 7 * 60_000)
    const id = await page.evaluate('gaps.length = 0; begin()')
    await page.evaluate((id) => void q.result(id).then(() => (window.isDone = true)), id)
    const hasEnded = async () => seen.started > 1 || (await page.evaluate('window.isDone'))
    await expect.poll(hasEnded, { timeout: 2 * UPLOAD_MS }).toBe(true)
    const { gaps, ...state } = await page.evaluate(
      '({ gaps, errors, hidden: document.hidden, isDone: window.isDone })',
    )
    const wasThrottled = gaps.length > 0 && gaps.every((gap) => gap > THROTTLED_MS)
    return { ...seen, ...state, wasThrottled }
  }
  const expected = { started: 1, aborted: 0, errors: [], hidden: true, isDone: true }
  expect(await Promise.all(cases.map(run))).toEqual(
    cases.map(({ seen: { name } }) => ({ name, ...expected, wasThrottled: true })),
  )
})
