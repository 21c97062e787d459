import { invalid } from '../errors.ts'
import { EARLIEST_TIME_MS } from '../limits.ts'
import { wallTimeOf } from './calendar.ts'
import { DAY_MS } from './duration.ts'
import { memoize } from './memoize.ts'
import { OUT_OF_RANGE, type Phrase, PhraseError } from './phrase.ts'
import { parsePhrase } from './phrase-parser.ts'
import { instantOf, zoneNamed } from './zone.ts'

export interface TimeContext {
  now: number
  timeZone: string
}

const EARLIEST = Date.parse('0000-01-01T00:00:00.000Z')
const LATEST = Date.parse('9999-12-31T23:59:59.999Z')
const MAX_PHRASE_CHARS = 200
/** What `toISOString` writes. `Date` reads it quickly, but rolls February 30 over into March. */
const ISO_INSTANT = /^\d{4}-\d\d-(\d\d)T\d\d:\d\d:\d\d(?:\.\d{3})?Z$/

/** The jobs of one call mostly share their phrase. */
const phraseOf = memoize(parsePhrase)

/** A time as whole epoch milliseconds, within the years 0 to 9999. */
export function resolveTime(time: number | string, context: TimeContext, field: string): number {
  try {
    return within(typeof time === 'number' ? fromNumber(time) : fromText(time, context), 0)
  } catch (error) {
    if (!(error instanceof PhraseError)) throw error
    const shown = typeof time === 'number' ? time : JSON.stringify(time.slice(0, 60))
    throw invalid(
      `${field} ${shown} ${error.message}. Give a Date, epoch milliseconds, or text like '+5 seconds', 'tomorrow 9am' or '2027-03-01 08:15'`,
    )
  }
}

/** The canonical name of a zone, however it was capitalised or spaced. */
export function checkTimeZone(zone: string): string {
  return zoneNamed(zone).name
}

function within(time: number, marginMs: number): number {
  if (time >= EARLIEST - marginMs && time <= LATEST + marginMs) return Math.ceil(time) || 0
  throw new PhraseError(OUT_OF_RANGE)
}

function fromNumber(time: number): number {
  if (time < EARLIEST_TIME_MS) {
    throw new PhraseError(
      'is too small for epoch milliseconds. Multiply seconds by 1000, and use `delay` for a wait',
    )
  }
  return time
}

function fromText(text: string, context: TimeContext): number {
  const iso = ISO_INSTANT.exec(text)
  if (iso) {
    const date = new Date(text)
    if (date.getUTCDate() === Number(iso[1])) return date.getTime()
  }
  if (text.length > MAX_PHRASE_CHARS) {
    throw new PhraseError(`is longer than ${MAX_PHRASE_CHARS} characters`)
  }
  // Epoch milliseconds, from a command line or a query.
  if (/^\s*\d{13}\s*$/.test(text)) return fromNumber(Number(text))
  const phrase = phraseOf(text)
  const from = phrase.instant ?? context.now
  if (!needsCalendar(phrase)) {
    if (phrase.zone && phrase.instant === undefined && !phrase.sign) {
      throw new PhraseError('names a zone but no time')
    }
    return from + phrase.shift.ms
  }
  const zone = phrase.zone ?? zoneNamed(context.timeZone)
  const wallNow = from + zone.offsetMs(within(from, 0))
  const timeOf = (wall: number) => instantOf(within(wall, DAY_MS), zone, from) + phrase.shift.ms
  return timeOf(wallTimeOf(phrase, wallNow, (wall) => timeOf(wall) < from))
}

function needsCalendar({ date, timeMs, ofMonth, startOfDay, onWorkday, shift }: Phrase): boolean {
  const movesDay = shift.months !== 0 || shift.days !== 0 || onWorkday
  return Boolean(movesDay || date || ofMonth || startOfDay || timeMs !== undefined)
}
