import type { Browser } from 'puppeteer-core'
import { freeze, launchPlainChromium, thaw } from './device.ts'
import { codeOf, expect, MODES, test } from './site.ts'

// Playwright cannot follow a page into the back/forward cache. Puppeteer can.
let browser: Browser
test.beforeAll(async () => {
  browser = await launchPlainChromium()
})
test.afterEach(async () => {
  for (const page of (await browser.pages()).slice(1)) await page.close()
})
test.afterAll(() => browser.close())

async function openTab(site, hasWorker = true) {
  const page = await browser.newPage()
  await page.goto(`${site.server.url}/app`)
  await page.evaluate((hasWorker) => {
    addEventListener('pagehide', () => window.beforeHiding?.())
    window.q = dueq.openQueue('jobs', hasWorker ? {} : { worker: false })
    document.addEventListener('freeze', () => (window.isFrozen = true))
  }, hasWorker)
  return page
}

const WHY_NOT_CACHED =
  'JSON.stringify(performance.getEntriesByType("navigation")[0].notRestoredReasons)'

test('a page that is left while its engine reads stops hearing the others', async ({ site }) => {
  const other = await openTab(site, false)
  const page = await openTab(site, false)
  await page.evaluate(async () => {
    await q.push('job')
    // It wakes the engine, whose read has begun by the time of the next listener.
    window.beforeHiding = () => document.dispatchEvent(new Event('resume'))
  })
  await page.goto(`${site.server.url}/`)
  expect(await other.evaluate('q.pop()')).toBe('job')
  await page.goBack()
  expect(await page.evaluate(WHY_NOT_CACHED)).not.toContain('broadcastchannel')
})

for (const { mode, transport, hasWorker } of MODES) {
  test(`a page goes into the back/forward cache and comes back, ${mode}`, async ({ site }) => {
    const other = await openTab(site, hasWorker)
    await other.evaluate('q.push("held")')
    const page = await openTab(site, hasWorker)
    await page.evaluate(async () => {
      window.lease = await q.reserve({ lease: '1 hour' })
      window.waiting = q.reserve({ wait: Infinity, names: ['later'] })
      await new Promise((watching) => q.subscribe(() => q.snapshot() && watching()))
      await q.count()
    })
    await page.goto(`${site.server.url}/`)

    const job = await other.evaluate(
      'q.reserve({ wait: Infinity }).then((it) => it.ack().then(() => it.job))',
    )
    expect(job).toMatchObject({ item: 'held', failures: 0 })
    await other.evaluate('q.push("meanwhile", { name: "later" })')

    await page.goBack()
    expect(await page.evaluate('"lease" in window'), await page.evaluate(WHY_NOT_CACHED)).toBe(true)
    expect(await page.evaluate('lease.ack().catch(({ code }) => code)')).toBe('LEASE_LOST')
    expect(await page.evaluate('waiting.then((it) => it.ack().then(() => it.item))')).toBe(
      'meanwhile',
    )
    expect(await page.evaluate('q.stats()')).toMatchObject({ outstanding: 0, transport })
  })

  test(`a frozen tab loses its lease without blame, and holds nobody up, ${mode}`, async ({
    site,
  }) => {
    const frozen = await openTab(site, hasWorker)
    const other = await openTab(site, hasWorker)
    await frozen.evaluate(async () => {
      await q.push('job')
      window.lease = await q.reserve({ lease: 500 })
      window.pushed = 0
      window.pushing = (async () => {
        for (; !window.isEnough; window.pushed++) await q.push('busy', { name: 'busy' })
      })()
    })
    await other.evaluate('q.count()')
    await freeze(frozen)
    const take = 'q.reserve({ wait: Infinity, names: [""], lease: "1 hour" }).then((it) => it.job)'
    const job = await other.evaluate(take)
    expect(job).toMatchObject({ item: 'job', failures: 0 })

    await thaw(frozen)
    for (const call of ['ack()', 'fail(new Error())', 'extend()']) {
      expect(await codeOf(frozen, `lease.${call}`)).toBe('LEASE_LOST')
    }
    expect(await other.evaluate((id) => q.get(id), job.id)).toEqual(job)
    const pushed = await frozen.evaluate('window.isEnough = true; pushing.then(() => pushed)')
    expect(await other.evaluate('q.count("ready")')).toBe(pushed)
  })
}

test('a frozen subscriber is sent one merged notice', async ({ site }) => {
  const frozen = await openTab(site)
  const other = await openTab(site)
  await frozen.evaluate(() => {
    window.counts = new Set()
    q.subscribe(() => counts.add(q.snapshot().ready))
  })
  await expect.poll(() => frozen.evaluate('counts.size')).toBe(1)
  await freeze(frozen)
  await other.evaluate('(async () => { for (let n = 0; n < 100; n++) await q.push(n) })()')
  await thaw(frozen)
  await expect.poll(() => frozen.evaluate('counts.has(100)')).toBe(true)
  expect(await frozen.evaluate('counts.size')).toBeLessThan(5)
})
