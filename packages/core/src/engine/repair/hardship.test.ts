import { expect, test, vi } from 'vitest'
import { audit } from '../../../simulation/audit.ts'
import { Driver } from '../../../simulation/driver.ts'
import { storeOf } from '../../../simulation/sample.ts'
import { QueueError } from '../../errors.ts'
import { seededRandom } from '../../random.ts'

const ITEM = `j"${'x'.repeat(300)}"`
const sizeOf = (records) => records.reduce((bytes, [, value]) => bytes + value.length, 0)
const aCommit = (records) => [records.filter(([key]) => key[0] === 'z').at(-2)]
const jobPages = (records) =>
  records.filter(([key, value]) => key[0] === 'p' && new TextDecoder().decode(value).includes(ITEM))

/** A queue with a schedule and `count` jobs, and a bit flipped in each record that `pick` returns. */
async function damaged(count, pick) {
  const sound = new Driver()
  await sound.call({ op: 'schedule', schedule: 'daily', item: 'j0', every: '1 day' })
  await sound.call({ op: 'push', items: Array(count - 3).fill(ITEM) })
  for (const item of ['j1', 'j2', 'j3']) await sound.push(item)
  const records = await sound.store.tail('')
  for (const record of pick(records)) record[1] = record[1].with(20, record[1][20] ^ 1)
  return new Driver({ store: await storeOf(records), random: seededRandom(2), onError() {} })
}

function refuse({ store }, isTooMuch) {
  const write = store.write.bind(store)
  let writes = 0
  store.write = async (given) => {
    if (++writes > 50) throw new Error('The engine never comes to rest')
    if (await isTooMuch(given)) throw new QueueError('STORAGE_FULL', 'No room.')
    return write(given)
  }
}

test('a damaged commit is made good once, though there is no room for a checkpoint', async () => {
  const queue = await damaged(2500, aCommit)
  refuse(queue, ({ put }) => put.some(([key]) => key === 'y/checkpoint'))
  expect(await queue.call({ op: 'stats' })).toMatchObject({ ready: 2499, lost: 1 })
})

test.for([
  ['commit', aCommit],
  ['page', (records) => jobPages(records).slice(0, 1)],
])('clear works with no room to repair a damaged %s', async ([, pick]) => {
  const queue = await damaged(5000, pick)
  refuse(queue, async ({ put, delete: ranges }) => {
    const isDeleted = ([key]) => ranges.some(([from, to]) => key >= from && key < to)
    return sizeOf(put) > sizeOf((await queue.store.tail('')).filter(isDeleted)) + 4096
  })
  await expect(queue.call({ op: 'pop', count: 5000 })).rejects.toThrow('No room')
  expect((await queue.call({ op: 'clear' })).count).toBeGreaterThan(4000)
  await queue.pass(86_400_000)
  expect(await queue.call({ op: 'pop', count: 9 })).toEqual({ items: ['j0'] })
  await audit(queue.store, queue.now)
})

test('many damaged pages take about as many commits to repair as one', async () => {
  const commits = []
  for (const every of [1000, 4]) {
    const queue = await damaged(10_000, (all) => jobPages(all).filter((_, at) => at % every === 0))
    const write = vi.spyOn(queue.store, 'write')
    const { items } = await queue.call({ op: 'pop', count: 10_000 })
    const { ready, lost } = await queue.call({ op: 'stats' })
    expect(lost).toBeGreaterThan(0)
    expect(items.length + ready + lost).toBe(10_000)
    commits.push(write.mock.calls.length)
  }
  expect(commits[1]).toBeLessThan(1.3 * commits[0])
})
