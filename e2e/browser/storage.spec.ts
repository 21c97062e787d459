import { codeOf, expect, MODES, test } from './site.ts'

/** Keeps the page's latest connection in `connection`, and calls `onPut` after each record. */
const OBSERVE = `{
  const { put } = IDBObjectStore.prototype
  IDBObjectStore.prototype.put = function (...args) {
    window.connection = this.transaction.db
    const request = put.apply(this, args)
    if (this.name === 'records') window.onPut?.(request)
    return request
  }
}`
const observedTab = (site) =>
  site.tab({ hasWorker: false, prepare: (page) => page.addInitScript(OBSERVE) })

/** Opens a database in the page, by hand. */
const OPEN = `(name, version) => new Promise((resolve, reject) => {
  const opening = indexedDB.open(name, version)
  opening.onsuccess = () => resolve(opening.result)
  opening.onerror = () => reject(opening.error)
})`

async function setQuota(page, quotaSize) {
  const session = await page.context().newCDPSession(page)
  const { origin } = new URL(page.url())
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize })
}

test('a connection closed under the queue is opened again', async ({ site }) => {
  const page = await observedTab(site)
  await page.evaluate('q.push(1).then(() => connection.close()).then(() => q.push(2))')
  expect(await page.evaluate('q.popMany(9)')).toEqual([1, 2])
})

test('IndexedDB that stays dead, as on iOS after backgrounding, says to reload', async ({
  site,
}) => {
  const page = await site.tab({ hasWorker: false })
  await page.evaluate('q.push("kept")')
  const failure = (call) =>
    page.evaluate(`${call}.catch(({ code, message }) => ({ code, message }))`)
  const advised = {
    code: 'STORAGE',
    message: expect.stringMatching(/server lost.*Reload the page/),
  }
  await page.evaluate(() => {
    window.lost = () => {
      throw new DOMException('Connection to Indexed Database server lost', 'UnknownError')
    }
    IDBDatabase.prototype.transaction = lost
  })
  expect(await failure('q.push("refused")')).toEqual(advised)
  await page.evaluate('void (IDBFactory.prototype.open = lost)')
  expect(await failure('q.push("refused")')).toEqual(advised)
  expect(await failure('dueq.listQueues()')).toEqual(advised)
  await page.reload()
  expect(await page.evaluate('dueq.openQueue("jobs").popMany(9)')).toEqual(['kept'])
})

test('a transaction that is refused as it commits stores nothing', async ({ site }) => {
  const page = await observedTab(site)
  await page.evaluate('q.push(1)')
  for (const [name, code] of [
    ['QuotaExceededError', 'STORAGE_FULL'],
    [undefined, 'STORAGE'],
  ]) {
    await page.evaluate((name) => {
      window.onPut = (request) => {
        window.onPut = undefined
        request.transaction.commit = () => {
          const value = name ? new DOMException('', name) : null
          Object.defineProperty(request.transaction, 'error', { value }).abort()
        }
      }
    }, name)
    expect(await codeOf(page, 'q.push(2)')).toBe(code)
    expect(await page.evaluate('q.count()')).toBe(1)
  }
})

test('a commit that landed but was reported lost is not made twice', async ({ site }) => {
  const page = await observedTab(site)
  await page.evaluate(async () => {
    await q.push(1)
    window.onPut = ({ transaction }) => {
      window.onPut = undefined
      transaction.addEventListener('complete', (event) => {
        event.stopImmediatePropagation()
        transaction.dispatchEvent(new Event('abort'))
      })
    }
    await q.push(2)
  })
  expect(await page.evaluate('q.popMany(9)')).toEqual([1, 2])
})

test('a waiter hears of a push whose tab never learns that it committed', async ({ site }) => {
  const [writer, waiter] = [await observedTab(site), await site.tab({ hasWorker: false })]
  await writer.evaluate('q.push("not yet", "+1 hour")')
  await waiter.evaluate(async () => {
    window.popping = q.pop({ wait: Infinity })
    await new Promise((watching) => q.subscribe(watching))
    await q.count()
  })
  await writer.evaluate(() => {
    window.onPut = ({ transaction }) =>
      transaction.addEventListener('complete', (event) => event.stopImmediatePropagation())
    q.push('last words').catch(() => {})
  })
  expect(await waiter.evaluate('popping')).toBe('last words')
})

