import { expect, test } from 'vitest'
import { parseDuration, toMilliseconds } from './duration.ts'

const THOUSAND_YEARS = 31_557_600_000_000

test.each([
  [0, 0],
  [-0, 0],
  [0.2, 1],
  [THOUSAND_YEARS, THOUSAND_YEARS],
  ['0s', 0],
  ['250ms', 250],
  ['0.0001 s', 1],
  ['30 seconds', 30_000],
  ['5m', 300_000],
  ['.5 MIN', 30_000],
  ['1.5 hours', 5_400_000],
  ['1.1 hours', 3_960_000],
  ['1h30m', 5_400_000],
  ['1 hour, and 30 minutes', 5_400_000],
  [' + 2\u00a0Hours  30 min\r\n', 9_000_000],
  ['1 day', 86_400_000],
  ['2 weeks', 1_209_600_000],
  ['PT5M', 300_000],
  [' +pt1h30m\n', 5_400_000],
  ['PT0S', 0],
  ['PT1,5H', 5_400_000],
  ['PT1.1H', 3_960_000],
  ['PT0.000000001S', 1],
  ['P1W1DT1H1M1.001S', 694_861_001],
  ['P0Y0M0DT0H5M0S', 300_000],
])('%j is %d ms', (duration, ms) => expect(toMilliseconds(duration, 'delay')).toBe(ms))

test.each(['', '5', '1 month', '1 year', '-5s', '1h30', '5 secnds', '1,5 h', '1e3 s', '5s x', 's'])(
  'refuses the text %j',
  (text) => {
    expect(parseDuration(text)).toBeUndefined()
    expect(() => toMilliseconds(text, 'lease')).toThrow(
      new RegExp(`^lease must be .* got "${text}"$`),
    )
  },
)

test.each(['P', 'PT', 'P1DT', 'P5', 'P1H30M', 'PT5D', 'PT5S1M', '-PT5M', 'PT5M x'])(
  'refuses %j, which is no ISO 8601 duration from 0',
  (text) => expect(() => toMilliseconds(text, 'lease')).toThrow(`got "${text}"`),
)

test.each(['P1M', 'P1Y', 'P1MT5M'])('refuses %j with the cause', (text) => {
  expect(() => toMilliseconds(text, 'delay')).toThrow('months and years vary in length')
})

test('takes a Temporal.Duration, and no other object that prints like one', () => {
  const value = (tag, text) => ({ [Symbol.toStringTag]: tag, toString: () => text })
  expect(toMilliseconds(value('Temporal.Duration', 'PT1M30.5S'), 'wait')).toBe(90_500)
  expect(() => toMilliseconds(value('Temporal.Duration', 'P1M'), 'wait')).toThrow('got "P1M"')
  expect(() => toMilliseconds(value('Other', 'PT5M'), 'wait')).toThrow('got an object')
})

test.each([
  -1,
  NaN,
  Infinity,
  THOUSAND_YEARS + 1,
  `${'9'.repeat(400)} weeks`,
  null,
  undefined,
  true,
  Symbol('5s'),
  Object.create(null),
])('refuses what is out of range or of another type (%#)', (duration) => {
  expect(() => toMilliseconds(duration, 'wait')).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
  )
})
