import * as v from 'valibot'
import { expect, test } from 'vitest'
import { MAX_VALUE_BYTES } from '../limits.ts'
import { jobError } from '../protocol/fields.ts'
import { encodeError } from './error.ts'

test('an error keeps its name, message and stack', () => {
  const error = new RangeError('too far')
  expect(encodeError(error)).toEqual({ name: 'RangeError', message: 'too far', stack: error.stack })
})

test.each([
  ['no luck', 'no luck'],
  [undefined, 'undefined'],
  [null, 'null'],
  [5n, '5'],
  [Symbol('x'), 'Symbol(x)'],
  [{ status: 500 }, '{"status":500}'],
  [{ message: 'like an error' }, 'like an error'],
  ['\ud800', '\ufffd'],
])('any thrown value has a message (%#)', (thrown, message) => {
  expect(encodeError(thrown)).toMatchObject({ name: 'Error', message })
})

test('so has one that throws at every touch', () => {
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  expect(encodeError(proxy)).toEqual({ name: 'Error', message: 'Unknown error' })
})

test.each(['x', '😀', '\0'])('a long error of %j is cut to fit', (character) => {
  const long = character.repeat(200_000)
  const error = v.parse(jobError, encodeError({ name: long, message: long, stack: long }))
  const bytes = Buffer.byteLength(JSON.stringify(error))
  expect(bytes).toBeLessThanOrEqual(MAX_VALUE_BYTES)
  expect(bytes).toBeGreaterThan(MAX_VALUE_BYTES / 2)
  expect(error.message.startsWith(character) && error.message.endsWith('…')).toBe(true)
})
