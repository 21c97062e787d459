import { expect, test, vi } from 'vitest'
import { audit } from '../../simulation/audit.ts'
import { Driver } from '../../simulation/driver.ts'

const CHILDREN = 150
const result = `j"${'r'.repeat(60_000)}"`

async function popAll(queue) {
  const all = []
  for (let reply = { mayHaveMore: true }; reply.mayHaveMore; all.push(...reply.items)) {
    reply = await queue.call({ op: 'pop', count: 1000 })
  }
  expect(all).toEqual(Array.from({ length: CHILDREN }, (_, at) => `j${at}`))
}

async function clearAll(queue) {
  let count = 0
  let cursor: string | undefined
  do {
    const slice = await queue.call({ op: 'clear', state: 'ready', cursor })
    count += slice.count
    cursor = slice.cursor
  } while (cursor)
  expect(count).toBe(CHILDREN)
}

test.for([
  ['popped', popAll],
  ['cleared', clearAll],
])('jobs whose parents have large results are %s in small commits', async ([, drain]) => {
  const queue = new Driver()
  for (let at = 0; at < CHILDREN; at++) {
    const parent = await queue.push('j0', { priority: 1 })
    await queue.push(`j${at}`, { after: [parent] })
    await queue.call({ op: 'ack', ...(await queue.reserve()), result })
  }
  const write = vi.spyOn(queue.store, 'write')
  await drain(queue)
  for (const [{ put }] of write.mock.calls) {
    expect(put.reduce((bytes, [, value]) => bytes + value.length, 0)).toBeLessThan(6 * 2 ** 20)
  }
  await audit(queue.store, queue.now)
})
