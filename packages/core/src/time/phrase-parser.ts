import { DAY_MS, parseIsoDuration, wholeMs } from './duration.ts'
import { addShift, combineParts, OUT_OF_RANGE, once, type Phrase, PhraseError } from './phrase.ts'
import { fixedZone, zoneNamed } from './zone.ts'

type Groups = (string | undefined)[]
/** `read` returns `false` to leave the text to a later rule. */
type Rule = [pattern: RegExp, read: (phrase: Phrase, groups: Groups) => unknown]

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const WEEKDAYS = 'sun mon tue wed thu fri sat'.split(' ')
const ORDINALS: Record<string, number> = {
  first: 1,
  second: 2,
  third: 3,
  fourth: 4,
  fifth: 5,
  last: -1,
}
const DIRECTIONS: Record<string, number> = { next: 1, this: 0, last: -1, previous: -1 }
/** In hours. Those that mean several zones, such as CST, IST and BST, are left out. */
const ABBREVIATIONS = new Map(
  Object.entries({ est: -5, edt: -4, mst: -7, mdt: -6, pst: -8, pdt: -7, cet: 1, cest: 2, jst: 9 }),
)

const END = '(?![a-z])'
const MONTH = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)${END}\\.?`
const WEEKDAY = `(sun(?:day)?|mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?)${END}\\.?`
const DAY = '(\\d\\d?)(?:st|nd|rd|th)?(?![\\d:])'
const YEAR = '(?:[ ,/-]*(\\d{4})(?![\\d:]))?'
const DIRECTION = `(${Object.keys(DIRECTIONS).join('|')})`
const ORDINAL = `(${Object.keys(ORDINALS).join('|')})`
const SECONDS = '(?::(\\d\\d(?:[.,]\\d+)?))?'

function rule(pattern: string, read: Rule[1]): Rule {
  return [new RegExp(pattern, 'y'), read]
}

const RULES: Rule[] = [
  rule(`([+-]?) ?(\\d+(?:\\.\\d+)?|\\.\\d+|an?(?= )) ?([a-z]+)`, (phrase, [sign, amount, unit]) => {
    const direction = sign ? Number(`${sign}1`) : phrase.sign || 1
    if (!addShift(phrase, direction * (amount?.[0] === 'a' ? 1 : Number(amount)), unit))
      return false
    phrase.sign = direction
    return true
  }),
  rule('([+-]?) ?(pt?\\d(?:\\w|[.,]\\d)*)', readIsoDuration),
  rule('(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)(?!\\d)(?:t(?=\\d))?', (phrase, [year, , month, day]) =>
    setDate(phrase, year, Number(month) - 1, day),
  ),
  rule(
    '(\\d{4})(\\d\\d)(\\d\\d)(?:t(\\d\\d)(\\d\\d)(\\d\\d)?)?(?!\\d)',
    (phrase, [year, month, day, ...time]) => {
      setDate(phrase, year, Number(month) - 1, day)
      if (time[0]) setTime(phrase, time)
    },
  ),
  rule('(\\d{4})-(\\d\\d)(?![\\d-])', (phrase, [year, month]) =>
    setDate(phrase, year, Number(month) - 1),
  ),
  rule('[+-]\\d{6}-', () => {
    throw new PhraseError(OUT_OF_RANGE)
  }),
  rule('(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d+)', readYearLast),
  rule('(?:--)?\\d\\d-\\d\\d$', () => {
    throw new PhraseError("is ambiguous: the day or the month may be first. Write the month's name")
  }),
  rule(`(\\d\\d?)(?:[:.](\\d\\d)${SECONDS})? ?([ap])\\.?m${END}\\.?`, setTime),
  rule(`(\\d\\d?):(\\d\\d)${SECONDS}(?!\\d)`, setTime),
  rule(`${DAY}(?: of |[ ./-]*)${MONTH}${YEAR}`, (phrase, [day, month, year]) =>
    setDate(phrase, year, indexIn(MONTHS, month), day),
  ),
  rule(`${MONTH}(?:[ /-]?${DAY})?${YEAR}`, (phrase, [month, day, year]) =>
    setDate(phrase, year, indexIn(MONTHS, month), day),
  ),
  rule(
    `${ORDINAL} (?:(day|weekday)|${WEEKDAY}) (?:(?:of|in) the month${END}|of(?= ))`,
    (phrase, [nth = '', word, day]) => {
      const unit = day ? indexIn(WEEKDAYS, day) : word === 'day' ? word : 'workday'
      once(phrase, 'ofMonth', { nth: ORDINALS[nth] ?? 1, unit })
      if (unit !== 'day') phrase.startOfDay = true
    },
  ),
  rule(`(?:${ORDINAL} |${DIRECTION} )?${WEEKDAY}`, (phrase, [nth = '', word = '', day]) => {
    const count = ORDINALS[nth] ?? DIRECTIONS[word]
    once(phrase, 'weekday', { day: indexIn(WEEKDAYS, day), count, isOrdinal: nth !== '' })
    phrase.startOfDay = true
  }),
  rule(`${DIRECTION} ([a-z]{3,})`, (phrase, [word = '', unit = '']) => {
    if (/^(week|month|year)$/.test(unit)) phrase.within = unit
    if (unit === 'weekday') phrase.startOfDay = true
    phrase.isAnchored = true
    return addShift(phrase, DIRECTIONS[word] ?? 0, unit)
  }),
  rule(`(yesterday|today|tomorrow|day after tomorrow)${END}`, (phrase, [word = '']) => {
    once(phrase, 'dayWord', word)
    phrase.shift.days += ['yesterday', 'today', 'tomorrow', 'day after tomorrow'].indexOf(word) - 1
    phrase.isAnchored = true
    phrase.startOfDay = true
  }),
  rule(`(?:12 ?)?(?:(noon|midday)|midnight)${END}`, (phrase, [noon]) =>
    setTime(phrase, [noon ? '12' : '0']),
  ),
  rule('@(-?\\d+(?:\\.\\d+)?)', (phrase, [seconds]) =>
    once(phrase, 'instant', wholeMs(Number(seconds) * 1000)),
  ),
  rule(`ago${END}`, (phrase) => {
    if (!phrase.sign) throw new PhraseError('has no amount before "ago"')
    for (const unit of ['months', 'days', 'workdays', 'ms'] as const) phrase.shift[unit] *= -1
    phrase.isAnchored = true
  }),
  rule(`(?:from )?now${END}`, () => true),
  // Printed times often name their zone after its offset, which is the surer of the two.
  rule(
    `(?:(?:utc|gmt|z)${END}|(?:utc|gmt)?(?=[+-]))(?:([+-])(\\d\\d?)(?::?([0-5]\\d))?(?![\\d.:]))?(?: utc| ?\\([^)]*\\))?`,
    readOffset,
  ),
  // Temporal writes its dates in the ISO calendar, whichever one it then names.
  rule('\\[!?u-ca=[a-z\\d-]+\\]', () => true),
  rule('\\[!?([^\\]=]+)\\]', (phrase, [name = '']) => {
    phrase.zone ??= zoneNamed(name)
  }),
  rule('([a-z]+(?:/[a-z][\\w+-]*)+)', (phrase, [name = '']) =>
    once(phrase, 'zone', zoneNamed(name)),
  ),
  rule(`([a-z]{3,4})${END}`, (phrase, [name = '']) => {
    const hours = ABBREVIATIONS.get(name)
    return hours !== undefined && once(phrase, 'zone', fixedZone(hours * 3_600_000))
  }),
]

/** Words and marks that mean nothing by themselves. */
const FILLER = /(?:[ ,]|(?:at|on|in|and|the|after) )*/y

/** Reads all of a phrase, or throws a `PhraseError` that says what is in the way. */
export function parsePhrase(typed: string): Phrase {
  const text = typed
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replaceAll('\u2212', '-')
    .replace(/^ |[ ,.]+$/g, '')
  const phrase: Phrase = { shift: { months: 0, days: 0, workdays: 0, ms: 0 }, sign: 0 }
  if (!text) throw new PhraseError('is empty')
  let at = 0
  do {
    FILLER.lastIndex = at
    FILLER.test(text)
    at = readPart(phrase, text, FILLER.lastIndex)
  } while (at < text.length)
  combineParts(phrase)
  return phrase
}

/** Returns where the part ends. */
function readPart(phrase: Phrase, text: string, at: number): number {
  for (const [pattern, read] of RULES) {
    pattern.lastIndex = at
    const match = pattern.exec(text)
    if (match?.[0] && read(phrase, match.slice(1)) !== false) return at + match[0].length
  }
  const rest = text.slice(at) || text
  if (/^[+-]?\d[\d.]*$/.test(rest)) throw new PhraseError(`has a number without a unit, ${rest}`)
  throw new PhraseError(`is not understood at ${JSON.stringify(rest)}`)
}

function indexIn(names: string[], name = ''): number {
  return names.indexOf(name.slice(0, 3))
}

function setDate(phrase: Phrase, year: string | undefined, month: number, day?: string): void {
  const optional = (digits?: string) => (digits ? Number(digits) : undefined)
  once(phrase, 'date', { year: optional(year), month, day: optional(day) })
}

/** Day and month may come in either order, so only a date that reads one way is taken. */
function readYearLast(phrase: Phrase, [first, , second, year = '']: Groups): void {
  const [a, b] = [Number(first), Number(second)]
  if (year.length !== 4) throw new PhraseError('needs a year of four digits, as in 2027-03-04')
  if (a !== b && a <= 12 && b <= 12) {
    throw new PhraseError('is ambiguous: the day or the month may be first. Write year-month-day')
  }
  setDate(phrase, year, Math.min(a, b) - 1, String(Math.max(a, b)))
}

function setTime(phrase: Phrase, [hourText, minuteText = '0', secondText = '0', half]: Groups) {
  const [hour, minute] = [Number(hourText), Number(minuteText)]
  const second = Number(secondText.replace(',', '.'))
  const hours = half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour
  const timeMs = (hours * 60 + minute) * 60_000 + wholeMs(second * 1000)
  const hourExists = half ? hour >= 1 && hour <= 12 : hour < 24 || timeMs === DAY_MS
  if (!hourExists || minute > 59 || second >= 61) {
    throw new PhraseError('names a time of day that does not exist')
  }
  once(phrase, 'timeMs', timeMs)
}

function readOffset(phrase: Phrase, [sign, hours = '0', minutes = '0']: Groups): boolean {
  // With no time before it, +5 is an amount that lacks its unit.
  if (sign && (phrase.timeMs === undefined || Number(hours) > 23)) return false
  const offsetMs = (Number(hours) * 60 + Number(minutes)) * 60_000
  once(phrase, 'zone', fixedZone(sign === '-' ? -offsetMs : offsetMs))
  return true
}

function readIsoDuration(phrase: Phrase, [sign, text = '']: Groups): boolean {
  const iso = parseIsoDuration(text)
  if (!iso) return false
  phrase.sign = sign === '-' ? -1 : 1
  if (iso.months) addShift(phrase, phrase.sign * iso.months, 'months')
  if (iso.days) addShift(phrase, phrase.sign * iso.days, 'days')
  // What follows the T is real time, 24 hours included.
  return addShift(phrase, phrase.sign * iso.ms, 'ms')
}
