import { afterEach, expect, test, vi } from 'vitest'
import { stderr } from './descriptor.ts'
import { withProgress } from './progress.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test.each([
  ['a log', false, ['Step 1\n']],
  ['a terminal', true, [...Array.from({ length: 10 }, (_, at) => `^Step ${at + 1}`), '^']],
])('long work shows progress in %s, and quick work none', async (_, isTTY, expected) => {
  vi.useFakeTimers()
  const written = []
  const write = async (text) => written.push(text.replace('\r\x1b[K', '^'))
  vi.spyOn(stderr, 'isTerminal', 'get').mockReturnValue(isTTY)
  vi.spyOn(stderr, 'write').mockImplementation(write)
  let steps = 0
  for (const durationMs of [100, 5100]) {
    const work = () => new Promise((done) => setTimeout(done, durationMs, 'result'))
    const result = withProgress(() => `Step ${++steps}`, work)
    await vi.advanceTimersByTimeAsync(60_000)
    expect(await result).toBe('result')
  }
  expect(written).toEqual(expected)
})
