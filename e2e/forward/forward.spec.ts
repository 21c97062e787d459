import { createHash } from 'node:crypto'
import type { Page } from '@playwright/test'
import { forward, importQueue } from 'dueq'
import { mintToken, openQueue } from 'dueq/client'
import { ManualClock, openQueue as openInMemory } from 'dueq/memory'
import { expect, type Site, test } from '../browser/site.ts'
import { type Edge, startEdge } from '../support/edge.ts'
import { type PoorLine, startProxy } from './proxy.ts'

const SECRET = 'a secret that is long enough to sign the tokens of these tests'
const PHOTO_BYTES = 5_000_000

let edge: Edge
let proxy: PoorLine

test.beforeAll(async () => {
  const entry = new URL('worker.ts', import.meta.url)
  edge = await startEdge({
    entry,
    objects: { QUEUES: 'QueueObject' },
    vars: { DUEQ_TOKEN: SECRET },
  })
})
test.afterAll(() => edge.stop())
test.beforeEach(async () => {
  proxy = await startProxy(edge.port)
})
test.afterEach(() => proxy.close())

const atEdge = (name: string) => openQueue(name, { url: edge.url, token: SECRET })
const sha256 = (bytes: ArrayBuffer) =>
  createHash('sha256').update(new Uint8Array(bytes)).digest('hex')
const pushOnly = (name: string) => mintToken(SECRET, { queues: [name], actions: ['push'] })
const statusOf = (tab: Page) => tab.evaluate('({ ...sync.status, error: undefined })')

/** Has a tab forward its queue, `q`, through the proxy. */
async function startForwarding(tab: Page, name: string, token: string): Promise<void> {
  await tab.evaluate(`(async () => {
    const { forward } = await import('/dueq/index.js')
    const { openQueue } = await import('/dueq/client.js')
    window.token = '${token}'
    window.sync = forward(q, openQueue('${name}', { url: '${proxy.url}', token: () => token }))
  })()`)
}

async function forwardingTabs(site: Site, name: string, token: string): Promise<Page[]> {
  const tabs = await site.tabs(3)
  for (const tab of tabs) await startForwarding(tab, name, token)
  return tabs
}

/** Returns the SHA-256 of its bytes. */
function pushPhoto(tab: Page, group: string): Promise<string> {
  return tab.evaluate(`(async () => {
    const bytes = new Uint8Array(${PHOTO_BYTES})
    for (let at = 0; at < bytes.length; at += 50000) crypto.getRandomValues(bytes.subarray(at, at + 50000))
    await q.push({ photo: new File([bytes], 'a.jpg', { type: 'image/jpeg' }) }, { group: '${group}' })
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
  })()`)
}

/** Jobs `from` to `to`, in five groups of the tab's own. Returns their ids. */
function pushJobs(tab: Page, name: number, from: number, to: number): Promise<string[]> {
  return tab.evaluate(`Promise.all(Array.from({ length: ${to - from} }, (_, at) =>
    q.push({ n: ${from} + at }, { group: '${name}/' + (at % 5) })))`)
}

test('work queued offline survives a restart and a poor line, once and in order @long', async ({
  site,
}) => {
  test.setTimeout(300_000)
  const token = await pushOnly('poor-line')
  proxy.loss = 1
  let tabs = await forwardingTabs(site, 'poor-line', token)
  const pushAll = async (base: number) =>
    (
      await Promise.all(
        tabs.map((tab, at) =>
          pushJobs(tab, at, base + 167 * at, base + Math.min(167 * (at + 1), 500)),
        ),
      )
    ).flat()
  const ids = await pushAll(0)
  const digest = await pushPhoto(tabs[0], '0/0')
  ids.push(...(await pushAll(500)))
  await expect.poll(() => statusOf(tabs[1])).toMatchObject({ state: 'held', reason: 'offline' })

  await site.killBrowser()
  tabs = await forwardingTabs(site, 'poor-line', token)
  expect(await tabs[0].evaluate('q.count()')).toBe(1001)

  // Jobs are consumed as they come, so that only the queue's memory of the source stops a repeat.
  await using server = atEdge('poor-line')
  const arrived = []
  const consumer = server.work((item, { id, group }) => void arrived.push({ ...item, id, group }), {
    concurrency: 15,
  })
  proxy.loss = 1 / 3
  const leftAfterRetry = async () => {
    await tabs[0].evaluate('sync.retryNow()')
    return tabs[0].evaluate('q.stats().then((stats) => stats.outstanding)')
  }
  await expect.poll(leftAfterRetry, { timeout: 200_000, intervals: [200] }).toBe(0)
  await expect.poll(() => server.count(), { timeout: 90_000 }).toBe(0)
  await consumer.stop()

  const jobs = arrived.filter(({ photo }) => !photo)
  expect(jobs.map(({ id }) => id).sort()).toEqual(ids.sort())
  expect(new Set(ids).size).toBe(1000)
  expect((await server.stats()).totals).toEqual({ pushed: 1001, done: 1001, failed: 0 })
  for (const members of Map.groupBy(arrived, ({ group }) => group).values()) {
    const order = members.map(({ n = 499.5 }) => n)
    expect(order).toEqual(order.toSorted((a, b) => a - b))
  }
  const photos = arrived.filter(({ photo }) => photo).map(({ photo }) => photo)
  expect(photos.map(({ name, type }) => [name, type])).toEqual([['a.jpg', 'image/jpeg']])
  expect(sha256(await photos[0].arrayBuffer())).toBe(digest)
  expect(new Set(proxy.batches.map(({ fate }) => fate)).size).toBe(3)
})