test('storage that never answers gives a named error, and works once it does @long', async ({
  site,
}) => {
  const [held, silent, busy] = await site.tabs(3, { queue: false, hasWorker: false })
  // An upgrade that an old connection blocks, behind which every open waits.
  await held.evaluate(`(async () => {
    await dueq.openQueue('held').push('kept')
    window.old = await (${OPEN})('dueq:held')
    const upgrade = indexedDB.open('dueq:held', 2)
    upgrade.onupgradeneeded = () => upgrade.transaction.abort()
    upgrade.onerror = (event) => event.preventDefault()
    await new Promise((blocked) => { upgrade.onblocked = blocked })
    window.release = () => old.close()
    window.q = dueq.openQueue('held')
  })()`)
  await silent.evaluate(async () => {
    await dueq
      .openQueue('silent')
      .push('kept')
      .then(() => {})
  })
  await silent.reload()
  await silent.evaluate(() => {
    const { open } = indexedDB
    const never = Object.assign(new EventTarget(), { constructor: IDBOpenDBRequest })
    indexedDB.open = () => Object.setPrototypeOf(never, IDBOpenDBRequest.prototype)
    window.release = () => Object.assign(indexedDB, { open }) && undefined
    window.q = dueq.openQueue('silent')
  })
  // A transaction that never ends, behind which every other waits.
  await busy.evaluate(`(async () => {
    window.q = dueq.openQueue('busy')
    await q.push('kept')
    const records = (await (${OPEN})('dueq:busy')).transaction('records', 'readwrite').objectStore('records')
    window.release = () => records.transaction.abort()
    const spin = () => { records.count().onsuccess = spin }
    spin()
  })()`)
  await Promise.all(
    [held, silent, busy].map(async (page) => {
      const { code, message } = await page.evaluate(
        'q.push("refused").catch(({ code, message }) => ({ code, message }))',
      )
      expect([code, message]).toEqual(['STORAGE', expect.stringMatching(/in time.*reload/i)])
      await page.evaluate('release()')
      await page.evaluate('q.push("added")')
      expect(await page.evaluate('q.popMany(9)')).toEqual(['kept', 'added'])
    }),
  )
})

for (const { mode, hasWorker } of MODES) {
  test(`a newer database is refused and left whole, ${mode}`, async ({ site }) => {
    const page = await site.tab({ hasWorker })
    await page.evaluate('q.push(1)')
    await page.evaluate(
      'window.waiting = q.pop({ wait: Infinity, names: ["none"] }).catch((e) => e.code); q.count()',
    )
    const records = `(${OPEN})('dueq:jobs', 2).then((database) => new Promise((resolve) => {
      const all = database.transaction('records').objectStore('records').getAll()
      all.onsuccess = () => resolve(all.result.map(String))
    }))`
    const before = await page.evaluate(records)
    expect(await page.evaluate('waiting')).toBe('NEWER_FORMAT')
    for (const call of ['q.push(2)', 'q.clear()', 'dueq.openQueue("jobs").destroy()']) {
      expect(await codeOf(page, call)).toBe('NEWER_FORMAT')
    }
    expect(before.length).toBeGreaterThan(0)
    expect(await page.evaluate(records)).toEqual(before)
  })

  test(`wiping the records by hand closes a busy queue, and a new one works, ${mode}`, async ({
    site,
  }) => {
    const page = await site.tab({ hasWorker })
    const code = await page.evaluate(`(async () => {
      await q.push(0)
      const database = await (${OPEN})('dueq:jobs')
      for (let n = 0; n < 20; n++) await q.push(n)
      database.transaction('records', 'readwrite').objectStore('records').clear()
      for (let n = 0; n < 200; n++) await q.push(n)
    })().catch((error) => error.code)`)
    expect(code).toBe('CLOSED')
    const later = await site.tab({ hasWorker: false })
    expect(await later.evaluate('q.push("new").then(() => q.popMany(9))')).toEqual(['new'])
  })

  test(`clearing site data closes the queue, and a new one works, ${mode}`, async ({ site }) => {
    const page = await site.tab({ hasWorker })
    await page.evaluate('q.push(1)')
    await page.evaluate(
      'window.waiting = q.pop({ wait: Infinity, names: ["none"] }).catch((e) => e.code); q.count()',
    )
    const session = await page.context().newCDPSession(page)
    await session.send('Storage.clearDataForOrigin', {
      origin: site.server.url,
      storageTypes: 'all',
    })
    expect(await page.evaluate('waiting')).toBe('CLOSED')
    expect(await codeOf(page, 'q.push(2)')).toBe('CLOSED')
    await page.evaluate('window.q = dueq.openQueue("jobs"); q.push(3)')
    expect(await page.evaluate('q.popMany(9)')).toEqual([3])
  })
}

