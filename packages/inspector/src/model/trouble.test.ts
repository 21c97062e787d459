import { expect, test } from 'vitest'
import { errorInBrief, errorInFull, holdOf } from './trouble.ts'

const refusal = { name: 'Error', message: 'refused', code: 'ECONNREFUSED', cause: { port: 443 } }
const error = {
  name: 'TypeError',
  message: 'fetch failed',
  stack: 'TypeError: fetch failed\n    at send',
  cause: { name: 'AggregateError', message: 'No address', errors: [refusal] },
}

test('an error is shown with its causes, inner errors and fields', () => {
  expect(errorInBrief(error)).toBe('TypeError: fetch failed. Caused by AggregateError: No address')
  expect(errorInFull(error, 100).split('\n')).toEqual([
    'TypeError: fetch failed',
    '    at send',
    'Caused by AggregateError: No address',
    'Includes Error: refused',
    '  code: "ECONNREFUSED"',
    'Caused by {"port": 443}',
  ])
})

test('only a job that waits is held', () => {
  const holds = ['delayed', 'reserved', 'failed'].map((state) =>
    holdOf({ state, reason: 'offline' }),
  )
  expect(holds).toEqual(['offline', undefined, undefined])
})
