// Wrote format-1.json.gz, with the first release's sources. That sample never changes.
//   node --import ./scripts/source-paths.mjs e2e/outbox/freeze.ts
import { writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { type Outbox, type OutboxOptions, openQueue, outbox } from 'dueq'
import { ManualClock, MemoryStore } from 'dueq/memory'

const API = 'https://api.example'
const keys: Record<string, string | null> = {}
globalThis.fetch = async (input) => {
  const { url, headers } = input as Request
  keys[url.slice(API.length)] = headers.get('idempotency-key')
  if (url.includes('refused')) return new Response(null, { status: 409 })
  throw new TypeError('fetch failed')
}

async function recordsOf(options: OutboxOptions, fill: (send: Outbox['send']) => Promise<unknown>) {
  const store = new MemoryStore()
  const clock = new ManualClock('2027-01-04T08:00:00Z')
  const queue = openQueue('requests', { store, clock, onError: () => {} })
  const box = outbox(queue, options)
  await fill(async (path, init) => {
    const queued = await box.send(API + path, { method: 'POST', ...init })
    for (let turn = 0; turn < 20; turn++) await clock.advance(0)
    return queued
  })
  await queue.close()
  return (await store.tail('')).map(([key, value]) => [key, [...value]])
}

const cookies = await recordsOf({}, async (send) => {
  await send('/refused-post')
  await send('/refused-put', { method: 'PUT', body: 'old' })
  const { id } = await send('/held', { json: { text: 'Milk' }, meta: new Map([['at', 1]]) })
  await send('/bytes', { body: new Uint8Array([0, 255]), after: [id] })
  await send('/draft', { method: 'PUT', body: 'draft', key: 'k', replace: true, delay: 2000 })
})
const signedIn = { owner: () => 'ann', credentials: () => ({ authorization: 'ann' }) }
const tokens = await recordsOf(signedIn, async (send) => {
  await send('/ann')
  await send('/bob', { owner: 'bob' })
  await send('/nobody', { owner: null })
})
const file = new URL('format-1.json.gz', import.meta.url)
writeFileSync(file, gzipSync(JSON.stringify({ cookies, tokens, keys })))
