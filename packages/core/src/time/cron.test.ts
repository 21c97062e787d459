import { Cron } from 'croner'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { nextCronSlot, normalizeCron } from './cron.ts'

function slots(cron, zone, from, count) {
  let at = Date.parse(from)
  return Array.from({ length: count }, () => {
    at = nextCronSlot(cron, zone, at)
    return new Date(at).toISOString().slice(5, 16)
  })
}

test('a weekly time holds on the day the clocks go forward', () => {
  expect(slots('0 8 * * 0', 'America/Chicago', '2027-03-14T05:45Z', 1)).toEqual(['03-14T13:00'])
})

test('a wildcard schedule runs through both passes of a repeated hour', () => {
  const start = Date.parse('2027-11-07T08:00Z')
  let at = start - 1
  for (let minute = 0; minute <= 120; minute++) {
    at = nextCronSlot('* * * * *', 'America/Los_Angeles', at)
    expect(at).toBe(start + minute * 60_000)
  }
})

test.each([
  ['30 2 * * *', 'America/New_York', '2027-03-13T12:00Z', ['03-14T07:00', '03-15T06:30']],
  ['30 2,14 * * *', 'America/New_York', '2027-03-14T00:00Z', ['03-14T07:00', '03-14T18:30']],
  ['30 23 * * *', 'America/Nuuk', '2027-03-27T12:00Z', ['03-28T01:00', '03-29T00:30']],
  ['0 23 * * *', 'America/Nuuk', '2027-03-26T12:00Z', ['03-27T01:00', '03-28T01:00']],
])('%s in %s runs once for a skipped time, when the gap ends', (cron, zone, from, expected) => {
  expect(slots(cron, zone, from, 2)).toEqual(expected)
})

test('a fixed time in a repeated hour runs once', () => {
  const run = (from, count) => slots('30 1 * * *', 'America/New_York', from, count)
  expect(run('2027-11-07T00:00Z', 2)).toEqual(['11-07T05:30', '11-08T06:30'])
  expect(run('2027-11-07T06:10Z', 1)).toEqual(['11-08T06:30'])
})

test('a slot is strictly later, and depends only on the time asked about', () => {
  const slot = Date.parse('2027-01-05T08:00Z')
  for (const day of [0, 1, -1, 0]) {
    const at = slot + day * 86_400_000
    expect(nextCronSlot('0 8 * * *', ' utc', at - 1)).toBe(at)
    expect(nextCronSlot('0 8 * * *', ' utc', at)).toBe(at + 86_400_000)
  }
})

test.each(['0 0 30 2 *', '0 0 31 4,6 *'])('%s never fires', (cron) => {
  expect(nextCronSlot(cron, 'Europe/Paris', Date.parse('2027-01-05'))).toBeUndefined()
})

test.each([
  ['', 'UTC', /five fields, or six/],
  ['0 0 0 1 1 * 2030', 'UTC', /five fields, or six/],
  ['*/0 * * * *', 'UTC', /not a value, a range or a step/],
  ['0 0 32W * *', 'UTC', /day: 32/],
  ['0 0 1-5W * *', 'UTC', /day: 5W/],
  ['0 0 L-31 * *', 'UTC', /before the start/],
  ['@every 5m', 'UTC', /Give that as `every`/],
  ['2027-03-01', 'UTC', /push a job with an eta/],
  ['2027-03-01T08:00:00', 'UTC', /push a job with an eta/],
  ['61 * * * *', 'UTC', /minute: 61/],
  ['@reboot', 'UTC', /not supported/],
  ['* * * * *', 'Mars/Olympus', /not a known zone/],
])('refuses %j in %s', (cron, zone, cause) => {
  expect(() => nextCronSlot(cron, zone, 0)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(cause) }),
  )
})

test.each([
  [' 0\t8  * * mon - Fri\r\n', '0 8 * * MON-FRI', '01-06T08:00'],
  ['0 8 * March monday, tuesday', '0 8 * MAR MON,TUE', '03-01T08:00'],
  ['0 8 * sept Tues,weds,thurs', '0 8 * SEP TUE,WED,THU', '09-01T08:00'],
  ['@Daily ', '@daily', '01-06T00:00'],
])('%j is %s', (typed, line, next) => {
  expect(normalizeCron(typed)).toBe(line)
  expect(slots(typed, 'UTC', '2027-01-05T10:00Z', 1)).toEqual([next])
})

test.each([
  ['0 0 1-7 * */7', ['03-07T00:00', '04-04T00:00']],
  ['0 0 */2 * MON', ['03-01T00:00', '03-15T00:00']],
  ['0 0 1-31/2 * MON', ['03-01T00:00', '03-03T00:00']],
  ['0 0 ? * 7', ['03-07T00:00', '03-14T00:00']],
  ['59 23 lw * *', ['03-31T23:59', '04-30T23:59', '05-31T23:59', '06-30T23:59', '07-30T23:59']],
  ['0 0 1W * *', ['03-01T00:00', '04-01T00:00', '05-03T00:00']],
  ['0 0 L-1 * *', ['03-30T00:00', '04-29T00:00']],
  ['0 18 * * friL', ['03-26T18:00', '04-30T18:00']],
  ['0 20-4/2 * * *', ['02-28T02:00', '02-28T04:00', '02-28T20:00', '02-28T22:00', '03-01T00:00']],
  ['0 0 * * SAT-TUE/2', ['03-01T00:00', '03-06T00:00', '03-08T00:00']],
  ['0 0 1 nov-feb *', ['11-01T00:00', '12-01T00:00', '01-01T00:00', '02-01T00:00', '11-01T00:00']],
])('%s, from February 28', (cron, expected) => {
  expect(slots(cron, 'UTC', '2027-02-28', expected.length)).toEqual(expected)
})

