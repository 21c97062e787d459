import { afterEach, expect, test, vi } from 'vitest'
import { ManualClock, openQueue } from '../memory.ts'
import { drainOnSync } from './drain-on-sync.ts'
import { requestSyncWhileUnsent } from './request-sync.ts'

afterEach(() => vi.unstubAllGlobals())

function inServiceWorker(handler) {
  const scope = new EventTarget()
  vi.stubGlobal('ServiceWorkerGlobalScope', class {})
  vi.stubGlobal('addEventListener', scope.addEventListener.bind(scope))
  const held = []
  vi.stubGlobal('navigator', { locks: { query: async () => ({ held }) } })
  const clock = new ManualClock()
  const queue = openQueue('notes', { clock })
  drainOnSync(queue, () => queue.work(handler))
  const sync = (tag = 'dueq:notes') => {
    const waitUntil = vi.fn()
    scope.dispatchEvent(Object.assign(new Event('sync'), { tag, waitUntil }))
    return waitUntil.mock.lastCall?.[0].catch((error) => error)
  }
  return { clock, queue, sync, held }
}

test('a sync lasts until a job that a tab held has come back and been done', async () => {
  const handler = vi.fn()
  const { clock, queue, sync } = inServiceWorker(handler)
  await queue.push('a')
  await queue.reserve()
  expect(sync('another tag')).toBeUndefined()
  const outcome = sync()
  await clock.advance('30 seconds')
  expect(await outcome).toBeUndefined()
  expect(handler).toHaveBeenCalledOnce()
})

test('a sync that leaves work fails, so that the browser tries again, and it stops', async () => {
  const { clock, queue, sync } = inServiceWorker(() => {})
  await queue.push('a', { delay: '5 minutes' })
  const outcome = sync()
  await clock.advance('10 minutes')
  expect(await outcome).toMatchObject({ code: 'TIMEOUT' })
  expect(await queue.count('ready')).toBe(1)
})

test('a sync sends only while no page does', async () => {
  const handler = vi.fn()
  const { clock, queue, sync, held } = inServiceWorker(handler)
  const page = { name: 'dueq sending page notes' }
  const sentAfter = async (change) => {
    change()
    await clock.advance('10 seconds')
    return handler.mock.calls.length
  }
  await queue.push('a')
  await queue.push('b', { delay: '25 seconds' })
  held.push(page)
  const outcome = sync()
  expect(await sentAfter(() => {})).toBe(0)
  expect(await sentAfter(() => held.pop())).toBe(1)
  expect(await sentAfter(() => held.push(page))).toBe(1)
  expect(await sentAfter(() => held.pop())).toBe(2)
  expect(await outcome).toBeUndefined()
})

test('drainOnSync says where it belongs', () => {
  expect(() => drainOnSync(openQueue('notes'), () => {})).toThrow('in a service worker')
})

test('a page asks for a sync for old and new work, but not for each attempt', async () => {
  const register = vi.fn(() => Promise.reject(new Error('Permission denied')))
  const document = new EventTarget()
  let holders = 0
  const request = async (_name, _options, hold) => {
    holders++
    await hold()
    holders--
  }
  vi.stubGlobal('document', document)
  vi.stubGlobal('addEventListener', () => {})
  vi.stubGlobal('SyncManager', class {})
  vi.stubGlobal('navigator', {
    locks: { request },
    serviceWorker: { ready: Promise.resolve({ sync: { register } }) },
  })
  const clock = new ManualClock()
  const queue = openQueue('notes', { clock })
  const asksAfter = async (change) => {
    await change
    await clock.advance(0)
    return register.mock.calls.length
  }
  await queue.push('old')
  const stop = requestSyncWhileUnsent(queue)
  expect(await asksAfter(undefined)).toBe(1)
  expect(await asksAfter((await queue.reserve()).release())).toBe(1)
  expect(await asksAfter(queue.push('new'))).toBe(2)
  // A frozen page sends nothing, so it hands over to the service worker.
  expect([await asksAfter(document.dispatchEvent(new Event('freeze'))), holders]).toEqual([3, 0])
  expect([await asksAfter(document.dispatchEvent(new Event('resume'))), holders]).toEqual([3, 1])
  stop()
  expect([await asksAfter(queue.push('late')), holders]).toEqual([3, 0])
  expect(register).toHaveBeenLastCalledWith('dueq:notes')
})
