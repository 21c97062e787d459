import * as fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { QueueError } from '../errors.ts'
import { checkTimeZone, resolveTime } from './eta.ts'

const TUESDAY = '2027-01-05T10:20:30Z'
const NEW_YORK = 'America/New_York'
/** Noon in New York, the day before its clocks go forward. */
const SATURDAY = '2027-03-13T17:00:00Z'

function due(time, now = TUESDAY, timeZone = 'UTC') {
  return new Date(resolveTime(time, { now: Date.parse(now), timeZone }, 'eta'))
}

function refusal(cause) {
  return expect.objectContaining({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(cause),
  })
}

/** What PHP's strtotime gives on TUESDAY in UTC, and on SATURDAY in New York. */
const AS_IN_PHP = [
  ['now', '2027-01-05T10:20:30Z', '2027-03-13T17:00:00Z'],
  ['+5 seconds', '2027-01-05T10:20:35Z', '2027-03-13T17:00:05Z'],
  ['10 minutes', '2027-01-05T10:30:30Z', '2027-03-13T17:10:00Z'],
  ['+1 hour', '2027-01-05T11:20:30Z', '2027-03-13T18:00:00Z'],
  ['-1 hour', '2027-01-05T09:20:30Z', '2027-03-13T16:00:00Z'],
  ['+30 days', '2027-02-04T10:20:30Z', '2027-04-12T16:00:00Z'],
  ['+1 week 2 days', '2027-01-14T10:20:30Z', '2027-03-22T16:00:00Z'],
  ['3 days ago', '2027-01-02T10:20:30Z', '2027-03-10T17:00:00Z'],
  ['2 hours 30 minutes', '2027-01-05T12:50:30Z', '2027-03-13T19:30:00Z'],
  ['+90 sec', '2027-01-05T10:22:00Z', '2027-03-13T17:01:30Z'],
  ['+15 min', '2027-01-05T10:35:30Z', '2027-03-13T17:15:00Z'],
  ['tomorrow', '2027-01-06T00:00:00Z', '2027-03-14T05:00:00Z'],
  ['today', '2027-01-05T00:00:00Z', '2027-03-13T05:00:00Z'],
  ['noon', '2027-01-05T12:00:00Z', '2027-03-13T17:00:00Z'],
  ['tomorrow noon', '2027-01-06T12:00:00Z', '2027-03-14T16:00:00Z'],
  ['tomorrow 09:30', '2027-01-06T09:30:00Z', '2027-03-14T13:30:00Z'],
  ['tomorrow 9am', '2027-01-06T09:00:00Z', '2027-03-14T13:00:00Z'],
  ['next Monday', '2027-01-11T00:00:00Z', '2027-03-15T04:00:00Z'],
  ['next Saturday', '2027-01-09T00:00:00Z', '2027-03-20T04:00:00Z'],
  ['next Sunday', '2027-01-10T00:00:00Z', '2027-03-14T05:00:00Z'],
  ['next Tuesday', '2027-01-12T00:00:00Z', '2027-03-16T04:00:00Z'],
  ['NEXT  monday ', '2027-01-11T00:00:00Z', '2027-03-15T04:00:00Z'],
  ['Friday', '2027-01-08T00:00:00Z', '2027-03-19T04:00:00Z'],
  ['next Friday 17:00', '2027-01-08T17:00:00Z', '2027-03-19T21:00:00Z'],
  ['+1 month', '2027-02-05T10:20:30Z', '2027-04-13T16:00:00Z'],
  ['+1 year', '2028-01-05T10:20:30Z', '2028-03-13T16:00:00Z'],
  ['@1798761600', '2027-01-01T00:00:00Z', '2027-01-01T00:00:00Z'],
  ['2027-03-01', '2027-03-01T00:00:00Z', '2027-03-01T05:00:00Z'],
  ['2027-03-01 08:15', '2027-03-01T08:15:00Z', '2027-03-01T13:15:00Z'],
  ['2027-03-01T08:15:00Z', '2027-03-01T08:15:00Z', '2027-03-01T08:15:00Z'],
  ['2027-03-01T08:15:00+05:30', '2027-03-01T02:45:00Z', '2027-03-01T02:45:00Z'],
  ['Mon, 01 Mar 2027 08:15:00 GMT', '2027-03-01T08:15:00Z', '2027-03-01T08:15:00Z'],
  ['1 March 2027', '2027-03-01T00:00:00Z', '2027-03-01T05:00:00Z'],
  ['March 1, 2027 8:15pm', '2027-03-01T20:15:00Z', '2027-03-02T01:15:00Z'],
  ['2027/03/01', '2027-03-01T00:00:00Z', '2027-03-01T05:00:00Z'],
  ['first day of next month', '2027-02-01T10:20:30Z', '2027-04-01T16:00:00Z'],
  ['last day of this month', '2027-01-31T10:20:30Z', '2027-03-31T16:00:00Z'],
  ['+1 day', '2027-01-06T10:20:30Z', '2027-03-14T16:00:00Z'],
  ['+24 hours', '2027-01-06T10:20:30Z', '2027-03-14T16:00:00Z'],
]

