import { ManualClock, openQueue } from 'dueq/memory'
import { expect, test, vi } from 'vitest'

test.each([false, true])('advance runs what falls due, with fake timers: %s', async (isFake) => {
  if (isFake) vi.useFakeTimers()
  const clock = new ManualClock('2027-03-01T09:00:00Z')
  const queue = openQueue('mail', { clock, backoff: '1 minute', onError() {} })
  const runs = []
  queue.work((item, { attempt }) => {
    runs.push([item, new Date(clock.now()).toISOString().slice(11, 16)])
    if (item === 'flaky' && attempt === 1) throw new Error('not yet')
  })
  await queue.push('flaky', '+1 hour')
  await queue.schedule('tick', { every: '2 hours', item: 'tick' })
  await clock.advance('4 hours')
  vi.useRealTimers()
  expect(runs).toEqual([
    ['flaky', '10:00'],
    ['flaky', '10:01'],
    ['tick', '11:00'],
    ['tick', '13:00'],
  ])
  await queue.close()
})