test.each(['0 12 * * ? *', '0 12 ? * * *'])('%s ends with a year, but runs if stored', (cron) => {
  expect(() => normalizeCron(cron)).toThrow(/ends with a year/)
  expect(slots(cron, 'UTC', '2027-01-05T10:00Z', 1)).toEqual(['01-05T10:12'])
})

test('day fields pick the days that a search of each month finds', async () => {
  const dayOf = (date) => date.getUTCDate()
  const nearestWorkday = (month, target) =>
    month
      .filter((date) => target && date.getUTCDay() % 6 !== 0)
      .sort((a, b) => Math.abs(a - target) - Math.abs(b - target))
      .slice(0, 1)
  const cycle = (values, from, to, step) => {
    const turned = [...values, ...values].slice(values.indexOf(from))
    return turned.slice(0, turned.indexOf(to) + 1).filter((_, index) => index % step === 0)
  }
  const days = Array.from({ length: 31 }, (_, index) => index + 1)
  const weekdays = [0, 1, 2, 3, 4, 5, 6]
  const onDays = (list) => (month) => month.filter((date) => list.includes(dayOf(date)))
  const onWeekdays = (list) => (month) => month.filter((date) => list.includes(date.getUTCDay()))
  const [day, weekday, step] = [days, weekdays, [1, 2, 3, 7]].map((all) => fc.constantFrom(...all))
  const dayField = fc.oneof(
    step.map((n) => [`*/${n}`, onDays(cycle(days, 1, 31, n))]),
    fc.tuple(day, day, step).map(([a, b, n]) => [`${a}-${b}/${n}`, onDays(cycle(days, a, b, n))]),
    day.map((n) => [`${n}W`, (month) => nearestWorkday(month, month[n - 1])]),
    day.map((n) => [`L-${n - 1}`, (month) => [month.at(-n)]]),
    day.map((n) => [`L-${n - 1}W`, (month) => nearestWorkday(month, month.at(-n))]),
  )
  const weekdayField = fc.oneof(
    step.map((n) => [`*/${n}`, onWeekdays(cycle(weekdays, 0, 6, n))]),
    fc
      .tuple(weekday, weekday, step)
      .map(([a, b, n]) => [`${a}-${b}/${n}`, onWeekdays(cycle(weekdays, a, b, n))]),
    weekday.map((n) => [`${n}L`, (month) => onWeekdays([n])(month).slice(-1)]),
  )
  const property = fc.property(dayField, weekdayField, fc.nat(59), (byDay, byWeekday, index) => {
    const [start, end] = [Date.UTC(2027, index), Date.UTC(2027, index + 1)]
    const month = days.map((n) => new Date(Date.UTC(2027, index, n))).filter((date) => date < end)
    const join = byDay[0][0] === '*' || byWeekday[0][0] === '*' ? 'every' : 'some'
    const picks = [byDay[1](month), byWeekday[1](month)]
    const expected = month.filter((date) => picks[join]((picked) => picked.includes(date)))
    const next = (after) => nextCronSlot(`0 0 ${byDay[0]} * ${byWeekday[0]}`, 'UTC', after)
    const found = []
    for (let at = next(start - 1); at < end; at = next(at)) found.push(new Date(at))
    expect(found).toEqual(expected)
  })
  await fc.assert(property, { seed: 1, numRuns: 1500 })
})

test('agrees with croner, around clock changes too', async () => {
  const line = fc
    .tuple(
      fc.constantFrom('', '15 ', '*/20 '),
      fc.constantFrom('*', '0', '30', '*/7', '10-40/10', '5,55'),
      fc.constantFrom('*', '0', '1', '2', '*/5', '1-3', '2,14', '23'),
      fc.constantFrom('*', '*', '1', '29', '31', 'L', '10-16', '1,15,L', 'LW', '1W', '15W'),
      fc.constantFrom('*', '*', 'FEB', '3,10-11', '*/4'),
      fc.constantFrom('*', '*', 'MON-FRI', '0', '7', 'FRI-SUN', 'SUN#2', 'FRI#L', '5L'),
    )
    .map(([seconds, ...fields]) => seconds + fields.join(' '))
  const zone = fc.constantFrom('UTC', 'America/New_York', 'Europe/Berlin', 'Asia/Kolkata')
  const day = fc.constantFrom('03-13', '03-27', '10-30', '11-06', '12-30', '02-27')
  const property = fc.property(
    line,
    zone,
    day,
    fc.nat(48 * 60),
    (cron, timezone, date, minutes) => {
      const after = Date.parse(`2027-${date}`) + minutes * 60_000
      const theirs = new Cron(cron, { timezone, fixedTimeRule: 'no-wildcard' })
      expect(nextCronSlot(cron, timezone, after)).toBe(theirs.nextRun(new Date(after))?.getTime())
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 1500 })
})