afterEach(() => vi.unstubAllEnvs())

describe('phrases', () => {
  test.each(['UTC', NEW_YORK, 'Australia/Lord_Howe'])('agree with PHP on a host in %s', (host) => {
    vi.stubEnv('TZ', host)
    expect(new Intl.DateTimeFormat().resolvedOptions().timeZone).toBe(host)
    for (const [text, inUtc, inNewYork] of AS_IN_PHP) {
      expect(due(text), text).toEqual(new Date(inUtc))
      expect(due(text, SATURDAY, NEW_YORK), text).toEqual(new Date(inNewYork))
    }
    // New York's clocks skip this time.
    expect(due('2027-03-14 02:30')).toEqual(new Date('2027-03-14T02:30Z'))
  })

  test.each([
    ['5m', '2027-01-05T10:25:30Z'],
    ['30s', '2027-01-05T10:21:00Z'],
    ['2h', '2027-01-05T12:20:30Z'],
    ['250ms', '2027-01-05T10:20:30.250Z'],
    ['1.5 hours', '2027-01-05T11:50:30Z'],
    ['in 10 minutes', '2027-01-05T10:30:30Z'],
    ['tomorrow at 9am', '2027-01-06T09:00:00Z'],
    ['2027-03-01T08:15:00.250Z', '2027-03-01T08:15:00.250Z'],
    ['an hour from now', '2027-01-05T11:20:30Z'],
    ['now + 1 hour and 30 mins', '2027-01-05T11:50:30Z'],
    ['\u22121h30m', '2027-01-05T08:50:30Z'],
    ['1.5 days', '2027-01-06T22:20:30Z'],
    ['1.1 hours', '2027-01-05T11:26:30Z'],
    ['+4 weekdays', '2027-01-11T10:20:30Z'],
    ['10 weekdays ago', '2026-12-22T10:20:30Z'],
    ['\t9 A.M.\u00a0Tomorrow.\r\n', '2027-01-06T09:00Z'],
    ['day after tomorrow 12 noon', '2027-01-07T12:00Z'],
    ['today 12am', '2027-01-05T00:00Z'],
    ['24:00', '2027-01-06T00:00Z'],
    ['tuesday', '2027-01-05T00:00Z'],
    ['last tuesday', '2026-12-29T00:00Z'],
    ['next week', '2027-01-12T10:20:30Z'],
    ['monday next week', '2027-01-11T00:00Z'],
    ['sunday this week', '2027-01-10T00:00Z'],
    ['second monday of march', '2027-03-08T00:00Z'],
    ['last friday of next month 5pm', '2027-02-26T17:00Z'],
    ['last day of February 2028', '2028-02-29T00:00Z'],
    ['2027-01-31 +1 month', '2027-02-28T00:00Z'],
    ['2028-02-29 +1 year', '2029-02-28T00:00Z'],
    ['on the 1st of March', '2027-03-01T00:00Z'],
    ['01-Mar-2027', '2027-03-01T00:00Z'],
    ['2027-03', '2027-03-01T00:00Z'],
    ['13/04/2027', '2027-04-13T00:00Z'],
    ['4/13/2027, 8:15:00\u202fPM', '2027-04-13T20:15Z'],
    ['20270301T081500Z', '2027-03-01T08:15Z'],
    ['2027-03-01 08:15:00.123456+00', '2027-03-01T08:15:00.124Z'],
    ['2027-03-01 08:15:00 +0000 UTC', '2027-03-01T08:15Z'],
    ['Mon Mar 01 2027 08:15:00 GMT+0100 (Central European Standard Time)', '2027-03-01T07:15Z'],
    ['2027-03-01T08:15:00+01:00[Europe/Paris]', '2027-03-01T07:15Z'],
    ['tomorrow 9am Europe/Paris', '2027-01-06T08:00Z'],
    ['tomorrow 9am PST', '2027-01-06T17:00Z'],
    ['09:30+01:00 tomorrow', '2027-01-06T08:30Z'],
    ['tomorrow 09:30 +2 hours', '2027-01-06T11:30Z'],
    ['1798761600000', '2027-01-01T00:00Z'],
    ['0000-01-01T00:00:00.000Z', '0000-01-01T00:00Z'],
    ['0050-06-01', '0050-06-01T00:00Z'],
  ])('%j', (text, expected) => expect(due(text)).toEqual(new Date(expected)))

  test.each([
    ['', /is empty/],
    ['ah', /not understood at "ah"/],
    ['soon', /not understood at "soon"/],
    ['+5 secnds', /not understood at "\+5 secnds"/],
    ['tomorrow banana', /not understood at "banana"/],
    ['9am CST', /not understood at "cst"/],
    ['9am +1 banana', /not understood at "banana"/],
    ['1,000 seconds', /not understood/],
    ['first day of', /not understood/],
    ['5', /without a unit/],
    ['tomorrow -5', /without a unit/],
    ['03/04/2027', /ambiguous/],
    ['3.4.2027', /ambiguous/],
    ['13/04/27', /four digits/],
    ['2027-02-30', /date that does not exist/],
    ['2027-02-29T00:00:00.000Z', /date that does not exist/],
    ['2027-13-01', /date that does not exist/],
    ['April 31', /date that does not exist/],
    ['24:01', /time of day that does not exist/],
    ['13pm', /time of day that does not exist/],
    ['Tue, 01 Mar 2027', /weekday on which/],
    ['fifth monday of february', /does not have/],
    ['tomorrow friday', /more than one day/],
    ['9am 10am', /more than one time/],
    ['Saturday January 2', /does not fall in 2028/],
    ['first day of next week', /days of a week/],
    ['03-04', /ambiguous/],
    ['P1H30M', /not understood/],
    ['P1.5M', /whole number/],
    ['1.5 months', /whole number/],
    ['ago', /no amount/],
    ['UTC', /no time/],
    ['+8000 years', /years 0 to 9999/],
    ['+010000-01-01T00:00:00.000Z', /years 0 to 9999/],
    [`+${'9'.repeat(100)} weekdays`, /years 0 to 9999/],
    ['now '.repeat(51), /longer than 200/],
  ])('refuses %j', (text, cause) => {
    expect(() => due(text)).toThrow(refusal(cause))
    expect(() => due(text)).toThrow(/^eta "/)
  })
})

describe('a time that comes round is the next one', () => {
  test.each([
    ['9am', '2027-01-06T09:00Z'],
    ['11am', '2027-01-05T11:00Z'],
    ['10:20:30', TUESDAY],
    ['10:20:29', '2027-01-06T10:20:29Z'],
    ['midnight', '2027-01-06T00:00Z'],
    ['noon Asia/Tokyo', '2027-01-06T03:00Z'],
    ['9am PST', '2027-01-05T17:00Z'],
    ['11pm -11:00', '2027-01-06T10:00Z'],
    ['10:30 -15 minutes', '2027-01-06T10:15Z'],
    ['9am +2 hours', '2027-01-05T11:00Z'],
    ['tuesday 9am', '2027-01-12T09:00Z'],
    ['tuesday 5pm', '2027-01-05T17:00Z'],
    ['January 3', '2028-01-03T00:00Z'],
    ['January 5 9am', '2028-01-05T09:00Z'],
    ['January 3 +1 week', '2027-01-10T00:00Z'],
    ['February 29', '2028-02-29T00:00Z'],
    ['first monday of january', '2028-01-03T00:00Z'],
    ['first monday of the month 9am', '2027-02-01T09:00Z'],
    ['fifth monday of the month', '2027-03-29T00:00Z'],
    ['first day of the month', '2027-02-01T10:20:30Z'],
  ])('%j', (text, expected) => expect(due(text)).toEqual(new Date(expected)))

  test.each([
    ['January 3', '2026-12-28', '2027-01-03'],
    ['this Sunday, January 3', '2026-12-28', '2027-01-03'],
    ['January', '2026-12-28', '2027-01-01'],
    ['March 1 -1 month', '2026-12-28', '2027-02-01'],
    ['second monday of march', '2027-03-09', '2028-03-13'],
    ['last day of february', '2027-03-01', '2028-02-29'],
    ['February 29', '2096-03-01', '2104-02-29'],
  ])('%j on %s', (text, now, expected) => expect(due(text, now)).toEqual(new Date(expected)))

  test.each([
    ['January 5', '2027-01-05T00:00Z'],
    ['January', '2027-01-01T00:00Z'],
    ['first tuesday of january', '2027-01-05T00:00Z'],
    ['today 9am', '2027-01-05T09:00Z'],
    ['this tuesday 9am', '2027-01-05T09:00Z'],
    ['Tue Jan 5 9am', '2027-01-05T09:00Z'],
    ['last Sunday, January 3', '2027-01-03T00:00Z'],
    ['monday this week', '2027-01-04T00:00Z'],
    ['January 3 this year', '2027-01-03T00:00Z'],
    ['January 3 2027', '2027-01-03T00:00Z'],
    ['January 3 -1 year', '2026-01-03T00:00Z'],
    ['first monday of this month', '2027-01-04T00:00Z'],
    ['+0 days 9am', '2027-01-05T09:00Z'],
    ['-1 day 9am', '2027-01-04T09:00Z'],
    ['2 days ago noon', '2027-01-03T12:00Z'],
    ['@1798761600 9am', '2027-01-01T09:00Z'],
  ])('but %j stays past', (text, expected) => expect(due(text)).toEqual(new Date(expected)))

  test('a time of day is the first at which the clocks show it, around clock changes too', async () => {
    const change = fc.constantFrom(
      [NEW_YORK, '2027-11-07T06:00Z'],
      ['Europe/Paris', '2027-10-31T01:00Z'],
      ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
      ['America/Santiago', '2027-04-04T03:00Z'],
    )
    const stepMs = 30 * 60_000
    const steps = fc.integer({ min: -60, max: 10 })
    const property = fc.property(change, steps, fc.nat(47), ([timeZone, at], step, slot) => {
      const now = Date.parse(at) + step * stepMs
      const text = new Date(slot * stepMs).toISOString().slice(11, 16)
      const clock = new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'short' })
      let expected = now
      while (clock.format(expected) !== text) expected += stepMs
      expect(resolveTime(text, { now, timeZone }, 'eta')).toBe(expected)
    })
    await fc.assert(property, { seed: 1, numRuns: 1000 })
  })
})

