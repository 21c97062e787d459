import { DAY_MS } from './duration.ts'
import { type Phrase, PhraseError } from './phrase.ts'

// Days are counted from 1970-01-01, a Thursday.

function dayNumber(year: number, month: number, day: number): number {
  // Date.UTC would read the years 0 to 99 as 1900 to 1999.
  return new Date(0).setUTCFullYear(year, month, day) / DAY_MS
}

function monthLength(year: number, month: number): number {
  return dayNumber(year, month + 1, 1) - dayNumber(year, month, 1)
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor
}

function weekdayOf(day: number): number {
  return modulo(day + 4, 7)
}

/** The first such weekday on or after `day`. */
function onOrAfter(day: number, weekday: number): number {
  return day + modulo(weekday - weekdayOf(day), 7)
}

/** The parts that a phrase may leave open: the least length of each, and a day in a later one. */
const CYCLES = {
  day: { days: 1, advance: (day: number, turns: number) => day + turns },
  week: { days: 7, advance: (day: number, turns: number) => day + turns * 7 },
  month: { days: 28, advance: (day: number, turns: number) => startOfMonth(day, turns) },
  year: { days: 365, advance: (day: number, turns: number) => startOfMonth(day, turns * 12) },
}
/** February 29 can be eight years away. */
const MAX_TURNS = 8

function startOfMonth(day: number, monthsLater: number): number {
  const date = new Date(day * DAY_MS)
  return dayNumber(date.getUTCFullYear(), date.getUTCMonth() + monthsLater, 1)
}

/** How often a phrase comes round: `9am` each day, `January 3` each year, `today 9am` never. */
function cycleOf(phrase: Phrase): (typeof CYCLES)[keyof typeof CYCLES] | undefined {
  const { date, ofMonth, weekday, timeMs, shift } = phrase
  if (phrase.isAnchored || phrase.instant !== undefined || date?.year !== undefined)
    return undefined
  // `this Sunday` is one day, but the date in `this Sunday, January 3` may be next year's.
  if (weekday?.count !== undefined && (!date || weekday.count < 0)) return undefined
  if (!date && !ofMonth && !weekday && timeMs === undefined) return undefined
  const cycle = CYCLES[date ? 'year' : ofMonth ? 'month' : weekday ? 'week' : 'day']
  // An offset of a whole cycle says which one is meant, as in `-1 day 9am`.
  const days = shift.months * 31 + shift.days + shift.workdays + shift.ms / DAY_MS
  return Math.abs(days) < cycle.days ? cycle : undefined
}

/**
 * The wall time that a phrase names, given the present one. Its `shift.ms` is not yet added. A
 * phrase that comes round names the first time of which `hasPassed` is false.
 */
export function wallTimeOf(
  phrase: Phrase,
  wallNow: number,
  hasPassed: (wall: number) => boolean,
): number {
  const { date, weekday, ofMonth } = phrase
  const today = Math.floor(wallNow / DAY_MS)
  const timeMs = phrase.timeMs ?? (date || phrase.startOfDay ? 0 : modulo(wallNow, DAY_MS))
  // A whole day or month has not passed until it ends. Nor has a date that names today's weekday.
  const isOver = (day: number): boolean => {
    if (phrase.timeMs !== undefined && !(date && weekday)) return hasPassed(day * DAY_MS + timeMs)
    return day < (date && date.day === undefined && !ofMonth ? startOfMonth(today, 0) : today)
  }

  const cycle = cycleOf(phrase)
  let from = today
  for (let turns = 0; cycle && turns <= MAX_TURNS; turns++) {
    const day = dayOf(phrase, cycle.advance(today, turns))
    if (day === undefined || isOver(day)) continue
    from = cycle.advance(today, turns)
    break
  }
  const day = dayOf(phrase, from)
  if (day === undefined) {
    throw new PhraseError(
      ofMonth ? 'names a day that its month does not have' : 'names a date that does not exist',
    )
  }
  const year = date?.year ?? new Date(from * DAY_MS).getUTCFullYear()
  if (date?.day && weekday && weekday.day !== weekdayOf(dayNumber(year, date.month, date.day))) {
    throw new PhraseError(`names a weekday on which its date does not fall in ${year}`)
  }
  return day * DAY_MS + timeMs
}

/** The day that a phrase names as seen from another, if there is such a day. */
function dayOf(phrase: Phrase, from: number): number | undefined {
  const { date, weekday, shift } = phrase
  let day = dayInMonth(phrase, new Date(from * DAY_MS))
  if (day === undefined) return undefined
  if (weekday && phrase.within === 'week') {
    const monday = onOrAfter(day - 6, 1)
    day = onOrAfter(monday, weekday.day)
  } else if (weekday && date?.day === undefined) {
    const { count = 0 } = weekday
    day = onOrAfter(day + (count > 0 ? count * 7 - 6 : count * 7), weekday.day)
  }
  day += shift.days
  if (phrase.onWorkday && shift.workdays === 0) return addWorkdays(day - 1, 1)
  return addWorkdays(day, shift.workdays)
}

function dayInMonth({ date, ofMonth, shift }: Phrase, today: Date): number | undefined {
  const year = date?.year ?? today.getUTCFullYear()
  const month = date?.month ?? today.getUTCMonth()
  const day = date ? (date.day ?? 1) : today.getUTCDate()
  if (month < 0 || month > 11 || day < 1 || day > monthLength(year, month)) return undefined
  const first = dayNumber(year, month + shift.months, 1)
  const last = dayNumber(year, month + shift.months + 1, 0)
  // A month after January 31 is the end of February, not a day in March.
  if (!ofMonth) return Math.min(first + day - 1, last)
  const { nth, unit } = ofMonth
  if (unit === 'day') return nth < 0 ? last : first + nth - 1
  if (unit === 'workday') return addWorkdays(nth < 0 ? last + 1 : first - 1, nth)
  const found = onOrAfter(nth < 0 ? last - 6 : first + (nth - 1) * 7, unit)
  return found > last ? undefined : found
}

/** Counts only Monday to Friday. */
function addWorkdays(from: number, count: number): number {
  if (count === 0) return from
  const step = Math.sign(count)
  const weeks = Math.floor((Math.abs(count) - 1) / 5)
  let day = from
  for (let left = ((Math.abs(count) - 1) % 5) + 1; left > 0; left--) {
    day += step
    while (Number.isSafeInteger(day) && weekdayOf(day) % 6 === 0) day += step
  }
  return day + step * weeks * 7
}
