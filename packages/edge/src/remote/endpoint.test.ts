import { afterEach, expect, test, vi } from 'vitest'
import { Endpoint } from './endpoint.ts'

afterEach(() => vi.useRealTimers())

test('an aborted long-poll leaves no timer, even if its fetch never settles', async () => {
  vi.useFakeTimers()
  const endpoint = new Endpoint({ url: 'http://localhost', fetch: () => new Promise(() => {}) })
  const stop = new AbortController()
  void endpoint.get('/watch', {}, stop.signal)
  await vi.advanceTimersByTimeAsync(0)
  expect(vi.getTimerCount()).toBe(1)
  stop.abort()
  expect(vi.getTimerCount()).toBe(0)
})

test('an address is read where there is no URL.canParse, as in Safari 16', () => {
  vi.spyOn(URL, 'canParse').mockImplementation(() => expect.unreachable())
  expect(() => new Endpoint({ url: 'https://queues.example.com' })).not.toThrow()
  expect(() => new Endpoint({ url: 'queues.example.com' })).toThrow('url must be')
})
