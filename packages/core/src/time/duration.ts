import { invalid } from '../errors.ts'

export const DAY_MS = 86_400_000
const MAX_DURATION_MS = 1000 * 365.25 * DAY_MS

const UNITS: [spelling: RegExp, ms: number][] = [
  [/^(ms|msecs?|millis(ec(ond)?s?)?)$/, 1],
  [/^(s|sec(ond)?s?)$/, 1000],
  [/^(m|min(ute)?s?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|wks?|weeks?)$/, 7 * DAY_MS],
]

/** The length of a unit, named in lower case. Months and years have none. */
export function unitMs(unit: string): number | undefined {
  return UNITS.find(([spelling]) => spelling.test(unit))?.[1]
}

/** Rounds up, but not for the error of a binary fraction: 1.1 hours is 3,960,000 ms exactly. */
export function wholeMs(ms: number): number {
  return Number.isInteger(ms) ? ms : Math.ceil(Number(ms.toPrecision(15)))
}

const ISO_DURATION = new RegExp(
  '^\\+?p(?=t?\\d)#y#m#w#d(?:t(?=\\d)#h#m#s)?$'.replace(/#(.)/g, '(?:(\\d+(?:[.,]\\d+)?)$1)?'),
)

/** Reads an ISO 8601 duration in lower case, such as `p1y2m3dt4h5m6s`. */
export function parseIsoDuration(
  text: string,
): { months: number; days: number; ms: number } | undefined {
  const match = ISO_DURATION.exec(text)
  if (!match) return undefined
  const at = (group: number) => Number(match[group]?.replace(',', '.') ?? 0)
  return {
    months: at(1) * 12 + at(2),
    days: at(3) * 7 + at(4),
    ms: ((at(5) * 60 + at(6)) * 60 + at(7)) * 1000,
  }
}

/** The milliseconds in text such as `'1h30m'` or `'PT5M'`, or `undefined` if it is no duration. */
export function parseDuration(text: string): number | undefined {
  const terms = text.trim().toLowerCase()
  const iso = parseIsoDuration(terms)
  if (iso) return iso.months ? undefined : wholeMs(iso.days * DAY_MS + iso.ms)
  const term = /(?:^\+\s*|(?!^)[\s,]*(?:and\s+)?|^)(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)/y
  let totalMs = 0
  do {
    const [, amount, unit = ''] = term.exec(terms) ?? []
    const ms = unitMs(unit)
    if (!ms) return undefined
    totalMs += Number(amount) * ms
  } while (term.lastIndex < terms.length)
  return wholeMs(totalMs)
}

/** A duration as whole milliseconds, from 0 to 1,000 years. */
export function toMilliseconds(given: unknown, field: string): number {
  const isTemporal = Object(given)[Symbol.toStringTag] === 'Temporal.Duration'
  const duration = isTemporal ? String(given) : given
  const isText = typeof duration === 'string'
  const ms = isText ? parseDuration(duration) : duration
  if (typeof ms === 'number' && ms >= 0 && ms <= MAX_DURATION_MS) return Math.ceil(ms) || 0
  const primitive = Object(duration) === duration ? 'an object' : String(duration)
  const shown = isText ? JSON.stringify(duration.slice(0, 60)) : primitive
  throw invalid(
    `${field} must be milliseconds or text with a unit from ms to weeks, like '5m' or 'PT5M' (months and years vary in length), from 0 to 1,000 years; got ${shown}`,
  )
}