describe('counted days', () => {
  test.each([
    ['first monday', '2027-01-04T10:00Z', '2027-01-11'],
    ['second monday', TUESDAY, '2027-01-18'],
    ['first monday in march', TUESDAY, '2027-03-01'],
    ['last friday in march', TUESDAY, '2027-03-26'],
    ['first monday next month', TUESDAY, '2027-02-01'],
    ['first weekday of may', TUESDAY, '2027-05-03'],
    ['last weekday of the month', TUESDAY, '2027-01-29'],
    ['first day of next year', SATURDAY, '2028-01-01'],
    ['last day of this year', TUESDAY, '2027-12-31'],
    ['this weekday', SATURDAY, '2027-03-15'],
    ['this weekday', TUESDAY, '2027-01-05'],
    ['next weekday', TUESDAY, '2027-01-06'],
    ['+0 weekdays', SATURDAY, '2027-03-15T17:00Z'],
  ])('%j at %s', (text, now, expected) => expect(due(text, now)).toEqual(new Date(expected)))
})

describe('ISO 8601, as Temporal writes it', () => {
  test.each([
    ['2027-03-01T08:15:00.000000001Z', '2027-03-01T08:15:00.001Z'],
    ['2027-03-01T08:15:00+00:00[UTC]', '2027-03-01T08:15Z'],
    ['2027-03-01T08:15:00-03:30[-03:30]', '2027-03-01T11:45Z'],
    ['2027-10-31T02:30:00+01:00[Europe/Paris]', '2027-10-31T01:30Z'],
    ['2027-03-01T08:15:00+09:00[!Asia/Tokyo][u-ca=japanese]', '2027-02-28T23:15Z'],
    ['2027-03-01T08:15[UTC]', '2027-03-01T08:15Z'],
    ['2027-03-01[u-ca=islamic-umalqura]', '2027-03-01T05:00Z'],
    ['2027-03-01T08:15:00.5[u-ca=hebrew]', '2027-03-01T13:15:00.500Z'],
    ['09:00:00.123456789', '2027-03-14T13:00:00.124Z'],
    ['PT5M', '2027-03-13T17:05Z'],
    ['in PT5M', '2027-03-13T17:05Z'],
    ['-P1DT1H', '2027-03-12T16:00Z'],
    ['P1D', '2027-03-14T16:00Z'],
    ['PT24H', '2027-03-14T17:00Z'],
    ['P1Y1M1W1DT1H', '2028-04-21T17:00Z'],
  ])('%j', (text, expected) => expect(due(text, SATURDAY, NEW_YORK)).toEqual(new Date(expected)))
})