test('work is held while signed out, and one tab uploads it once signed in', async ({ site }) => {
  const tabs = await forwardingTabs(site, 'signed-out', 'not a token')
  await tabs[0].evaluate('q.push(1)')
  for (const tab of tabs)
    await expect.poll(() => statusOf(tab)).toMatchObject({ reason: 'unauthorized' })
  await pushPhoto(tabs[0], 'g')
  const signIn = `token = '${await pushOnly('signed-out')}'; dispatchEvent(new Event('online'))`
  await Promise.all(tabs.map((tab) => tab.evaluate(signIn)))
  await expect.poll(() => tabs[0].evaluate('q.count()')).toBe(0)
  for (const tab of tabs) await expect.poll(() => statusOf(tab)).toEqual({ state: 'idle' })
  expect(proxy.batches.filter(({ bytes }) => bytes > PHOTO_BYTES)).toHaveLength(1)
  await using server = atEdge('signed-out')
  expect(await server.count()).toBe(2)
})

test('a tab that freezes in its turn does not stop the others', async ({ site }) => {
  const frozen = await site.tab({ queue: false })
  await frozen.evaluate(`new Promise((held) => navigator.locks
    .request('dueq forward ["jobs","frozen"]', () => new Promise(() => held()))
    .catch(() => { window.wasStolen = true }))`)
  const tab = await site.tab({ hasWorker: false, prepare: (page) => page.clock.install() })
  await tab.evaluate('q.push(1)')
  await startForwarding(tab, 'frozen', await pushOnly('frozen'))
  await expect
    .poll(() => tab.clock.fastForward(20_000).then(() => tab.evaluate('q.count()')))
    .toBe(0)
  await expect.poll(() => frozen.evaluate('window.wasStolen')).toBe(true)
  await using server = atEdge('frozen')
  expect(await server.popMany(2)).toEqual([1])
})

test("one user's unsent jobs neither hold up the next user nor take theirs", async ({ site }) => {
  const signIn = async (name: string) => {
    const tab = await site.tab()
    await startForwarding(tab, name, await pushOnly(name))
    return tab
  }
  proxy.loss = 1
  const ann = await signIn('reports/ann')
  await ann.evaluate(`q.push('by ann', { key: 'draft', group: 'g' })`)
  await expect.poll(() => statusOf(ann)).toMatchObject({ reason: 'offline' })
  await ann.close()

  proxy.loss = 0
  const bob = await signIn('reports/bob')
  await bob.evaluate(`q.push('by bob', { key: 'draft', group: 'g' })`)
  await using ofBob = atEdge('reports/bob')
  expect(await ofBob.pop({ wait: '20s' })).toBe('by bob')
  await expect.poll(() => bob.evaluate('sync.backlog()')).toEqual({ pending: 0, failed: 0 })

  await signIn('reports/ann')
  await expect.poll(() => bob.evaluate('q.count()')).toBe(0)
  await using ofAnn = atEdge('reports/ann')
  expect([await ofAnn.popMany(9), await ofBob.count()]).toEqual([['by ann'], 0])
})