for (const { itemBytes, perCall } of [
  { itemBytes: 200, perCall: 1000 },
  { itemBytes: 200_000, perCall: 1 },
]) {
  test(`a queue of ${itemBytes}-byte items that fills the quota can be drained and cleared`, async ({
    site,
  }) => {
    const page = await site.tab()
    await setQuota(page, 12e6)
    const fill = () =>
      page.evaluate(
        async ([itemBytes, perCall]) => {
          const tenth = () => Math.random().toString(36).slice(2, 12)
          const item = () => Array.from({ length: itemBytes / 10 }, tenth).join('')
          for (let pushed = 0; pushed * itemBytes < 50e6; pushed += perCall) {
            const error = await q.pushMany(Array.from({ length: perCall }, item)).catch((e) => e)
            if (error.code) return { pushed, code: error.code }
          }
        },
        [itemBytes, perCall],
      )
    const { pushed, code } = await fill()
    expect(code).toBe('STORAGE_FULL')
    expect(pushed * itemBytes).toBeGreaterThan(1e6)
    expect(await page.evaluate('q.count()')).toBe(pushed)
    const drained = await page.evaluate(async (perCall) => {
      for (let drained = 0; ; ) {
        const leases = await q.reserveMany(Math.ceil(perCall / 2))
        if (leases.length === 0) return drained
        drained += (await Promise.all(leases.map((lease) => lease.ack()))).length
      }
    }, perCall)
    expect(drained).toBe(pushed)

    const second = await fill()
    expect(second.code).toBe('STORAGE_FULL')
    expect(await page.evaluate('q.clear()')).toBe(second.pushed)
    await expect.poll(() => codeOf(page, 'q.push(1)')).toBe('no error')
  })
}

test('a small queue and an emptied one store little', async ({ site }) => {
  const page = await site.tab({ hasWorker: false })
  const storedBytes = () =>
    page.evaluate(`(${OPEN})('dueq:jobs').then(async (database) => {
      const values = await Promise.all([...database.objectStoreNames].map((name) => new Promise((resolve) => {
        const all = database.transaction(name).objectStore(name).getAll()
        all.onsuccess = () => resolve(all.result)
      })))
      return values.flat().reduce((sum, value) => sum + value.buffer.byteLength, 0)
    })`)
  await page.evaluate('(async () => { for (let n = 0; n < 150; n++) await q.push(n) })()')
  expect(await storedBytes()).toBeLessThan(0.5e6)
  await page.evaluate(
    '(async () => { for (let n = 0; n < 8; n++) await q.pushMany(Array(5000).fill("x".repeat(200))) })()',
  )
  expect(await storedBytes()).toBeGreaterThan(10e6)
  await page.evaluate('(async () => { while ((await q.popMany(5000)).length); })()')
  // The next call confirms the last pop's receipt.
  await page.evaluate('q.resume()')
  await expect.poll(storedBytes).toBeLessThan(1e6)
  await page.evaluate('q.destroy()')
  expect(await storedBytes()).toBe(0)
})

test('a push from an engine that is behind leaves the ballast whole', async ({ site }) => {
  const deaf = (page) => page.addInitScript('delete BroadcastChannel.prototype.onmessage')
  const behind = await site.tab({ hasWorker: false, prepare: deaf })
  const ahead = await site.tab({ hasWorker: false })
  const pieces = () =>
    ahead.evaluate(`(${OPEN})('dueq:jobs').then((database) => new Promise((resolve) => {
      const count = database.transaction('ballast').objectStore('ballast').count()
      count.onsuccess = () => resolve(count.result)
    }))`)
  await behind.evaluate('q.count()')
  await ahead.evaluate('q.pushMany(Array(5000).fill("x".repeat(1000)))')
  const before = await pieces()
  expect(before).toBeGreaterThan(10)
  await behind.evaluate('q.push(1)')
  expect(await pieces()).toBeGreaterThanOrEqual(before)
})

test('listQueues names the queues that exist', async ({ site }) => {
  const page = await site.tab({ queue: false })
  await page.evaluate(`(async () => {
    await (${OPEN})('not a queue')
    for (const name of ['mail/b', 'mail/a', '__proto__', 'mail/gone', '🙂\\0']) await dueq.openQueue(name).push(1)
    await dueq.openQueue('mail/gone').destroy()
    dueq.openQueue('never used')
  })()`)
  expect(await page.evaluate('dueq.listQueues()')).toEqual([
    '__proto__',
    'mail/a',
    'mail/b',
    '🙂\0',
  ])
  expect(await page.evaluate('dueq.listQueues({ prefix: "mail/" })')).toEqual(['mail/a', 'mail/b'])
  expect(await codeOf(page, 'dueq.listQueues({ prefix: 1 })')).toBe('INVALID_ARGUMENT')
})

test('an app can see how safe and full its storage is, and ask for persistence', async ({
  site,
}) => {
  const page = await site.tab()
  await page.evaluate('q.push(1)')
  const { persistent, usage, quota } = await page.evaluate('dueq.storageStatus()')
  expect([persistent, usage > 0, quota > usage]).toEqual([false, true, true])
  expect(await page.evaluate('dueq.requestPersistence()')).toBe(false)
  const session = await page.context().newCDPSession(page)
  await session.send('Browser.grantPermissions', {
    origin: site.server.url,
    permissions: ['durableStorage'],
  })
  expect(await page.evaluate('dueq.requestPersistence()')).toBe(true)
  expect(await page.evaluate('dueq.storageStatus()')).toMatchObject({ persistent: true })
})
