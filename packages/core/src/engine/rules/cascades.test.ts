import { expect, test } from 'vitest'
import { Driver } from '../../../simulation/driver.ts'

const later = { delay: '1 day' }

async function beginCascade(queue) {
  const parent = await queue.push('j0', later)
  await queue.call({ op: 'push', items: Array(6000).fill('j1'), options: { after: [parent] } })
  await queue.call({ op: 'cancel', job: parent })
}

async function beginSweep(queue) {
  await queue.call({ op: 'push', items: Array(2500).fill('j1'), options: later })
  expect((await queue.call({ op: 'clear', state: 'delayed' })).cursor).toBeDefined()
}

test.for([
  ['a long cascade', beginCascade],
  ['a clear of other jobs', beginSweep],
])('a child is ready as soon as its parent is done, during %s', async ([, begin]) => {
  const queue = new Driver()
  await begin(queue)
  const parent = await queue.push('j"parent"')
  await queue.push('j"child"', { after: [parent] })
  await queue.call({ op: 'ack', ...(await queue.reserve()) })
  expect((await queue.call({ op: 'pop', count: 1 })).items).toEqual(['j"child"'])
})
