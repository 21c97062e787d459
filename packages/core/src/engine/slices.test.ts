import assert from 'node:assert/strict'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { audit } from '../../simulation/audit.ts'
import { Driver } from '../../simulation/driver.ts'
import { SLICE } from './transaction.ts'

// Bulk work is done a slice at a time, and no caller may be able to tell.

const items = Array.from({ length: SLICE + 100 }, (_, number) => `j${number}`)
let queue: Driver

beforeEach(() => {
  queue = new Driver()
})
afterEach(() => audit(queue.store, queue.now))

async function sweep(operation) {
  let total = 0
  for (let cursor: string | undefined; ; ) {
    const slice = await queue.call({ ...operation, cursor })
    total += slice.count
    cursor = slice.cursor
    if (!cursor) return total
  }
}

async function drain() {
  const popped = []
  for (let last = -1; last < popped.length; ) {
    last = popped.length
    popped.push(...(await queue.call({ op: 'pop', count: 10_000 })).items)
  }
  return popped
}

test('a push does not overtake the members of its group that have yet to be promoted', async () => {
  await queue.call({ op: 'push', items, options: { group: 'g', delay: 1000 } })
  queue.now += 2000
  await queue.push('j"last"', { group: 'g' })
  assert.deepEqual(await drain(), [...items, 'j"last"'])
})

test('a take finds a due job that lies beyond the first slice', async () => {
  await queue.call({ op: 'push', items, options: { delay: 1000 } })
  await queue.push('j"wanted"', { delay: 1001, name: 'wanted' })
  queue.now += 2000
  expect((await queue.call({ op: 'pop', count: 1, names: ['wanted'] })).items).toEqual([
    'j"wanted"',
  ])
})

test('no job is delivered after it has expired, however many expire together', async () => {
  await queue.call({ op: 'push', items, options: { expires: 1000 } })
  queue.now += 1000
  expect(await drain()).toEqual([])
  expect(await sweep({ op: 'retryAll' })).toBe(items.length)
  assert.deepEqual(await drain(), items)
})

test('retryAll revives a child whose parent failed again a whole slice later', async () => {
  const parent = await queue.push('j"parent"', { maxAttempts: 1, priority: 0 })
  await queue.push('j"child"', { after: [parent] })
  const failParent = async () =>
    queue.call({ op: 'fail', ...(await queue.reserve()), error: { name: 'Error', message: '' } })
  await failParent()
  await queue.call({ op: 'push', items, options: { expires: 1 } })
  await queue.pass(10)
  await queue.call({ op: 'retry', job: parent })
  await failParent()
  expect(await sweep({ op: 'retryAll' })).toBe(items.length + 2)
})

test('a long chain fails with its first job, and is cleared', async () => {
  const first = await queue.push('j0')
  let last = first
  for (const item of items.slice(0, 1000)) last = await queue.push(item, { after: [last] })
  await queue.call({ op: 'cancel', job: first })
  expect(await sweep({ op: 'clear', state: 'failed' })).toBe(1000)
})
