import { afterEach, expect, test, vi } from 'vitest'
import { Alarm } from './alarm.ts'
import { ring } from './ring.ts'

const NOW = 1_800_000_000_000

async function setUp(stored: number | null) {
  vi.useFakeTimers({ now: NOW })
  const writes: number[] = []
  const storage = {
    sql: { exec: () => ({ toArray: () => [] }) },
    getAlarm: async () => stored,
    setAlarm: async (at) => writes.push(at - NOW),
    deleteAlarm: async () => writes.push(Infinity),
  }
  const alarm = new Alarm(storage, { onEnd() {} }, false)
  await alarm.loaded
  return { alarm, writes }
}

afterEach(() => vi.useRealTimers())

test('the alarm is written only when it must come earlier, and never for the present', async () => {
  const { alarm, writes } = await setUp(NOW + 5000)
  for (const inMs of [Infinity, 9000, 5000, 3000, 4000, -10, -20]) alarm.wakeBy(NOW + inMs)
  expect(writes).toEqual([3000, 1])
})

test('an alarm that is stuck in the past is set again, but not one that is just late', async () => {
  const { alarm, writes } = await setUp(NOW - 1000)
  alarm.wakeBy(NOW + 60_000)
  expect(writes).toEqual([])
  vi.advanceTimersByTime(20_000)
  alarm.wakeBy(NOW + 60_000)
  expect(writes).toEqual([20_001])
})

test('a ring whose work hangs ends when the next is due, and leaves no timer', async () => {
  const { alarm } = await setUp(null)
  const ended = vi.fn()
  const queue = {
    wakeUp: async () => alarm.wakeBy(NOW + 10_000),
    idle: () => new Promise(() => {}),
  }
  ring(alarm, queue, undefined).then(ended)
  await vi.advanceTimersByTimeAsync(9999)
  expect(ended).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect([ended.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0])
})