describe('clock changes', () => {
  test.each([
    ['a skipped time moves on by the gap', 'tomorrow 2:30am', SATURDAY, '2027-03-14T07:30Z'],
    ['a repeated time is its first', '2027-11-07 01:30', SATURDAY, '2027-11-07T05:30Z'],
    ['or its second, if the first is past', '1:30am', '2027-11-07T06:10Z', '2027-11-07T06:30Z'],
    ["a time that has passed is tomorrow's", '9am', SATURDAY, '2027-03-14T13:00Z'],
    ['even if it is skipped then', '2:30am', SATURDAY, '2027-03-14T07:30Z'],
    ['hours are real hours', '+20 hours', SATURDAY, '2027-03-14T13:00Z'],
    ['seconds are too', '+86400 seconds', SATURDAY, '2027-03-14T17:00Z'],
    ['also in a repeated hour', '+5 minutes', '2027-11-07T05:58Z', '2027-11-07T06:03Z'],
  ])('%s', (_, text, now, expected) => {
    expect(due(text, now, NEW_YORK)).toEqual(new Date(expected))
  })

  test('a day whose midnight is skipped starts when its clocks do', () => {
    expect(due('2027-03-28', TUESDAY, 'Asia/Beirut')).toEqual(new Date('2027-03-27T22:00Z'))
  })

  test('what any zone shows at an instant resolves to that instant', async () => {
    const zones = fc.constantFrom(NEW_YORK, 'Australia/Lord_Howe', 'Asia/Kathmandu', 'Pacific/Apia')
    const seconds = fc.integer({ min: -3e9, max: 4e9 })
    const property = fc.property(zones, seconds, (timeZone, second) => {
      const now = second * 1000
      const shown = new Date(now).toLocaleString('sv-SE', { timeZone })
      expect(resolveTime(shown, { now, timeZone }, 'eta')).toBe(now)
    })
    await fc.assert(property, { seed: 1, numRuns: 500 })
  })
})