test('a batch stays behind if the user changes while its token is fetched', async () => {
  const tokens = {
    ann: await pushOnly('shared'),
    bob: await mintToken(SECRET, { queues: ['shared'], actions: ['push', 'read'] }),
  }
  let user = 'ann'
  let fetches = 0
  const token = async () => {
    if (fetches++ === 0) user = 'bob'
    return tokens[user]
  }
  await using local = openInMemory('local')
  await using remote = openQueue('shared', { url: proxy.url, token })
  await using sync = forward(local, remote, { owner: () => user })
  await local.push('by ann')
  await expect.poll(() => user).toBe('bob')
  await local.push('by bob')
  await expect.poll(() => local.count()).toBe(1)
  user = 'ann'
  sync.retryNow()
  await expect.poll(() => local.count()).toBe(0)
  expect(proxy.batches.map(({ text, token }) => [/by (ann|bob)/.exec(text)[1], token])).toEqual([
    ['bob', tokens.bob],
    ['ann', tokens.ann],
  ])
})

test("a job that a proxy refused goes at a retry, once the proxy's limit is lifted", async () => {
  proxy.maxBytes = 100_000
  await using local = openInMemory('local')
  await using remote = openQueue('proxied', { url: proxy.url, token: SECRET, transport: 'http' })
  await using _ = forward(local, remote)
  const [large] = await local.pushMany([200_000, 60_000, 60_000].map((n) => new Uint8Array(n)))
  await expect.poll(() => local.stats()).toMatchObject({ outstanding: 1, failed: 1 })
  proxy.maxBytes = Infinity
  await local.retry(large)
  await expect.poll(() => local.stats()).toMatchObject({ outstanding: 0 })
  expect((await remote.popMany(9)).map(({ length }) => length).sort()).toEqual([
    200_000, 60_000, 60_000,
  ])
})

test('a child that arrives ten minutes after its parent was done gets its result', async () => {
  const setEdgeAhead = (ms: number) => fetch(`${edge.url}/clock?aheadMs=${ms}`)
  await using local = openInMemory('local')
  await using remote = atEdge('late-child')
  const parent = await local.push('create')
  await forward(local, remote, { untilEmpty: true }).done
  await local.push('update', { after: [parent] })
  await (await remote.reserve()).ack({ row: 7 })
  try {
    await setEdgeAhead(10 * 60_000)
    await forward(local, remote, { untilEmpty: true }).done
    expect((await remote.reserve()).job.results).toEqual([{ row: 7 }])
  } finally {
    await setEdgeAhead(0)
  }
})

test('maxDelay holds at the edge for a device whose clock is a year fast', async () => {
  const clock = new ManualClock(Date.now() + 365 * 86_400_000)
  await using local = openInMemory('local', { clock })
  await using remote = atEdge('autosave')
  for (const delay of ['1h', '2h', '3h']) {
    await local.push(delay, { key: 'note', replace: true, delay, maxDelay: '150m' })
    await forward(local, remote, { untilEmpty: true }).done
  }
  const { item, eta } = await remote.get({ key: 'note' })
  expect([item, Math.round((eta - Date.now()) / 600_000) * 10]).toEqual(['3h', 150])
})

test("an export of a browser's queue is imported at the edge, and only once", async ({ site }) => {
  const tab = await site.tab()
  const ids = await pushJobs(tab, 0, 0, 1200)
  const digest = await pushPhoto(tab, '0/0')
  await tab.evaluate(`q.push(new Date(5), { after: ['${ids[0]}'], delay: '1 day', key: 'k' })`)
  const text: string = await tab.evaluate(
    `import('/dueq/index.js').then(({ exportQueue }) => new Response(exportQueue(q)).text())`,
  )
  await using server = atEdge('imported')
  expect(await importQueue(server, text)).toEqual({ imported: 1202, skipped: 0 })
  expect(await importQueue(server, text)).toEqual({ imported: 0, skipped: 1202 })
  expect(await server.get({ key: 'k' })).toMatchObject({ item: new Date(5), after: [ids[0]] })
  const items = await server.popMany(2000)
  expect(items.slice(0, -1).map(({ n }) => n)).toEqual(ids.map((_, n) => n))
  expect(sha256(await items.at(-1).photo.arrayBuffer())).toBe(digest)

  await using limited = openQueue('imported', { url: edge.url, token: await pushOnly('imported') })
  await expect(importQueue(limited, text)).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
})
