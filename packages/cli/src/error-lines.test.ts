import { expect, test } from 'vitest'
import { errorLines } from './error-lines.ts'

test('fields, inner errors and causes are shown under their error', () => {
  const refused = { name: 'Error', message: 'refused\nagain', code: 'ECONNREFUSED', port: 443 }
  const cause = { name: 'AggregateError', message: 'all failed', errors: [refused], cause: 7 }
  expect(errorLines({ name: 'TypeError', message: 'fetch failed', stack: 'at x', cause })).toEqual([
    'TypeError: fetch failed',
    '  cause: AggregateError: all failed',
    '    error 1: Error: refused',
    '    again',
    '      code: "ECONNREFUSED"',
    '      port: 443',
    '    cause: 7',
  ])
})