describe('numbers', () => {
  test('are whole epoch milliseconds, never earlier than asked', () => {
    expect(due(1e11).getTime()).toBe(1e11)
    expect(due(1798761600000.25).getTime()).toBe(1798761600001)
    expect(due(253402300799999)).toEqual(new Date('9999-12-31T23:59:59.999Z'))
  })

  test.each([0, -1, 5000, 1798761600, 1e11 - 1])('refuses %d with advice', (time) => {
    expect(() => due(time)).toThrow(refusal(/Multiply seconds by 1000, and use `delay`/))
  })

  test.each([NaN, Infinity, 253402300800000])('refuses %d', (time) => {
    expect(() => due(time)).toThrow(refusal(/years 0 to 9999/))
  })
})

describe('zones', () => {
  test.each([
    ['utc', 'UTC'],
    [' europe / PARIS\n', 'Europe/Paris'],
    ['America/New York', NEW_YORK],
  ])('%j is %s', (typed, name) => expect(checkTimeZone(typed)).toBe(name))

  test.each(['', 'Mars/Olympus', 'BST', 'ist'])('refuses %j', (zone) => {
    expect(() => checkTimeZone(zone)).toThrow(refusal(/not a known zone/))
    expect(() => due('tomorrow', TUESDAY, zone)).toThrow(refusal(/not a known zone/))
  })
})

test('any text gives a valid time or a QueueError', async () => {
  const words = AS_IN_PHP.flatMap(([text]) => text.split(/\b/))
  const piece = fc.oneof(
    fc.constantFrom(...words, 'weekdays', 'constructor', '9'.repeat(30), 'Asia/Tokyo', '.'),
    fc.constantFrom('P', 'PT', '1M', '[', ']', '[u-ca=roc]', 'fifth', 'weekday', 'of the month'),
    fc.nat().map(String),
    fc.string({ maxLength: 3 }),
  )
  const text = fc.tuple(fc.array(piece, { maxLength: 5 }), fc.constantFrom('', ' '))
  let accepted = 0
  const property = fc.property(text, ([pieces, gap]) => {
    let time: number
    try {
      time = resolveTime(pieces.join(gap), { now: Date.parse(SATURDAY), timeZone: NEW_YORK }, 'eta')
    } catch (error) {
      return error instanceof QueueError && error.code === 'INVALID_ARGUMENT'
    }
    accepted++
    return Number.isInteger(time) && /^\d{4}-/.test(new Date(time).toISOString())
  })
  await fc.assert(property, { seed: 2, numRuns: 10_000 })
  expect(accepted).toBeGreaterThan(50)
})
