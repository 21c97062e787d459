import { invalid } from '@dueq/core/errors.ts'

/** Text that may hold a number which needs `keepExact`, and so is worth the slower parse. */
const ODD_NUMBER = /\d{16}|\d[eE][+-]?\d{3}|-0(\.0+)?([\s,\]}]|$)/

/** JavaScript would round an integer such as a 64-bit id, and the item would come back changed. */
function keepExact(_key: string, value: unknown, { source = '' } = {}): unknown {
  if (typeof value !== 'number') return value
  const isRounded = /^-?\d{16,}$/.test(source) && String(value) !== source
  // To JSON, -0 is 0.
  if (Number.isFinite(value) && !isRounded) return value || 0
  throw invalid(`The number ${source.slice(0, 40)} would be rounded. Send it as text, in a body.`)
}

/** As `JSON.parse`, but throws a `QueueError` for a number that it would change. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, ODD_NUMBER.test(text) ? keepExact : undefined)
}
