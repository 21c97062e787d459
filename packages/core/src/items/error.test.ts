import * as v from 'valibot'
import { expect, test } from 'vitest'
import { MAX_VALUE_BYTES } from '../limits.ts'
import { jobError } from '../protocol/fields.ts'
import { decodeError, encodeError } from './error.ts'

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

test('each of a dozen inner errors is kept, and comes back as an Error', () => {
  const refusals = Array.from({ length: 12 }, (_, port) =>
    Object.assign(new Error('refused'), { code: 'ECONNREFUSED', port }),
  )
  const thrown = new TypeError('fetch failed', { cause: new AggregateError(refusals) })
  const { cause } = decodeError(v.parse(jobError, encodeError(thrown)))
  expect(cause.errors.map((each) => [each instanceof Error, each.code, each.port])).toEqual(
    refusals.map(({ code, port }) => [true, code, port]),
  )
})

test('a field that is no plain data, such as a request with its token, is left out', () => {
  const request = new Request('https://api.example', { headers: { authorization: 'secret' } })
  const config = { headers: { authorization: 'secret' }, transform() {} }
  const error = encodeError(Object.assign(new Error('No'), { status: 401, request, config }))
  expect(Object.keys(error)).toEqual(['name', 'message', 'stack', 'status'])
})

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)])
const circle = new Error('Round')
circle.cause = circle

test.each([
  ['a cause that is itself', circle],
  ['a field nested to the limit', Object.assign(new Error('Round'), { data: nested(100) })],
  ['20,000 fields', Object.assign(new Error('Round'), Array(20_000).fill('field'))],
  ['a long cause', new Error('Round', { cause: new Error('x'.repeat(200_000)) })],
])('the engine takes an error with %s', (_, thrown) => {
  const error = v.parse(jobError, encodeError(thrown))
  expect(error.message).toBe('Round')
  expect(Buffer.byteLength(JSON.stringify(error))).toBeLessThanOrEqual(MAX_VALUE_BYTES)
})
