import { expect, test } from 'vitest'
import { audit } from '../../simulation/audit.ts'
import { Driver } from '../../simulation/driver.ts'

const large = (letter) => new TextEncoder().encode(`j"${letter.repeat(9000)}"`)
const first = { session: 's', number: 1 }
const again = { ...first, resent: true }

test('a resent pop gets its large items, though the keep setting has dropped their jobs', async () => {
  const queue = new Driver()
  const items = [large('a'), large('b')]
  await queue.call({ op: 'configure', settings: { keep: { count: 1 } } })
  await queue.call({ op: 'push', items })
  await queue.call({ op: 'pop', count: 2 }, first)
  await queue.call({ op: 'clear' })
  expect(await queue.call({ op: 'pop', count: 2 }, again)).toEqual({ items, mayHaveMore: true })
  await audit(queue.store, queue.now)
})

test('a resent pop of many items gets them all, and the next batch frees their room', async () => {
  const queue = new Driver()
  const items = Array.from({ length: 700 }, (_, at) => `j"${at} ${'é😀'.repeat(at % 200)}"`)
  items.splice(300, 0, large('a'))
  const pop = { op: 'pop', count: 1000 }
  const blobs = async () => (await queue.store.tail('')).filter(([key]) => key[0] === 'v')
  await queue.call({ op: 'push', items })
  expect(await queue.call(pop, first)).toEqual({ items })
  expect((await blobs()).length).toBeGreaterThan(3)
  await queue.call({ op: 'clear' })
  await queue.reopen()
  expect(await queue.call(pop, again)).toEqual({ items, mayHaveMore: true })
  await audit(queue.store, queue.now)
  await queue.call(pop, { ...first, number: 2 })
  expect(await blobs()).toEqual([])
})

test('a late copy of a batch never runs the part that was left for the next', async () => {
  const queue = new Driver({ limits: { itemBytes: 10_000, callBytes: 9100 } })
  const id = await queue.push(large('a'))
  const push = { op: 'push', items: ['j1'] }
  const batch = { ...first, operations: [{ op: 'peek', count: 1 }, push] }
  expect((await queue.execute(batch)).outcomes).toHaveLength(1)
  await queue.call({ op: 'cancel', job: id })
  await queue.execute(batch)
  await queue.call(push, { session: 's', number: 2 })
  expect(await queue.jobs()).toHaveLength(1)
})

test('a push that is resent across a leap of the clock takes effect once', async () => {
  const queue = new Driver()
  const push = { op: 'push', items: ['j1'] }
  const ids = await queue.call(push, first)
  queue.now += 86_400_000
  expect(await queue.call(push, again)).toEqual(ids)
  expect(await queue.jobs()).toHaveLength(1)
})

test('a resent call whose answer no longer fits gets an error that consumers ride out', async () => {
  const queue = new Driver({ limits: { itemBytes: 10_000, callBytes: 12_000 } })
  await queue.push(large('a'))
  const batch = {
    operations: [
      { op: 'pop', count: 1 },
      { op: 'peek', count: 1 },
    ],
  }
  await queue.execute({ ...batch, ...first })
  await queue.push(large('b'))
  expect((await queue.execute({ ...batch, ...again })).outcomes).toMatchObject([
    { value: { items: [large('a')] } },
    { error: { code: 'UNAVAILABLE' } },
  ])
})

test('a receipt that is never confirmed lasts 10 minutes, and then frees its large items', async () => {
  const queue = new Driver()
  const pop = { op: 'pop', count: 1 }
  await queue.push(large('a'))
  await queue.call(pop, first)
  await queue.pass(10 * 60_000 - 1)
  expect(await queue.call(pop, first)).toEqual({ items: [large('a')], mayHaveMore: true })
  await queue.pass(1)
  expect((await queue.store.tail('')).filter(([key]) => key[0] === 'v')).toEqual([])
  expect(await queue.call(pop, first)).toEqual({ items: [] })
})

test.each([
  ['plain items', { items: ['j1', 'j2', 'j3'] }],
  ['a large item', { items: ['j1', large('a'), 'j3'] }],
  ['a key twice', { items: ['j1', 'j2', large('a')], each: [{ key: 'k' }, { key: 'k' }, {}] }],
])('a resent push of %s gets the same ids from another engine', async (_, fields) => {
  const queue = new Driver()
  const ids = await queue.call({ op: 'push', ...fields }, first)
  await queue.reopen()
  expect(await queue.call({ op: 'push', ...fields }, again)).toEqual(ids)
})
