// Requests as the first release stored them. e2e/outbox/freeze.ts says what each sample holds.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { afterEach, expect, test, vi } from 'vitest'
import { setUp, until } from '../../../../e2e/outbox/rig.ts'
import { MemoryStore } from '../storage/memory-store.ts'

const API = 'https://api.example'
const file = new URL('../../../../e2e/outbox/format-1.json.gz', import.meta.url)
const sample = JSON.parse(`${gunzipSync(readFileSync(file))}`)

afterEach(() => vi.unstubAllGlobals())

async function upgrade(records, options) {
  const store = new MemoryStore()
  const put = records.map(([key, value]) => [key, new Uint8Array(value)])
  await store.write({ lastKey: undefined, delete: [], put, grows: true })
  const network = { isUp: false, sent: [] }
  vi.stubGlobal('fetch', async (request, init) => {
    if (!network.isUp) throw new TypeError('fetch failed')
    network.sent.push({
      path: request.url.slice(API.length),
      key: request.headers.get('idempotency-key'),
      token: request.headers.get('authorization'),
      hasCookies: init.credentials !== 'omit',
      body: Buffer.from(await request.arrayBuffer()).toString('latin1'),
    })
    return new Response(null)
  })
  return { ...(await setUp(options, { store })), network }
}

test.each([
  ['false', false],
  ['a function', () => 'ann'],
])(
  'with owner now %s, unowned requests go first, with their cookies and keys',
  async (_, owner) => {
    const { queue, box, pass, network } = await upgrade(sample.cookies, { owner })
    await box.send(`${API}/refused-put`, { method: 'PUT', body: 'new' })
    await pass(10_000)
    expect(await box.status()).toMatchObject({ pending: 4, failed: 2 })
    network.isUp = true
    await pass(120_000)
    await queue.retryAll()
    await until(async () => expect(await box.status()).toEqual({ pending: 0, failed: 0 }))

    expect(network.sent).toMatchObject([
      { path: '/held', key: sample.keys['/held'], body: '{"text":"Milk"}' },
      { path: '/bytes', body: '\x00\xff' },
      { path: '/draft', body: 'draft' },
      { path: '/refused-put', body: 'new' },
      { path: '/refused-post', key: `${sample.keys['/refused-post']}-1` },
    ])
    expect(network.sent.every(({ hasCookies }) => hasCookies)).toBe(true)
  },
)

test("owned requests go as their owners, and nobody's as nobody", async () => {
  let user = 'ann'
  const options = { owner: () => user, credentials: () => ({ authorization: user }) }
  const { queue, box, network } = await upgrade(sample.tokens, options)
  network.isUp = true
  await box.retryNow()
  await until(async () => expect(await queue.count()).toBe(1))
  user = 'bob'
  await box.retryNow()
  await until(async () => expect(await queue.count()).toBe(0))
  expect(network.sent.sort((a, b) => a.path.localeCompare(b.path))).toMatchObject([
    { path: '/ann', token: 'ann', key: sample.keys['/ann'] },
    { path: '/bob', token: 'bob' },
    { path: '/nobody', token: null, hasCookies: false },
  ])
})
