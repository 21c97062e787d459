import { invalid, messageOf } from '../errors.ts'
import { type CronLine, parseCron } from './cron-line.ts'
import { DAY_MS } from './duration.ts'
import { memoize } from './memoize.ts'
import { instantOf, type Zone, zoneNamed } from './zone.ts'

const LONG_NAME =
  /\b(?:(?:SUN|MON|TUES|WEDNES|THURS|FRI|SATUR)DAY|TUES|WEDS|THURS?|JANUARY|FEBRUARY|MARCH|APRIL|JUNE|JULY|AUGUST|SEPT(?:EMBER)?|OCTOBER|NOVEMBER|DECEMBER)\b/g

/** Minutes first and a year last, as AWS writes it: its `?` falls on our hour or month. */
const ENDS_WITH_YEAR = /^\S+ \S+ (?:\? \S+ \S+|\S+ \S+ \?) \S+$/

/** A new schedule's line as it is to be stored. */
export function normalizeCron(cron: string): string {
  const line = tidy(cron)
  // Not checked in `parseCron`, where a stored line of this form would stop its queue's timers.
  if (ENDS_WITH_YEAR.test(line)) {
    throw refusal(
      cron,
      'it ends with a year, but six fields begin with seconds. Leave the year out',
    )
  }
  return line
}

function refusal(cron: string, cause: string): Error {
  return invalid(`cron ${JSON.stringify(cron.slice(0, 100))} is not a cron line: ${cause}`)
}

/** One spelling for lines that differ only in spacing, letter case and the length of names. */
function tidy(cron: string): string {
  const line = cron
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?([,-]) ?/g, '$1')
  if (line.startsWith('@')) return line.toLowerCase()
  return line.toUpperCase().replace(LONG_NAME, (name) => name.slice(0, 3))
}

const SECOND_MS = 1000
/** A fifth Monday in February can take this long to come round. */
const LONGEST_WAIT_DAYS = 41 * 366

const lineOf = memoize((cron) => {
  try {
    return parseCron(tidy(cron))
  } catch (error) {
    throw refusal(cron, messageOf(error))
  }
})

/** The first slot strictly after `afterMs`, or `undefined` if there will be none. */
export function nextCronSlot(cron: string, timeZone: string, afterMs: number): number | undefined {
  const zone = zoneNamed(timeZone)
  const line = lineOf(cron)
  let from = afterMs + 1
  let offsetMs = zone.offsetMs(afterMs)
  for (;;) {
    const wall = firstWallTime(line, from + offsetMs)
    if (wall === undefined) return undefined
    const slot = wall - offsetMs
    // Clocks change at most once a day, so a look that far ahead misses no change.
    const ahead = Math.min(slot, from + DAY_MS)
    const newOffsetMs = zone.offsetMs(ahead)
    if (newOffsetMs !== offsetMs) {
      from = changeBetween(zone, from - 1, ahead)
      offsetMs = newOffsetMs
      if (line.isFixed && wall < from + offsetMs) return from
    } else if (ahead < slot) {
      from = Math.max(ahead, slot - DAY_MS * 2)
      offsetMs = zone.offsetMs(from)
    } else if (line.isFixed && instantOf(wall, zone, -Infinity) < slot) {
      // The second pass of a repeated hour.
      from = slot + 1
    } else {
      return slot
    }
  }
}

/** The first wall time of at least `from` that the line names. */
function firstWallTime(line: CronLine, from: number): number | undefined {
  const firstDay = Math.floor(from / DAY_MS)
  for (let day = firstDay; day < firstDay + LONGEST_WAIT_DAYS; day++) {
    const date = new Date(day * DAY_MS)
    if (!line.months.includes(date.getUTCMonth() + 1) || !line.hasDay(date)) continue
    for (const hour of line.hours) {
      for (const minute of line.minutes) {
        const start = day * DAY_MS + (hour * 60 + minute) * 60 * SECOND_MS
        if (start + 60 * SECOND_MS <= from) continue
        const second = line.seconds.find((each) => start + each * SECOND_MS >= from)
        if (second !== undefined) return start + second * SECOND_MS
      }
    }
  }
  return undefined
}

/** The first instant after `before` that has the offset of `after`. */
function changeBetween(zone: Zone, before: number, after: number): number {
  const offsetMs = zone.offsetMs(after)
  let [low, high] = [before, after]
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if (zone.offsetMs(middle) === offsetMs) high = middle
    else low = middle
  }
  return high
}
