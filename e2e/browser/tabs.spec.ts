import { expect, INSECURE_HOST, MODES, test } from './site.ts'

const TABS = 8

/** Each tab pushes its share while it pops, until all the jobs have been seen. */
async function pushAndPop(pages, total) {
  const perTab = total / pages.length
  const popped = await Promise.all(
    pages.map((page, tab) =>
      page.evaluate(
        async ({ first, perTab, total }) => {
          const mine = []
          const finished = new AbortController()
          let next = 0
          const push = async () => {
            while (next < perTab) await q.push(first + next++)
          }
          const pop = async () => {
            for (;;) mine.push(await q.pop({ wait: Infinity, signal: finished.signal }))
          }
          q.subscribe(() => q.snapshot()?.totals.done === total && finished.abort('finished'))
          const popUntilFinished = () =>
            pop().catch((reason) => reason === 'finished' || Promise.reject(reason))
          await Promise.all(Array.from({ length: 25 }, () => [push(), popUntilFinished()]).flat())
          return mine
        },
        { first: tab * perTab, perTab, total },
      ),
    ),
  )
  expect(popped.flat().sort((a, b) => a - b)).toEqual([...Array(total).keys()])
  expect(await pages[0].evaluate('q.count()')).toBe(0)
  return popped
}

for (const { mode, transport, hasWorker } of MODES) {
  test(`8 tabs push and pop 10,000 jobs, each once, ${mode} @long`, async ({ site }) => {
    const pages = await site.tabs(TABS, { hasWorker })
    for (const page of pages) expect((await page.evaluate('q.stats()')).transport).toBe(transport)
    expect(await site.sharedWorkers()).toHaveLength(hasWorker ? 1 : 0)
    const popped = await pushAndPop(pages, 10_000)
    expect(popped.filter((mine) => mine.length > 0).length).toBeGreaterThan(1)
  })

  test(`2 tabs push and pop 200 jobs, each once, ${mode}`, async ({ site }) => {
    await pushAndPop(await site.tabs(2, { hasWorker }), 200)
  })

  test(`jobs survive a browser restart, ${mode}`, async ({ site }) => {
    const before = await site.tab({ hasWorker })
    await before.evaluate(async () => {
      await q.pushMany([...Array(10_000).keys()])
      await q.push(new File([new Uint8Array(300_000).fill(7)], 'photo'))
      await q.push('later', '+1 hour')
      await q.popMany(100)
    })
    await site.quit()
    const after = await site.tab({ hasWorker })
    const numbers = await after.evaluate('q.popMany(9900)')
    expect(numbers).toEqual([...Array(10_000).keys()].slice(100))
    const file = await after.evaluate(async () => {
      const file = await q.pop()
      return [file.name, file.size, (await file.bytes()).every((byte) => byte === 7)]
    })
    expect(file).toEqual(['photo', 300_000, true])
    expect(await after.evaluate('q.count("delayed")')).toBe(1)
  })

  test(`a waiter in another tab wakes on a push, and when a job falls due, ${mode}`, async ({
    site,
  }) => {
    const [waiter, pusher] = await site.tabs(2, { hasWorker })
    for (const delay of [0, 300]) {
      await waiter.evaluate('window.popping = q.pop({ wait: Infinity }); q.count()')
      await pusher.evaluate(`q.push(${delay}, { delay: ${delay} })`)
      expect(await waiter.evaluate('popping')).toBe(delay)
    }
  })

  test(`the last tab works on after 30 others close with calls open, ${mode} @long`, async ({
    site,
  }) => {
    const survivor = await site.tab({ hasWorker })
    await survivor.evaluate('q.pushMany([...Array(30).keys()])')
    for (let round = 0; round < 5; round++) {
      const pages = await site.tabs(6, { hasWorker })
      for (const page of pages) {
        await page.evaluate(async () => {
          await q.reserve({ lease: '1 hour', wait: Infinity })
          q.pop({ wait: Infinity, names: ['none'] })
          ;(async () => {
            for (;;) await q.count()
          })()
        })
      }
      await Promise.all(pages.map((page) => page.close()))
    }
    await survivor.evaluate('void q.work(() => {})')
    await expect
      .poll(() => survivor.evaluate('q.stats()'))
      .toMatchObject({ outstanding: 0, totals: { done: 30, failed: 0 } })
  })
}

for (const { origin, hasLocks } of [
  { origin: '127.0.0.1', hasLocks: true },
  { origin: INSECURE_HOST, hasLocks: false },
]) {
  test(`none of 8 busy engines starves, ${hasLocks ? 'with' : 'without'} Web Locks @long`, async ({
    site,
  }) => {
    const pages = await site.tabs(TABS, {
      hasWorker: false,
      origin: site.server.url.replace('127.0.0.1', origin),
    })
    expect(await pages[0].evaluate('"locks" in navigator')).toBe(hasLocks)
    // Nobody stops until everybody has had many turns.
    for (const page of pages) {
      await page.evaluate(() => {
        window.pushed = 0
        window.pushing = (async () => {
          for (; !window.isEnough; window.pushed++) await q.push(0)
        })()
      })
    }
    const counts = () => Promise.all(pages.map((page) => page.evaluate('pushed')))
    const before = await counts()
    const gains = async () => (await counts()).map((count, at) => count - before[at])
    await expect
      .poll(async () => Math.min(...(await gains())), { timeout: 90_000 })
      .toBeGreaterThan(10)
    const gained = await gains()
    await Promise.all(pages.map((page) => page.evaluate('window.isEnough = true; pushing')))
    expect(Math.max(...gained)).toBeLessThan(10 * Math.min(...gained))
    expect(await pages[0].evaluate('q.count()')).toBe((await counts()).reduce((a, b) => a + b))
  })
}

test('tabs on an insecure origin share a queue, and leave it without blame', async ({ site }) => {
  const pages = await site.tabs(4, { origin: site.server.url.replace('127.0.0.1', INSECURE_HOST) })
  await pushAndPop(pages, 1000)
  await pages[0].evaluate(
    'q.push("held").then(() => q.reserve({ lease: "1 hour" })).then(() => {})',
  )
  await pages[0].close()
  const job = await pages[1].evaluate('q.reserve({ wait: Infinity }).then(({ job }) => job)')
  expect(job).toMatchObject({ item: 'held', failures: 0 })
})
