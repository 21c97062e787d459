import { DAY_MS } from './duration.ts'

/** A cron line, read. Each list is in order. */
export interface CronLine {
  seconds: number[]
  minutes: number[]
  hours: number[]
  months: number[]
  /** Takes a date at midnight UTC. */
  hasDay(date: Date): boolean
  /** Whether it names its times of day, as opposed to saying "every". */
  isFixed: boolean
}

const NICKNAMES = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
])
const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ')
const WEEKDAYS = 'SUN MON TUE WED THU FRI SAT'.split(' ')

/** The values of a field such as `1-5`, `MON,WED`, `0-30/10` or, wrapping round, `22-2`. */
function valuesOf(text: string, field: string, min: number, max: number, names: string[] = []) {
  const numberOf = (word: string): number => {
    const value = names.includes(word) ? names.indexOf(word) + min : Number(word)
    if (value >= min && value <= max) return value
    throw new Error(`its ${field}: ${word} is not from ${min} to ${max}`)
  }
  // Sunday is both 0 and 7.
  const cycle = names === WEEKDAYS ? 7 : max - min + 1
  const values = new Set<number>()
  for (const part of text.split(',')) {
    const [whole, first, last, step] =
      /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d*))?$/.exec(part) ?? []
    if (!whole) throw new Error(`its ${field}: "${part}" is not a value, a range or a step`)
    const from = first ? numberOf(first) : min
    let to = last ? numberOf(last) : first && !step ? from : max
    if (to < from) to += cycle
    for (let value = from; value <= to; value += Number(step ?? 1)) {
      values.add(min + ((value - min) % cycle))
    }
  }
  return [...values].sort((a, b) => a - b)
}

function monthLength(date: Date): number {
  const nextMonth = new Date(date.getTime() + (32 - date.getUTCDate()) * DAY_MS)
  return 32 - nextMonth.getUTCDate()
}

/** The Monday to Friday nearest to a day of `date`'s month, without leaving that month. */
function nearestWorkday(day: number, date: Date): number {
  const weekday = (date.getUTCDay() + 35 + day - date.getUTCDate()) % 7
  if (weekday === 6) return day === 1 ? 3 : day - 1
  if (weekday === 0) return day === monthLength(date) ? day - 2 : day + 1
  return day
}

/** `L` is the last day of the month, and `L-1` the day before. `W` asks for the nearest workday. */
function dayOfMonthTest(part: string): CronLine['hasDay'] {
  const [, last, before = '0', workday] = /^(?:(L)(?:-(\d+))?|\d+(?=W))(W)?$/.exec(part) ?? []
  if (Number(before) > 30) throw new Error(`its day: ${part} is before the start of every month`)
  const days = last ? [] : valuesOf(workday ? part.slice(0, -1) : part, 'day', 1, 31)
  return (date) => {
    const length = monthLength(date)
    return (last ? [length - Number(before)] : days)
      .filter((day) => day >= 1 && day <= length)
      .some((day) => (workday ? nearestWorkday(day, date) : day) === date.getUTCDate())
  }
}

/** `FRI#2` is the second Friday of the month, and `FRI#L` or `5L` the last. */
function weekdayTest(part: string): CronLine['hasDay'] {
  const [, range = '', nth] = /^(.*?)(?:#([1-5])|#?(L))?$/.exec(part) ?? []
  const weekdays = valuesOf(range, 'weekday', 0, 7, WEEKDAYS)
  return (date) =>
    weekdays.includes(date.getUTCDay()) &&
    (range === part ||
      (nth
        ? Math.ceil(date.getUTCDate() / 7) === Number(nth)
        : date.getUTCDate() + 7 > monthLength(date)))
}

/** Reads a line with single spaces and short names in capitals. Throws what is wrong with it. */
export function parseCron(line: string): CronLine {
  if (/:|^\d{4}-/.test(line)) throw new Error('it is a time. To run once, push a job with an eta')
  const fields = (NICKNAMES.get(line) ?? line).split(' ')
  if (fields[0] === '@every') throw new Error('it is an interval. Give that as `every`')
  if (fields[0]?.startsWith('@')) throw new Error(`${fields[0]} is not supported`)
  if (fields.length === 5) fields.unshift('0')
  if (fields.length !== 6) throw new Error('it needs five fields, or six with seconds first')
  const [second = '', minute = '', hour = '', day = '', month = '', weekday = ''] = fields
  const byDay = day.split(',').map(dayOfMonthTest)
  const byWeekday = weekday.split(',').map(weekdayTest)
  // As in Vixie cron, a line that restricts both runs on the days of either, but a field that
  // begins with a wildcard does not count as restricted, even with a step.
  const isEither = !/^[*?]/.test(day) && !/^[*?]/.test(weekday)
  return {
    seconds: valuesOf(second, 'second', 0, 59),
    minutes: valuesOf(minute, 'minute', 0, 59),
    hours: valuesOf(hour, 'hour', 0, 23),
    months: valuesOf(month, 'month', 1, 12, MONTHS),
    hasDay(date) {
      const [isDay, isWeekday] = [byDay, byWeekday].map((tests) => tests.some((test) => test(date)))
      return Boolean(isEither ? isDay || isWeekday : isDay && isWeekday)
    },
    isFixed: !/[*?/]/.test(second + minute + hour),
  }
}
