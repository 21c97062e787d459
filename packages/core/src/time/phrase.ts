import { DAY_MS, unitMs, wholeMs } from './duration.ts'
import type { Zone } from './zone.ts'

/** What a time phrase says, before a clock and a zone give it a meaning. */
export interface Phrase {
  /** Epoch milliseconds that stand in for the present. */
  instant?: number
  /** January is month 0. */
  date?: { year: number | undefined; month: number; day: number | undefined }
  /** Since midnight. */
  timeMs?: number
  zone?: Zone
  /**
   * Sunday is day 0. `count` is 0 for `this`, 1 for `next` or `first`, 2 for `second` and -1 for
   * `last`. An ordinal counts within a month or a year if one is named, and otherwise from today.
   */
  weekday?: { day: number; count: number | undefined; isOrdinal: boolean }
  /** Such as `tomorrow`. */
  dayWord?: string
  /** The `nth` day, workday or given weekday of the month, with -1 for the last. */
  ofMonth?: { nth: number; unit: 'day' | 'workday' | number }
  /** It names a day, so that without a time it means the start of that day. */
  startOfDay?: boolean
  /** The unit of `next week`, `this month` or `last year`, in which its day is to be found. */
  within?: string
  /** It counts Mondays to Fridays, so that it cannot end on a weekend. */
  onWorkday?: boolean
  /** A word such as `today` or `ago` ties it to the present, so that it may be past. */
  isAnchored?: boolean
  shift: { months: number; days: number; workdays: number; ms: number }
  /** The sign of the last amount, if any. It holds for the next: `-1h30m` is 90 minutes back. */
  sign: number
}

/** Its message finishes a sentence that begins with the phrase. */
export class PhraseError extends Error {}

export const OUT_OF_RANGE = 'is not a time within the years 0 to 9999'

const PARTS = {
  instant: 'timestamp',
  date: 'date',
  timeMs: 'time of day',
  zone: 'zone',
  weekday: 'weekday',
  dayWord: 'day',
  ofMonth: 'day',
}

/** Sets a part that a phrase may name only once. */
export function once<K extends keyof typeof PARTS>(
  phrase: Phrase,
  part: K,
  value: Phrase[K],
): void {
  if (phrase[part] !== undefined) throw new PhraseError(`names more than one ${PARTS[part]}`)
  phrase[part] = value
}

/** Adds an offset. Returns whether `unit` is one. */
export function addShift(phrase: Phrase, amount: number, unit = ''): boolean {
  const ms = /^fortnights?$/.test(unit) ? 14 * DAY_MS : unitMs(unit)
  if (ms) {
    const totalMs = amount * ms
    // Days keep the time of day across a clock change. As in PHP, so do 24 or 48 hours.
    const onCalendar = ms >= DAY_MS || (ms === 3_600_000 && amount % 24 === 0)
    const days = onCalendar ? Math.trunc(totalMs / DAY_MS) : 0
    // `+0 days 9am` is today's, as `+1 day 9am` is tomorrow's.
    if (amount === 0 && ms >= DAY_MS) phrase.isAnchored = true
    phrase.shift.days += days
    phrase.shift.ms += wholeMs(totalMs) - days * DAY_MS
    return true
  }
  const [known, years, workdays] = /^(?:mos?|months?|(y|yrs?|years?)|(weekdays?))$/.exec(unit) ?? []
  if (!known) return false
  const count = years ? amount * 12 : amount
  if (!Number.isInteger(count)) throw new PhraseError(`needs a whole number of ${unit}`)
  phrase.shift[workdays ? 'workdays' : 'months'] += count
  if (workdays) phrase.onWorkday = true
  if (count === 0) phrase.isAnchored = true
  return true
}

/** Once all parts are read, works out how those that name a day fit together. */
export function combineParts(phrase: Phrase): void {
  const { date, within } = phrase
  const namesMonth = date ? date.day === undefined : within === 'month' || within === 'year'
  if (phrase.weekday?.isOrdinal && namesMonth) {
    once(phrase, 'ofMonth', { nth: phrase.weekday.count ?? 1, unit: phrase.weekday.day })
    delete phrase.weekday
  }
  const { dayWord, weekday, ofMonth } = phrase
  if ((dayWord && (date || weekday || ofMonth)) || (ofMonth && (weekday || date?.day))) {
    throw new PhraseError('names more than one day')
  }
  if (!ofMonth || date) return
  if (within === 'week') throw new PhraseError('counts the days of a week. Name the weekday')
  if (within === 'year') {
    phrase.date = { year: undefined, month: ofMonth.nth < 0 ? 11 : 0, day: undefined }
  }
}
