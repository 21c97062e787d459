import { expect, MODES, tabOnOwnWorker, test } from './site.ts'

const HOLD = `q.push('job').then(() => q.reserve({ lease: '1 hour' })).then((it) => { window.lease = it })`
const TAKE = 'q.reserve({ wait: Infinity }).then((it) => (window.lease = it).job)'

for (const { mode, hasWorker } of MODES) {
  test(`a crashed tab's lease returns at once, as a failure, ${mode}`, async ({ site }) => {
    const holder = await site.tab({ hasWorker })
    await holder.evaluate('q.reserve()')
    // It starts while the holder has no lease, and so finds none on disk.
    const other = await site.tab({ hasWorker })
    await other.evaluate('q.count()')
    await holder.evaluate(HOLD)
    await site.crash(holder)
    expect(await other.evaluate(TAKE)).toMatchObject({ failures: 1, error: { name: 'HolderDied' } })
  })

  test(`a closed tab's lease returns at once, as no failure, ${mode}`, async ({ site }) => {
    const [holder, other] = await site.tabs(2, { hasWorker })
    await other.evaluate('q.count()')
    await holder.evaluate(HOLD)
    await holder.close()
    expect(await other.evaluate(TAKE)).toMatchObject({ attempt: 2, failures: 0 })
  })

  test(`leaving the last tab is no failure, however late the next visit, ${mode}`, async ({
    site,
  }) => {
    const last = await site.tab({ hasWorker })
    await last.evaluate(HOLD)
    await last.reload()
    await last.evaluate('void (window.q = dueq.openQueue("jobs"))')
    const again = await last.evaluate('q.reserve({ lease: "1 hour" }).then((it) => it.job)')
    expect(again).toMatchObject({ attempt: 2, failures: 0 })
    await last.goto('about:blank')

    const prepare = (page) =>
      page.addInitScript('{ const { now } = Date; Date.now = () => now() + 864e5 }')
    const nextDay = await site.tab({ hasWorker: false, prepare })
    expect(await nextDay.evaluate(TAKE)).toMatchObject({ attempt: 3, failures: 0 })
    await expect.poll(() => nextDay.evaluate('localStorage.length')).toBe(0)
  })
}

test("a live tab's lease survives the worker, and is still watched", async ({ site }) => {
  const [first, second, other] = await site.tabs(3)
  await first.evaluate(HOLD)
  await second.evaluate(HOLD)
  expect(await site.killWorkers()).toBe(1)
  expect(await other.evaluate('q.stats()')).toMatchObject({
    reserved: 2,
    transport: 'shared-worker',
  })
  await first.evaluate('lease.ack()')
  await site.crash(second)
  expect(await other.evaluate(TAKE)).toMatchObject({ failures: 1 })
})

test('after the browser is killed, the first take finds the jobs that it held', async ({
  site,
}) => {
  await (await site.tab()).evaluate(HOLD)
  await site.killBrowser()
  const job = await (await site.tab()).evaluate('q.reserve().then((it) => it.job)')
  expect(job).toMatchObject({ item: 'job', failures: 1 })
})

test("the end of a job's SharedWorker is no failure, unless it happens twice", async ({ site }) => {
  const source = `import '/dueq/worker.js'
    import { openQueue } from '/dueq/browser.js'
    openQueue('jobs').work(() => new Promise(() => {}), { lease: '1 hour' })`
  const page = await tabOnOwnWorker(site, source)
  const id = await page.evaluate('q.push("job")')
  for (const [at, failures] of [0, 0, 1].entries()) {
    if (at > 0) await site.killWorkers()
    const job = { state: 'reserved', attempt: at + 1, failures }
    await expect.poll(() => page.evaluate((id) => q.get(id), id)).toMatchObject(job)
  }
})

test('a turn that is never given back holds nobody up', async ({ site }) => {
  const pages = await site.tabs(2, { hasWorker: false })
  await pages[0].evaluate(
    'new Promise((held) => navigator.locks.request("dueq-turn:dueq:jobs", () => new Promise(held)).catch(() => { window.wasStolen = true })).then(() => {})',
  )
  const push = '(async () => { for (let n = 0; n < 20; n++) await q.push(n) })()'
  await Promise.all(pages.map((page) => page.evaluate(push)))
  expect(await pages[0].evaluate('q.count()')).toBe(40)
  await expect.poll(() => pages[0].evaluate('window.wasStolen')).toBe(true)
})
