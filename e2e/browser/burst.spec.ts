import { DEAF_WORKER } from '../support/deaf-worker.ts'
import { codeOf, expect, OPEN, setQuota, tabOnOwnWorker, test } from './site.ts'

/** Pushes until the worker has appended in a burst, and then empties the queue. */
async function tabInBurst(site, source = DEAF_WORKER) {
  const page = await tabOnOwnWorker(site, source)
  await page.evaluate(async () => {
    window.appends = []
    window.tally = new BroadcastChannel('appends')
    tally.onmessage = ({ data }) => appends.push(data)
    while (appends.length === 0) await q.push('warming up').then(() => q.pop())
  })
  return page
}

const WITH_A_CLOCK = DEAF_WORKER.replace('Date.now = () => now', '')
const HEARING = DEAF_WORKER.replace('delete BroadcastChannel.prototype.onmessage', '')

const JOURNAL_LENGTH = `(${OPEN})('dueq:jobs').then((database) => new Promise((resolve) => {
  const records = database.transaction('records').objectStore('records')
  records.count(IDBKeyRange.lowerBound('z/')).onsuccess = ({ target }) => resolve(target.result)
  database.close()
}))`
const pushSingly = (count) =>
  `(async () => { for (let n = 0; n < ${count}; n++) await q.push(n) })()`

test('a journal that was kept for a stuck worker opens, and goes once the worker has', async ({
  site,
}) => {
  const stuck = await tabInBurst(site)
  const other = await site.tab({ hasWorker: false })
  await other.evaluate(pushSingly(300))
  expect(await other.evaluate(JOURNAL_LENGTH)).toBeGreaterThan(300)
  await stuck.close()
  await site.killWorkers()
  const later = await site.tab({ hasWorker: false })
  expect(await later.evaluate('q.popMany(999)')).toEqual([...Array(300).keys()])
  await later.evaluate(pushSingly(130))
  expect(await later.evaluate(JOURNAL_LENGTH)).toBeLessThan(130)
})

test('a queue is not destroyed under a stuck worker, which could go on appending', async ({
  site,
}) => {
  const stuck = await tabInBurst(site)
  const other = await site.tab({ hasWorker: false })
  expect(await other.evaluate('q.destroy().catch(({ code, message }) => [code, message])')).toEqual(
    ['STORAGE', expect.stringContaining('stuck SharedWorker')],
  )
  await stuck.evaluate('q.push("kept")')
  expect(await other.evaluate('dueq.openQueue("jobs").popMany(9)')).toEqual(['kept'])
})

test('a worker in a burst learns that another engine has destroyed its queue', async ({ site }) => {
  const page = await tabInBurst(site, HEARING)
  const other = await site.tab({ hasWorker: false })
  await other.evaluate('q.destroy()')
  expect(await codeOf(page, 'q.push(1)')).toBe('CLOSED')
  expect(await other.evaluate(JOURNAL_LENGTH)).toBe(0)
})

test('a burst does not go on in a database that was deleted and made again', async ({ site }) => {
  // With its connection closed, the worker is told nothing of the deletion.
  const closing = 'globalThis.onAdd = ({ transaction }) => transaction.db.close()'
  const page = await tabOnOwnWorker(site, `${DEAF_WORKER}; ${closing}`)
  await page.evaluate(async () => {
    const tally = new BroadcastChannel('appends')
    const isAppended = () =>
      new Promise((resolve) => {
        tally.onmessage = () => resolve(true)
        q.push(0).then(() => setTimeout(resolve, 300))
      })
    while (!(await isAppended()));
    await new Promise((deleted) => {
      indexedDB.deleteDatabase('dueq:jobs').onsuccess = deleted
    })
  })
  expect(await codeOf(page, 'q.push(1)')).toBe('CLOSED')
  expect(await page.evaluate(JOURNAL_LENGTH)).toBe(0)
})

test('after a pause, a worker notices that its store was wiped by hand', async ({ site }) => {
  const page = await tabInBurst(site, WITH_A_CLOCK)
  await page.evaluate(`(${OPEN})('dueq:jobs').then((database) => new Promise((resolve) => {
    const wiping = database.transaction('records', 'readwrite')
    wiping.objectStore('records').clear()
    wiping.oncomplete = () => setTimeout(resolve, 150)
  }))`)
  expect(await codeOf(page, 'q.push(1)')).toBe('CLOSED')
})

test('an append that landed but was reported lost is not made twice', async ({ site }) => {
  const page = await tabInBurst(
    site,
    `${DEAF_WORKER}
    let added = 0
    globalThis.onAdd = ({ transaction }) => {
      if (++added % 3 > 0) return
      transaction.addEventListener('complete', (event) => {
        event.stopImmediatePropagation()
        transaction.dispatchEvent(new Event('abort'))
      })
    }`,
  )
  await page.evaluate(pushSingly(20))
  expect(await page.evaluate('q.popMany(99)')).toEqual([...Array(20).keys()])
  expect(await page.evaluate('appends.length')).toBeGreaterThan(6)
})

test('single pushes that fill the quota are refused whole, and single pops drain it', async ({
  site,
}) => {
  await setQuota(await site.tab({ queue: false }), 3e6)
  const page = await tabInBurst(site)
  const { pushed, code } = await page.evaluate(async () => {
    for (let pushed = 0; pushed < 9999; pushed++) {
      const { code } = await q.push(crypto.getRandomValues(new Uint8Array(3000))).catch((e) => e)
      if (code) return { pushed, code }
    }
  })
  expect(code).toBe('STORAGE_FULL')
  const popped = await page.evaluate(async () => {
    for (let popped = 0; ; popped++) if (!(await q.pop())) return popped
  })
  expect(popped).toBe(pushed)
})
